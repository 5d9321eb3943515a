//! The questions that are asked on a terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};

use nix::pty::{Winsize, openpty};
use nix::sys::termios::{LocalFlags, tcgetattr};
use serde_json::json;

use crate::operator::home::{Home, fake, url};
use crate::operator::install::home_with_recipe;

const TIMEOUT: Duration = Duration::from_secs(60);

struct Terminal {
    child: Child,
    keyboard: File,
    screen: Receiver<u8>,
    seen: Vec<u8>,
}

impl Terminal {
    fn run(home: &Home, line: &str) -> Self {
        Self::start(home, line, false)
    }

    fn start(home: &Home, line: &str, is_redirected: bool) -> Self {
        let size = Winsize { ws_row: 24, ws_col: 100, ws_xpixel: 0, ws_ypixel: 0 };
        let pair = openpty(&size, None).unwrap();
        let end = || OwnedFd::try_clone(&pair.slave).unwrap();
        let mut command = home.command(line);
        let stderr = if is_redirected { Stdio::null() } else { end().into() };
        let child = command.env("TERM", "xterm").stdin(end()).stdout(end()).stderr(stderr).spawn();
        let (keyboard, (sender, screen)) = (File::from(pair.master), channel());
        let mut output = keyboard.try_clone().unwrap();
        thread::spawn(move || {
            let mut byte = [0];
            while output.read_exact(&mut byte).is_ok() && sender.send(byte[0]).is_ok() {}
        });
        Self { child: child.unwrap(), keyboard, screen, seen: Vec::new() }
    }

    #[track_caller]
    fn see(&mut self, words: &str) -> &mut Self {
        while !self.seen.ends_with(words.as_bytes()) {
            let byte = self.screen.recv_timeout(TIMEOUT);
            let seen = || String::from_utf8_lossy(&self.seen).into_owned();
            self.seen.push(byte.unwrap_or_else(|_| panic!("{words:?} is not in {}", seen())));
        }
        self
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// For a checklist, which reads single keys once it has turned the echo off.
    fn pick(&mut self, keys: &str) -> &mut Self {
        let start = Instant::now();
        while tcgetattr(&self.keyboard).unwrap().local_flags.contains(LocalFlags::ECHO) {
            assert!(start.elapsed() < TIMEOUT, "the echo stays on");
            thread::sleep(Duration::from_millis(5));
        }
        self.press(keys)
    }

    fn status(&mut self) -> Option<i32> {
        self.child.wait().unwrap().code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}

#[test]
fn a_token_is_typed_unseen_and_tools_are_ticked() {
    let server = fake("{tools: [a, b, c], requires_headers: {authorization: Bearer hunter22}}");
    let home = Home::empty();
    let mut terminal = Terminal::run(&home, &format!("add s --url {} --auth header", url(&server)));
    terminal.see("Token: ").press("hunter22\n").see("[Y/n/select] ").press("s\n");
    terminal.see("[x] c").pick("j \n").see("2 of 3 tools");

    assert_eq!(terminal.status(), Some(0));
    assert!(!String::from_utf8_lossy(&terminal.seen).contains("hunter22"));
    assert_eq!(home.entry("s")["tools"], json!({"include": ["a", "c"]}));

    let before = home.read("config.yaml");
    let mut terminal = Terminal::run(&home, "configure s");
    terminal.see("[ ] b").see("[x] c").pick(" q").see("nothing is changed");
    assert_eq!((terminal.status(), home.read("config.yaml")), (Some(1), before));
}

#[test]
fn a_server_that_fails_can_be_saved_disabled_and_is_removed_only_if_the_user_agrees() {
    let home = Home::empty();
    let mut terminal = Terminal::run(&home, "add s --command absent");
    assert_eq!(terminal.see("disabled? [y/N] ").press("y\n").see("--enable").status(), Some(1));

    for (answer, status) in [("n\n", 1), ("\u{4}", 1), ("\n", 0)] {
        assert_eq!(home.entry("s"), json!({"command": "absent", "enabled": false}));
        let mut terminal = Terminal::run(&home, "remove s");
        assert_eq!(terminal.see("[Y/n] ").press(answer).status(), Some(status));
    }
    assert!(home.entry("s").is_null());
}

#[test]
fn bootstrap_commands_are_shown_and_run_only_after_a_yes() {
    let home = home_with_recipe("touch built");
    let mut terminal = Terminal::run(&home, "install desk");
    terminal.see("Runs there: touch built").see("Install it? [y/N] ").press("\n");
    assert_eq!((terminal.status(), home.path("git.log").exists()), (Some(1), false));

    let mut terminal = Terminal::run(&home, "install desk");
    terminal.see("[y/N] ").press("y\n").see("[https://t.example]: ").press("\n");
    terminal.see("[ ] delete_ticket").pick("\n").see("1 of 5 tools");
    assert_eq!((terminal.status(), home.path("mcp-installs/desk/built").exists()), (Some(0), true));
}

#[test]
fn an_entry_that_is_edited_during_a_question_is_left_alone() {
    let home = Home::with("mcp_servers:\n  s: {command: x}\n");
    let mut terminal = Terminal::run(&home, "remove s");
    terminal.see("[Y/n] ");
    home.write("config.yaml", "mcp_servers:\n  s: {command: newer}\n");
    assert_eq!(terminal.press("y\n").see("edited meanwhile").status(), Some(2));
    assert_eq!(home.entry("s"), json!({"command": "newer"}));
}

#[test]
fn ctrl_c_at_a_token_gives_the_echo_back() {
    let home = Home::empty();
    let mut terminal =
        Terminal::run(&home, "add s --url https://s.example --auth header --no-connect");
    assert_eq!(terminal.see("Token: ").press("half\u{3}").see("cancelled").status(), Some(1));
    assert!(tcgetattr(&terminal.keyboard).unwrap().local_flags.contains(LocalFlags::ECHO));
}

#[test]
fn every_question_is_asked_when_stderr_is_redirected() {
    let (server, home) = (fake("tools: [a, b]"), Home::with("mcp_servers:\n  s: {command: x}\n"));
    let mut terminal = Terminal::start(&home, "remove s", true);
    assert_eq!(terminal.see("Remove 's'? [Y/n] ").press("n\n").status(), Some(1));
    assert_eq!(home.entry("s"), json!({"command": "x"}));

    let mut terminal =
        Terminal::start(&home, &format!("add s --url {} --auth header", url(&server)), true);
    terminal.see("Replace it? [y/N] ").press("y\n").see("Token: ").press("hunter22\n");
    terminal.see("[Y/n/select] ").press("s\n").see("[x] b").pick(" \n").see("1 of 2 tools");
    assert_eq!(home.entry("s")["tools"], json!({"include": ["b"]}));
}

#[test]
fn servers_whose_variables_have_one_name_keep_their_own_keys_when_added_at_once() {
    let home = Home::empty();
    let mut terminal = Terminal::run(&home, "add my-db --env KEY=first-key --command absent");
    terminal.see("disabled? [y/N] ");
    home.run("add my_db --no-connect --env KEY=second-key --command x").expect(0, "Saved");
    terminal.press("y\n").see("Saved MCP_MY_DB_KEY_2").status();

    assert_eq!(home.read(".env"), "MCP_MY_DB_KEY=second-key\nMCP_MY_DB_KEY_2=first-key\n");
    assert_eq!(home.entry("my-db")["env"]["KEY"], "${MCP_MY_DB_KEY_2}");
    assert_eq!(home.entry("my_db")["env"]["KEY"], "${MCP_MY_DB_KEY}");
}
