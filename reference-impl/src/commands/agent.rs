//! `hermes-ref run`: starts a host, lets a model work on one prompt with its tools, and prints the
//! answer.

use std::io::{self, IsTerminal, Read, Write};

use touchstone_support::text::printable;
use url::Url;

use super::signals::Signals;
use super::{CommandError, CommandResult, UsageError};
use crate::client::Host;
use crate::client::agent::{Agent, AgentError};
use crate::config::{Config, Home};
use crate::registry::Registry;

const MAX_PROMPT_BYTES: u64 = 16 << 20;

#[derive(clap::Parser)]
pub(super) struct Arguments {
    /// What the model is to do, or - to read that from stdin
    prompt: String,
    /// An OpenAI-compatible endpoint, up to /chat/completions. Its key is the one that the config
    /// or .env has for that origin, or else $OPENAI_API_KEY of the environment [default: model.base_url]
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// The model to ask [default: model.default]
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    /// How often the model is asked at most [default: agent.max_turns, or 90]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_turns: Option<u32>,
}

pub(super) async fn run(registry: Registry, arguments: Arguments) -> CommandResult {
    let home = Home::from_env()?;
    let config = Config::load(&home)?;
    let settings = config.agent.clone();
    let missing =
        |what, key, flag| UsageError::NotNamed { what, key, flag, file: home.config_file() };
    let endpoint = match &arguments.base_url {
        Some(text) => settings.endpoint_at(parse_url(text)?, &home),
        None => {
            settings.endpoint?.ok_or_else(|| missing("endpoint", "model.base_url", "--base-url"))?
        }
    };
    let name = arguments.model.or(settings.model_name);
    let name = name.ok_or_else(|| missing("model", "model.default", "--model"))?;
    // Before the signals are caught, so that Ctrl-C still ends a wait for the terminal.
    let prompt = read_prompt(arguments.prompt)?;

    let signals = Signals::catch()?;
    let host = Host::start(config, &home, registry);
    let agent = Agent::new(host.clone(), endpoint, name)
        .max_turns(arguments.max_turns.unwrap_or(settings.max_turns))
        .attempts(settings.attempts);
    signals.run_host(&host, answer(&agent, &prompt)).await?
}

async fn answer(agent: &Agent, prompt: &str) -> CommandResult {
    let text = match agent.run(prompt).await {
        Err(error @ AgentError::TurnLimit(_)) => return Err(CommandError::TurnLimit(error).into()),
        outcome => outcome?,
    };
    // Printed on another thread, so that a stalled reader of stdout does not block signal handling.
    let printed = tokio::task::spawn_blocking(move || print(&text)).await?;
    Ok(printed.map_err(CommandError::Stdout)?)
}

fn print(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    let is_terminal = stdout.is_terminal();
    for line in text.split_terminator('\n') {
        if is_terminal {
            // A server can influence the model's answer, so escape sequences must not reach the
            // terminal.
            let cells: Vec<_> = line.trim_end_matches('\r').split('\t').map(printable).collect();
            writeln!(stdout, "{}", cells.join("\t"))?;
        } else {
            writeln!(stdout, "{line}")?;
        }
    }
    stdout.flush()
}

/// Not left to clap, whose error would repeat a URL that may hold a key.
fn parse_url(text: &str) -> Result<Url, UsageError> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.ok_or(UsageError::BaseUrl)
}

fn read_prompt(mut prompt: String) -> Result<String, UsageError> {
    if prompt == "-" {
        let mut bytes = Vec::new();
        let read = io::stdin().take(MAX_PROMPT_BYTES + 1).read_to_end(&mut bytes);
        if read.map_err(UsageError::PromptUnreadable)? as u64 > MAX_PROMPT_BYTES {
            return Err(UsageError::PromptTooLarge(MAX_PROMPT_BYTES >> 20));
        }
        prompt = String::from_utf8(bytes).map_err(|_| UsageError::PromptNotUtf8)?;
    }
    if prompt.trim().is_empty() { Err(UsageError::PromptEmpty) } else { Ok(prompt) }
}
