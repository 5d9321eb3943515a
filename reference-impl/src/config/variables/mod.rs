//! Fills in `${VAR}`, `${env:VAR}`, `${VAR:-default}` and the variables that editors define, from
//! the environment and from `.env`.

pub(super) mod dotenv;
pub(crate) mod network;

use std::collections::HashMap;
use std::env;
use std::path::{MAIN_SEPARATOR_STR, Path};

use touchstone_support::text;

use self::dotenv::is_name;
use super::confusables::Confusable;
use super::secrets::names_a_secret;
use super::{ConfigError, MAX_FILE_BYTES};

/// How deep defaults may refer to variables that have defaults.
const MAX_NESTING: usize = 8;
/// VS Code gets these from its user or its own settings.
const EDITOR_PREFIXES: [&str; 4] = ["input:", "command:", "config:", "workspaceFolder:"];

type Assignments = Vec<(String, String)>;

/// Why a text's references could not be filled in. No variant holds a value.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ExpandError {
    #[error("defaults are nested more than {MAX_NESTING} deep")]
    TooDeep,
    #[error("the variable {0} is not set in the environment or in .env")]
    Unset(String),
    #[error("only VS Code can fill in ${{{0}}}; put the value in .env, and write ${{NAME}}")]
    EditorOnly(String),
}

/// The values that a config may refer to. Collect them from pairs of name and value.
#[derive(Clone, Default)]
pub struct Variables(HashMap<String, String>);

impl<K: Into<String>, V: Into<String>> FromIterator<(K, V)> for Variables {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        Self(pairs.into_iter().map(|(name, value)| (name.into(), value.into())).collect())
    }
}

