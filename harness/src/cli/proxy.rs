//! `touchstone proxy`: its flags.

use std::path::PathBuf;

use super::front_args::{FrontArgs, run_alone};
use crate::proxy::{Fault, Target, proxy};
use crate::subject::{AddressTemplate, refuse_url};
use crate::types::{InputError, Transport};

#[derive(clap::Args)]
#[command(after_help = "\
Faults:
  crash-before    it dies, and the server never gets the call
  crash-after     the server acts, and it dies with the answer
  hang            the call is never passed on or answered
  slow            the call is passed on after 10 s
  garbage         something that is not JSON comes before the answer
  list-changed    it announces a change of tools
  expire-session  the session is gone, and gets 404 (with --http)

Examples:
  touchstone proxy --fault crash-after:send_mail --events events.jsonl -- ./my-server
  touchstone proxy --fault expire-session --http 0 --url http://localhost:8000/mcp
  touchstone proxy --script faults.yaml --http 8001 -- ./my-server")]
pub(super) struct Arguments {
    /// Fires once, on the first call or the first call of TOOL. Give it again for more
    #[arg(long, value_name = "NAME[:TOOL]")]
    fault: Vec<Fault>,
    /// A file with the rules of a fake
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    #[command(flatten)]
    front: FrontArgs,
    /// The real server, if it is running on Streamable HTTP
    #[arg(long, value_name = "URL", conflicts_with = "command")]
    url: Option<String>,
    /// Send this to --url with every request. ${NAME} is a variable of your environment
    #[arg(long, value_name = "NAME: VALUE", requires = "url", conflicts_with = "command")]
    header: Vec<String>,
    /// Taken only to say what was meant.
    #[arg(hide = true)]
    misplaced: Option<String>,
    /// The real server, if it speaks on stdio
    #[arg(last = true)]
    command: Vec<String>,
}

pub(super) fn run(arguments: Arguments) -> Result<u8, InputError> {
    let Arguments { fault, script, front, url, header, command, misplaced } = arguments;
    refuse_url(misplaced.as_deref().unwrap_or_default(), "a flag", "--url")?;
    let target = match url {
        Some(url) if misplaced.is_none() => {
            Target::Url(AddressTemplate::from_flags(&url, &header)?)
        }
        None if misplaced.is_none() && !command.is_empty() => Target::Command(command),
        _ => {
            return Err(InputError::new(
                "the real server must be named as `--url URL` or `-- COMMAND`",
            ));
        }
    };
    run_alone(proxy(target, &fault, script, front.front(Transport::Http)))
}
