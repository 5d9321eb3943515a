//! Runs `touchstone` in a temporary folder, and builds the files that the other modules give it.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// Flags that choose one expansion of each scenario.
pub(crate) const PLAIN: &str = "--transport stdio --revision 2025-11-25";

/// A folder to run `touchstone` in, with a temp folder and a cache of its own.
pub(crate) struct Sandbox(TempDir);

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        fs::create_dir(sandbox.path("tmp")).unwrap();
        sandbox
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// `arguments` are split as a shell would split them.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_touchstone"));
        command
            .args(shlex::split(arguments).unwrap())
            .current_dir(self.0.path())
            .stdin(Stdio::null());
        command
            .env("TMPDIR", self.path("tmp"))
            .env("TOUCHSTONE_CACHE", self.path("cache"))
            .env("NO_COLOR", "1");
        command
    }

    /// Every run also shows that nothing is left behind.
    pub(crate) fn run(&self, arguments: &str) -> Run {
        let output = self.command(arguments).output().unwrap();
        assert_eq!(self.leftovers(), Vec::<String>::new(), "after `{arguments}`");
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Scratch folders, and processes whose command line or environment names one.
    pub(crate) fn leftovers(&self) -> Vec<String> {
        let folders = fs::read_dir(self.path("tmp"))
            .unwrap()
            .map(|entry| entry.unwrap().path().display().to_string());
        folders.chain(self.processes()).collect()
    }

    pub(crate) fn processes(&self) -> Vec<String> {
        let scratch = self.path("tmp/touchstone-").display().to_string();
        let read = |path: PathBuf| {
            String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).replace('\0', " ")
        };
        let processes =
            fs::read_dir("/proc").into_iter().flatten().flatten().map(|entry| entry.path());
        processes
            .filter(|process| read(process.join("environ")).contains(&scratch))
            .map(|process| read(process.join("cmdline")))
            .collect()
    }
}

pub(crate) fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !condition() {
        assert!(Instant::now() < deadline, "timed out waiting until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// A scenario file around `body`, which holds its servers and steps, with one expansion unless
/// `body` names its own.
pub(crate) fn scenario(body: &str) -> String {
    let narrowing = if body.contains("transports:") {
        ""
    } else {
        "transports: stdio\nrevisions: 2025-11-25\n"
    };
    scenario_anywhere(body) + narrowing
}

pub(crate) fn scenario_anywhere(body: &str) -> String {
    format!("format: 1\ntitle: A rule\nbasis: {{resilience: A harm.}}\n{}\n", body.trim())
}

/// The reference under long timings, so that no load can change a run, with `extra` keys added.
pub(crate) fn reference_with(extra: &str) -> String {
    let timings = "timings: {timeout: 30s, idle: 30s, settle: 200ms, grace: 20s}";
    format!(
        "format: 1\nname: altered\ncommand: ['{{{{ touchstone }}}}', __reference]\n{timings}\n{extra}\n"
    )
}

/// Hides what differs from run to run.
pub(crate) fn normalised(text: &str, assertion: impl FnOnce(&str)) {
    let filters = vec![
        (r"nonce-[0-9a-f]{16}", "nonce-N"),
        (r"\d{4}-\d\d-\d\dT[\d:.]+Z", "[timestamp]"),
        (r" +\d+\.\d+m?s\b", " [time]"),
        (r#"time="[\d.]+""#, r#"time="[time]""#),
        (r#""(seconds|at)": [\d.e-]+"#, r#""$1": "[time]""#),
        (r"of \d+ events", "of [some] events"),
        (concat!(r"\b", env!("CARGO_PKG_VERSION"), r"\b"), "[version]"),
    ];
    insta::with_settings!({filters => filters, omit_expression => true, prepend_module_to_snapshot => false}, { assertion(text) });
}