impl Variables {
    /// The environment with `file` laid over it, which is the order that Hermes uses.
    pub(crate) fn load(file: &Path) -> (Self, Vec<ConfigError>) {
        let environment = env::vars_os();
        let mut variables: Self = environment
            .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)))
            .collect();
        let problems = match variables.read_file(file) {
            Ok((_, problems)) => problems,
            Err(error) if error.is_not_found() => Vec::new(),
            Err(error) => vec![ConfigError::new(file, None, error)],
        };
        (variables, problems)
    }

    /// Lays a file in the format of `.env` over these, and returns what it sets and its errors.
    pub(crate) fn read_file(
        &mut self,
        file: &Path,
    ) -> Result<(Assignments, Vec<ConfigError>), text::ReadError> {
        let text = text::read(file, MAX_FILE_BYTES)?;
        let (assigned, bad_lines) = self.read_dotenv(&text);
        let problem = |(number, line): (u64, &str)| {
            let message = describe_line(number, line, bad_lines.binary_search(&number).is_ok())?;
            Some(ConfigError::new(file, Some(number), message))
        };
        Ok((assigned, (1..).zip(text.lines()).filter_map(problem).collect()))
    }

    /// Fills in every reference, or names the first variable that is not set.
    pub(crate) fn expand(&self, text: &str) -> Result<String, ExpandError> {
        self.expand_nested(text, 0)
    }

    fn expand_nested(&self, text: &str, depth: usize) -> Result<String, ExpandError> {
        if depth > MAX_NESTING {
            return Err(ExpandError::TooDeep);
        }
        let (mut expanded, mut rest) = (String::new(), text);
        while let Some((before, after)) = rest.split_once("${")
            && let Some((reference, after)) = split_reference(after)
        {
            let (name, default) = name_and_default(reference);
            let value = self.0.get(name).cloned().or_else(|| predefined(name));
            expanded.push_str(before);
            expanded += &match (value, default) {
                (Some(value), _) if default.is_none() || !value.is_empty() => value,
                (_, Some(default)) if is_name(name) => self.expand_nested(default, depth + 1)?,
                _ if is_name(name) => return Err(ExpandError::Unset(name.to_owned())),
                _ if EDITOR_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) => {
                    return Err(ExpandError::EditorOnly(name.to_owned()));
                }
                // Shell syntax such as `${1:-x}` in an argument is not ours to fill in.
                _ => format!("${{{reference}}}"),
            };
            rest = after;
        }
        Ok(expanded + rest)
    }

    /// `text` with Gemini's `$NAME` as `${NAME}`. Other hosts pass a `$` on, and passwords have them,
    /// so it must begin a word, and name a variable that is set or clearly is one.
    pub(crate) fn braced(&self, text: &str) -> String {
        let mut parts = text.split('$');
        let mut braced = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let name = bare_name(part);
            let is_last_word = name == part && (braced.is_empty() || braced.ends_with([' ', '=']));
            let is_conventional =
                !name.contains(char::is_lowercase) && (name.contains('_') || names_a_secret(name));
            let is_variable = !braced.ends_with(|last: char| last.is_alphanumeric() || last == '$')
                && name.len() > 1
                && is_name(name)
                && (self.0.contains_key(name) || is_last_word && is_conventional);
            let (open, close) = if is_variable { ("${", "}") } else { ("$", "") };
            braced.extend([open, name, close, &part[name.len()..]]);
        }
        braced
    }

    /// The name and value of each variable in `text`, and each default under its variable's name.
    pub(crate) fn used_in(&self, text: &str) -> Assignments {
        let values = references_in(text).flat_map(|(name, default)| {
            self.get(name).into_iter().chain(default).map(|it| (name.to_owned(), it.to_owned()))
        });
        values.collect()
    }

    /// Fills in a value of `.env` as python-dotenv does, for which an empty variable does not take
    /// its default.
    fn expand_in_dotenv(&self, value: String) -> String {
        let reference = value.strip_prefix("${").and_then(|rest| rest.strip_suffix('}'));
        match reference.filter(|it| !it.contains('}')).and_then(|it| it.split_once(":-")) {
            Some((name, default)) => self.0.get(name).map_or(default, String::as_str).to_owned(),
            None => self.expand(&value).unwrap_or(value),
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub(crate) fn set(&mut self, name: &str, value: &str) {
        self.0.insert(name.to_owned(), value.to_owned());
    }

    /// Returns what it sets, and the lines that could not be read.
    fn read_dotenv(&mut self, text: &str) -> (Assignments, Vec<u64>) {
        let ((assignments, bad_lines), mut assigned) = (dotenv::read(text), Vec::new());
        for assignment in assignments {
            let value = self.expand_in_dotenv(assignment.value);
            self.set(assignment.name, &value);
            assigned.push((assignment.name.to_owned(), value));
        }
        (assigned, bad_lines)
    }
}

/// What is wrong with a line of `.env`, if anything is. It never repeats the value.
fn describe_line(number: u64, line: &str, is_bad: bool) -> Option<String> {
    let uncommented = line.split(" #").next().filter(|it| !it.trim_start().starts_with('#'))?;
    // Within a value, a dash or a quote may well be meant.
    let confusable = Confusable::all(uncommented, number, 1)
        .find(|it| is_bad || it.is_invisible() || it.follows(line) == Some('='));
    match (is_bad, confusable) {
        (true, Some(it)) => Some(format!("expected NAME=value; {it} (the line is ignored)")),
        (true, None) => Some("expected NAME=value (the line is ignored)".to_owned()),
        (false, it) => it.map(|it| format!("this may not be what it looks like; {it}")),
    }
}

/// What Cursor, VS Code and Claude Code define. As in Hermes, the workspace is the host's folder.
fn predefined(name: &str) -> Option<String> {
    let path = match name {
        "pathSeparator" | "/" => MAIN_SEPARATOR_STR.into(),
        "userHome" => env::home_dir()?,
        "workspaceFolder" | "workspaceRoot" | "cwd" | "CLAUDE_PROJECT_DIR" => {
            env::current_dir().ok()?
        }
        "workspaceFolderBasename" => {
            let folder = env::current_dir().ok()?;
            folder.file_name().map_or(folder.clone(), Into::into)
        }
        _ => return None,
    };
    path.into_os_string().into_string().ok()
}

/// The variables that `text` may refer to, in any form.
pub(crate) fn names_in(text: &str) -> impl Iterator<Item = &str> {
    references_in(text).map(|(name, _)| name).chain(text.split('$').skip(1).map(bare_name))
}

fn references_in(text: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    text.split("${").skip(1).filter_map(|rest| rest.split('}').next().map(name_and_default))
}

/// Splits what follows a `${` at the brace that closes it. A default may have braces of its own.
fn split_reference(text: &str) -> Option<(&str, &str)> {
    let mut depth = 0;
    for (at, brace) in text.match_indices(['{', '}']) {
        match brace {
            "{" => depth += 1,
            _ if depth == 0 => return Some((&text[..at], &text[at + 1..])),
            _ => depth -= 1,
        }
    }
    text.split_once('}').filter(|(reference, _)| !reference.contains("${"))
}

fn name_and_default(reference: &str) -> (&str, Option<&str>) {
    let (name, default) = reference.split_once(":-").unzip();
    (name.unwrap_or(reference).trim().trim_start_matches("env:").trim(), default)
}

fn bare_name(text: &str) -> &str {
    text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_').next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dotenv_file_reads_as_it_does_for_hermes() {
        let text = "# note\nexport A = two words # why\nB='pa$$word#1'\nC=\"x\\ny\nz\" # why\noops\nD=${A}!\nE=\nF=\"open\nG=a$b\nH=${UNSET:-or this}";
        let mut variables = Variables::default();
        assert_eq!(variables.read_dotenv(text).1, [6, 9]);
        assert_eq!(
            variables.expand("${A}|${B}|${C}|${env:D}|${E}|${G}|${H}").unwrap(),
            "two words|pa$$word#1|x\ny\nz|two words!||a$b|or this"
        );
    }

    #[test]
    fn an_unset_variable_is_named_and_shell_syntax_is_left() {
        let variables = Variables::default();
        let error = variables.expand("Bearer ${TOKEN}").unwrap_err();
        assert!(error.to_string().contains("TOKEN is not set"));
        assert_eq!(variables.expand("$HOME ${1:-x} ${").unwrap(), "$HOME ${1:-x} ${");
    }
}
