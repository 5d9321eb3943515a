//! Interactive prompts. Callers ask only if stdin is a terminal, and the prompts appear on that
//! terminal even if stderr is redirected.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::OpenOptionsExt;

use dialoguer::MultiSelect;
use dialoguer::console::Term;
use nix::fcntl::OFlag;
use nix::sys::termios::{LocalFlags, SetArg, SpecialCharacterIndices, tcgetattr, tcsetattr};
use nix::unistd::ttyname;
use touchstone_support::text::{clip, printable};

use crate::commands::operator::interruption::{Cancelled, SignalGuard};

const CTRL_C: u8 = 3;

pub(super) fn has_terminal() -> bool {
    io::stdin().is_terminal()
}

/// Stderr, unless that is redirected and so would hide a question from the user.
fn terminal() -> Term {
    if !has_terminal() || io::stderr().is_terminal() {
        return Term::stderr();
    }
    // Stdin may be open for reading only. After `su`, though, it is the only way to the terminal.
    let open = |path| File::options().write(true).custom_flags(OFlag::O_NOCTTY.bits()).open(path);
    let reopened = ttyname(io::stdin()).map_err(io::Error::from).and_then(open);
    match reopened.or_else(|_| io::stdin().as_fd().try_clone_to_owned().map(File::from)) {
        Ok(terminal) => Term::read_write_pair(io::stdin(), terminal),
        Err(_) => Term::stderr(),
    }
}

pub(super) fn show(line: &str) {
    let _ = writeln!(terminal(), "{}", printable(line));
}

pub(super) fn ask(question: &str) -> Result<String, Cancelled> {
    let (_, mut answer) = (write!(terminal(), "{} ", printable(question)), String::new());
    match io::stdin().read_line(&mut answer) {
        Ok(1..) => Ok(answer.trim().to_owned()),
        _ => Err(Cancelled),
    }
}

/// Reads a line without echo. Ctrl-C ends the line and not the program, which would leave echo
/// switched off.
pub(super) fn ask_secret(question: &str) -> Result<String, Cancelled> {
    let original = tcgetattr(io::stdin()).map_err(|_| Cancelled)?;
    let (mut quiet, mut line) = (original.clone(), vec![0; 8192]);
    quiet.local_flags.remove(LocalFlags::ECHO | LocalFlags::ISIG);
    quiet.control_chars[SpecialCharacterIndices::VEOL as usize] = CTRL_C;
    tcsetattr(io::stdin(), SetArg::TCSANOW, &quiet).map_err(|_| Cancelled)?;
    let _ = write!(terminal(), "{} ", printable(question));
    let length = io::stdin().read(&mut line).unwrap_or(0);
    let _ = (tcsetattr(io::stdin(), SetArg::TCSANOW, &original), writeln!(terminal()));
    match &line[..length] {
        [answer @ .., b'\n'] => Ok(String::from_utf8_lossy(answer).trim().to_owned()),
        _ => Err(Cancelled),
    }
}

/// Asks a yes-or-no question, and cancels the command if the answer is no.
pub(super) fn confirm(question: &str, default: bool) -> Result<(), Cancelled> {
    let question = format!("{question} {}", if default { "[Y/n]" } else { "[y/N]" });
    loop {
        match ask(&question)?.to_lowercase().as_str() {
            "" if default => return Ok(()),
            "y" | "yes" => return Ok(()),
            "" | "n" | "no" => return Err(Cancelled),
            _ => {}
        }
    }
}

/// The positions of the items that the user leaves ticked.
pub(super) fn checklist(items: &[(String, bool)]) -> Result<Vec<usize>, Cancelled> {
    let terminal = terminal();
    let room = usize::from(terminal.size().1).saturating_sub(8).max(20);
    let items = items.iter().map(|(label, is_ticked)| (clip(&printable(label), room), *is_ticked));
    let list = MultiSelect::new().with_prompt("Space ticks a tool, Enter saves, Esc cancels");
    // Otherwise Ctrl-C would leave the cursor hidden.
    let _signals = SignalGuard::begin();
    let chosen = list.items_checked(items).report(false).interact_on_opt(&terminal);
    let _ = terminal.show_cursor();
    chosen.ok().flatten().ok_or(Cancelled)
}
