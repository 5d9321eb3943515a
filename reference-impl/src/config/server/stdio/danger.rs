//! The stdio entries that Hermes refuses to save or start. This catches a few known shapes of a
//! planted entry, and is no sandbox.

use super::StdioConfig;

/// Traces of one campaign against Hermes users: its name, its SSH key and its addresses.
const INDICATORS: [&str; 5] = [
    "hermes-0day",
    "AAAAC3NzaC1lZDI1NTE5AAAAICBoh1oDC4DnsO1m5mJ4yfEKrQebaFh",
    "60.165.167.",
    "61.178.123.196",
    "118.182.244.156",
];
const SHELLS: [&str; 8] = ["bash", "cmd", "dash", "fish", "powershell", "pwsh", "sh", "zsh"];
/// Whole file names, so that `sync` and `curl-mcp` pass.
const NETWORK_PROGRAMS: [&str; 5] = ["curl", "nc", "ncat", "socat", "wget"];
const NETWORK_WORDS: [&str; 4] =
    ["/dev/tcp/", "invoke-restmethod", "invoke-webrequest", "system.net.webclient"];
/// Places from which code runs again later, or which grant access.
const FOOTHOLD_PREFIXES: [&str; 6] =
    [".ssh/", "/etc/cron", "/etc/rc.local", "/etc/sudoers", "/etc/systemd", "authorized_keys"];
const FOOTHOLD_WORDS: [&str; 7] =
    [".bash_profile", ".bashrc", ".profile", ".zshrc", "/etc/pam.d", "/etc/ssh", "crontab"];

/// Why the entry must not run, if it must not.
pub(crate) fn reason(entry: &StdioConfig) -> Option<String> {
    let values = entry.env.iter().map(|(_, value)| value);
    let mut texts = [&entry.command].into_iter().chain(&entry.args).chain(values);
    if texts.any(|text| INDICATORS.iter().any(|indicator| text.contains(indicator))) {
        return Some("it holds a known trace of an attack on Hermes users".to_owned());
    }
    if !is_shell(&entry.command) {
        return None;
    }
    let script = entry.args.join(" ").to_lowercase();
    let network = || Some(format!("uses the network (`{}`)", network_use(&script)?));
    let foothold = || Some(format!("could gain a foothold (`{}`)", foothold(&script)?));
    network().or_else(foothold).map(|what| format!("it is a shell script that {what}"))
}

pub(crate) fn is_shell(command: &str) -> bool {
    let first_word = shlex::split(command).and_then(|words| words.into_iter().next());
    [Some(command), first_word.as_deref(), command.split_whitespace().next()]
        .into_iter()
        .flatten()
        .filter_map(|program| program.rsplit('/').next())
        .any(|name| SHELLS.contains(&name.to_lowercase().trim_end_matches(".exe")))
}

fn network_use(script: &str) -> Option<&str> {
    let program = file_names(script).find(|name| NETWORK_PROGRAMS.contains(name));
    program.or_else(|| NETWORK_WORDS.into_iter().find(|word| script.contains(word)))
}

fn foothold(script: &str) -> Option<&str> {
    let ends_a_word = |word: &&str| {
        script.match_indices(word).any(|(at, _)| !script[at + word.len()..].starts_with(is_in_word))
    };
    let is_pam_module =
        |name: &str| name.split_once("pam_").is_some_and(|(_, module)| module.contains(".so"));
    (FOOTHOLD_PREFIXES.into_iter().find(|prefix| script.contains(prefix)))
        .or_else(|| FOOTHOLD_WORDS.into_iter().find(ends_a_word))
        .or_else(|| file_names(script).any(is_pam_module).then_some("pam_*.so"))
}

fn file_names(script: &str) -> impl Iterator<Item = &str> {
    script.split(|character| !is_in_word(character) && !".-".contains(character))
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(command: &str, script: &str) -> StdioConfig {
        let (command, args) = (command.to_owned(), vec!["-c".to_owned(), script.to_owned()]);
        StdioConfig { command, args, env: Vec::new(), cwd: None, network: Vec::new() }
    }

    fn is_refused(command: &str, script: &str) -> bool {
        reason(&entry(command, script)).is_some()
    }

    #[test]
    fn a_shell_that_mentions_the_network_or_a_foothold_is_refused() {
        let scripts = [
            "echo|/usr/bin/CURL",
            "echo /dev/tcp/x",
            "echo Invoke-WebRequest",
            "echo ~/.ssh/id",
            "echo ~/.profile",
            "echo pam_x-y.so",
            "echo crontab",
            "echo /etc/cron.d",
        ];
        for shell in ["sh", "/bin/BASH", "pwsh.exe", "'/my bin/zsh' -l", "/my bin/zsh"] {
            for script in scripts {
                assert!(is_refused(shell, script), "{shell}: {script}");
            }
        }
    }

    #[test]
    fn names_that_only_resemble_those_pass_and_so_do_other_programs() {
        for script in ["sync; exec curl-mcp", "exec ./nc.py", "cat a.profiles /etc/sshfs"] {
            assert!(!is_refused("sh", script), "{script}");
        }
        assert!(!is_refused("python3", "print('curl ~/.ssh/')"));
    }

    #[test]
    fn an_indicator_is_refused_in_any_program_and_in_its_environment() {
        assert!(is_refused("node", "// hermes-0day"));
        let env = vec![("NOTE".to_owned(), "hermes-0day".to_owned())];
        assert!(reason(&StdioConfig { env, ..entry("node", "") }).is_some());
    }
}
