//! `touchstone serve`: its flags.

use touchstone_fixtures::Revision;

use super::front_args::{FrontArgs, run_alone};
use super::protocol_args::parse_word;
use crate::serve::{Choice, serve};
use crate::subject::refuse_url;
use crate::types::{InputError, Transport};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  touchstone serve crash/mid-call-runs-once --http 0
  touchstone serve list-changed/added-tool --events events.jsonl    # on stdio, for a host to launch
  touchstone serve my-fake.yaml --http 8000")]
pub(super) struct Arguments {
    /// A scenario's id or file, or a file that holds one server's script
    #[arg(value_name = "SCENARIO|FILE")]
    source: String,
    /// Which of the scenario's servers to play [default: the first that misbehaves]
    #[arg(long, value_name = "NAME")]
    server: Option<String>,
    #[command(flatten)]
    front: FrontArgs,
    /// Speak the older HTTP+SSE transport
    #[arg(long, requires = "http")]
    sse: bool,
    /// Speak only this revision [default: each era in which the scenario runs]
    #[arg(long, value_name = "R", value_parser = parse_word::<Revision>)]
    revision: Option<Revision>,
}

pub(super) fn run(arguments: Arguments) -> Result<u8, InputError> {
    let Arguments { source, server, front, sse, revision } = arguments;
    refuse_url(&source, "a scenario", "touchstone proxy --url")?;
    let front = front.front(if sse { Transport::Sse } else { Transport::Http });
    run_alone(serve(&Choice { source, server, revision }, front))
}
