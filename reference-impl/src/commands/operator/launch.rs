//! Explains why a stdio server did not start, from its command, the connection error and its
//! stderr.

use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::finding::{Cause, Finding};
use super::shell_words;
use crate::client::process::locate;
use crate::config::StdioConfig;
use crate::config::home::expand_tilde;

/// The programs through which servers are usually run, and what provides them.
const RUNTIMES: [(&[&str], &str); 8] = [
    (&["node", "npm", "npx"], "Node.js"),
    (&["uv", "uvx"], "uv"),
    (&["python", "python3"], "Python"),
    (&["pipx"], "pipx"),
    (&["bun", "bunx"], "Bun"),
    (&["deno"], "Deno"),
    (&["docker"], "Docker"),
    (&["java"], "a Java runtime"),
];
/// How Python, Node, the dynamic linker and shells say that a dependency is not installed.
const MISSING_DEPENDENCY: [&str; 6] = [
    "No module named",
    "Cannot find module",
    "Cannot find package",
    "error while loading shared libraries",
    "command not found",
    ": not found",
];

pub(super) fn explain(stdio: &StdioConfig, reason: &str, stderr: &[String]) -> Finding {
    if let Some(folder) = stdio.cwd.as_ref().filter(|folder| !folder.is_dir()) {
        let message = format!("its `cwd`, {folder:?}, is not a folder");
        return Finding::new(Cause::InvalidConfig, message, "create it, or correct `cwd`");
    }
    let Some(program) = locate(&stdio.command, stdio) else { return not_found(stdio) };
    if let Some(finding) = missing_interpreter(&program, stdio) {
        return finding;
    }
    if let Some(file) = missing_script(stdio, stderr) {
        let fix = "correct that in `args`, and give its full path";
        return Finding::new(Cause::MissingProgram, format!("there is no file {file:?}"), fix);
    }
    let names_missing_dependency = |line: &&String| {
        MISSING_DEPENDENCY.iter().any(|words| line.contains(words))
            && !line.to_lowercase().contains("warn")
    };
    if let Some(line) = stderr.iter().rfind(names_missing_dependency) {
        let fix =
            "install that for the program in `command`, or point `command` at one that has it";
        return Finding::new(Cause::MissingRuntime, format!("it lacks something: {line}"), fix);
    }
    let fix = if reason.contains("handshake within") {
        "check that these arguments make it speak MCP on stdio; if it is only slow, as in a first download, raise `connect_timeout`"
    } else {
        "run its command by hand; of your variables it gets only PATH, HOME and a few more, so put those that it needs under `env`"
    };
    Finding::new(Cause::ConnectionFailed, reason, fix)
}

fn not_found(stdio: &StdioConfig) -> Finding {
    let command = stdio.command.as_str();
    let missing = |message: String, fix: &str| Finding::new(Cause::MissingProgram, message, fix);
    let (path, is_path) = (stdio.resolve(expand_tilde(command)), command.contains('/'));
    if is_path && path.is_file() {
        let fix = format!("run `{}`", shell_words(["chmod", "+x", "--", &path.to_string_lossy()]));
        missing(format!("{command:?} is not executable"), &fix)
    } else if command.split_once(' ').is_some_and(|(first, rest)| {
        !is_path || stdio.resolve(expand_tilde(first)).is_file() || rest.starts_with(['-', '/'])
    }) {
        let fix = "give only the program as `command`, and the rest as `args`";
        missing(format!("there is no program {command:?}"), fix)
    } else if is_path {
        missing(format!("there is no file {command:?}"), "install it, or correct `command`")
    } else if let Some(runtime) = runtime_of(command) {
        let fix = format!("install {runtime}, or give the full path of {command} as `command`");
        Finding::new(Cause::MissingRuntime, format!("{command:?} is not on PATH"), fix)
    } else {
        let fix = "install it, or give its full path as `command`";
        missing(format!("{command:?} is not on PATH"), fix)
    }
}

/// An argument that looks like a script, does not exist, and is named in an error on stderr.
fn missing_script<'a>(stdio: &'a StdioConfig, stderr: &[String]) -> Option<&'a String> {
    stdio.args.iter().find(|word| {
        let path = Path::new(word);
        let extension = path.extension().and_then(OsStr::to_str).unwrap_or_default();
        let is_script = ["py", "js", "mjs", "cjs", "ts", "jar", "sh"].contains(&extension);
        let name = path.file_name().and_then(OsStr::to_str).unwrap_or_default();
        is_script
            && !stdio.resolve(path).exists()
            && stderr.iter().any(|line| reports_missing_file(line, name))
    })
}

fn reports_missing_file(line: &str, file: &str) -> bool {
    let complaints = ["can't open file", "Cannot find module", "No such file", "Unable to access"];
    line.contains(file) && complaints.iter().any(|words| line.contains(words))
}

/// The system reports a script whose interpreter is gone as a script that does not exist.
fn missing_interpreter(program: &Path, stdio: &StdioConfig) -> Option<Finding> {
    let mut start = Vec::new();
    File::open(program).ok()?.take(512).read_to_end(&mut start).ok()?;
    let start = String::from_utf8_lossy(&start);
    let line = start.strip_prefix("#!")?.split('\n').next()?;
    let script = program.display();
    if line.ends_with('\r') {
        let message = format!("{script} has Windows line endings, so its interpreter is not found");
        let fix = "save it with Unix line endings";
        return Some(Finding::new(Cause::MissingRuntime, message, fix));
    }
    let mut words = line.split_whitespace();
    let mut interpreter = words.next()?;
    if interpreter.ends_with("/env") {
        interpreter = words.find(|word| !word.starts_with('-') && !word.contains('='))?;
    }
    if locate(interpreter, stdio).is_some() {
        return None;
    }
    let fix = match runtime_of(interpreter) {
        Some(runtime) => format!("install {runtime}, or add its folder to PATH under `env`"),
        None => "install that, or install the server again".to_owned(),
    };
    let message = format!("{script} is run by {interpreter:?}, which is not there");
    Some(Finding::new(Cause::MissingRuntime, message, fix))
}

fn runtime_of(program: &str) -> Option<&'static str> {
    RUNTIMES.iter().find(|(programs, _)| programs.contains(&program)).map(|(_, runtime)| *runtime)
}
