//! The work behind the `manage` commands: probing and diagnosing servers, reading manifests and
//! installing from them. Nothing here prompts or prints a report.

pub(crate) mod checkout;
pub(crate) mod doctor;
pub(crate) mod finding;
pub(crate) mod interruption;
mod launch;
pub(crate) mod manifest;
pub(crate) mod probe;
pub(crate) mod secrets;

/// A `hermes-ref mcp` command about `server`, fit to be pasted into a shell.
pub(crate) fn command_line(verb: &str, server: &str, flags: &[&str]) -> String {
    let mut words = vec!["hermes-ref", "mcp", verb];
    if server.starts_with('-') {
        words.extend(flags.iter().chain(&["--", server]));
    } else {
        words.extend([server].iter().chain(flags));
    }
    shell_words(words)
}

/// Joins `words` into a command line, quoting those that need it.
pub(crate) fn shell_words<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let quote = |word: &str| {
        if word.chars().all(|it| it.is_ascii_alphanumeric() || "_-./=,:@".contains(it)) {
            return if word.is_empty() { "''".to_owned() } else { word.to_owned() };
        }
        shlex::Quoter::new().allow_nul(true).quote(word).unwrap_or_default().into_owned()
    };
    Vec::from_iter(words.into_iter().map(quote)).join(" ")
}
