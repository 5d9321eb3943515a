//! `touchstone serve`: one fake of a scenario, or a script of the user's, as a server that stands alone.

mod cues;
mod guide;

use std::path::Path;
use std::sync::Arc;

use touchstone_fixtures::Revision;
use touchstone_fixtures::script::Launch;
use touchstone_fixtures::shorthand::Many;
use touchstone_fixtures::standalone::StandaloneOptions;
use touchstone_support::suggest;

use crate::scenario::{Body, HostScenario, Scenario, ScriptFile, Suite};
use crate::standalone::{Front, Player, rule_in_words};
use crate::types::text::joined;
use crate::types::{InputError, Source, Transport};

/// What the user asked for.
pub(crate) struct Choice {
    /// A scenario's id, or a file.
    pub(crate) source: String,
    pub(crate) server: Option<String>,
    pub(crate) revision: Option<Revision>,
}

/// Returns the exit status. Call it inside a runtime.
pub(crate) async fn serve(choice: &Choice, mut front: Front) -> Result<u8, InputError> {
    let path = Path::new(&choice.source);
    let source = path.is_file().then(|| Source::read(path)).transpose()?;
    let (options, scenario) = match source {
        Some(source) if !ScriptFile::is_scenario(&source)? => {
            (of_script(source, choice, &front)?, None)
        }
        _ => {
            let (scenario, host) = find(&choice.source)?;
            (of_scenario(&scenario, &host, choice, &mut front)?, Some((scenario, host)))
        }
    };
    let (name, script) = (options.name.clone(), options.script.clone());
    let mut player =
        Player::start(options, &front, script.script.iter().map(rule_in_words).collect())?;
    if let Some((scenario, host)) = &scenario {
        guide::say_what_to_try(scenario, host, &name);
    }
    guide::say_how_to_connect(choice, &front, (&name, &script), &player.server);
    let ending = player.play().await?;
    Ok(player.finish(ending))
}

fn find(pattern: &str) -> Result<(Arc<Scenario>, Arc<HostScenario>), InputError> {
    let suite = Suite::select_shipped(&[pattern.to_owned()])?;
    let all = Vec::from_iter(suite.scenarios());
    let [scenario] = all[..] else {
        let some = joined(all.iter().take(5).map(|scenario| &scenario.id), "\n");
        return Err(InputError::new(format!("`{pattern}` is {} scenarios", all.len()))
            .with_help(format!("name one, such as:\n{some}")));
    };
    let Body::Host(host) = &scenario.body else {
        return Err(InputError::new(format!(
            "{} is for a server, and has no fake to serve",
            scenario.id
        )));
    };
    Ok((Arc::clone(scenario), Arc::clone(host)))
}

fn of_script(
    source: Source,
    choice: &Choice,
    front: &Front,
) -> Result<StandaloneOptions, InputError> {
    let stem = Path::new(&source.name).file_stem().unwrap_or_default().display().to_string();
    let file = ScriptFile::for_fake(source)?;
    let revisions = file.revisions_on(front.transport(), choice.revision)?;
    let mut options = StandaloneOptions::default();
    (options.name, options.script) = (choice.server.clone().unwrap_or(stem), file.script);
    if options.script.speaks.is_empty() || choice.revision.is_some() {
        options.script.speaks = Many(revisions);
    }
    Ok(options)
}

fn of_scenario(
    scenario: &Scenario,
    host: &HostScenario,
    choice: &Choice,
    front: &mut Front,
) -> Result<StandaloneOptions, InputError> {
    let (id, names) = (&scenario.id, host.servers_by_interest());
    let name = choice.server.as_deref().or(names.first().copied()).unwrap_or_default();
    let Some(script) = host.servers.get(name) else {
        let hint = suggest::hint(name, names.iter().copied());
        return Err(InputError::new(format!("{id} has no server `{name}`")).with_help(hint));
    };
    if script.launch == Launch::Missing {
        return Err(InputError::new(format!("`{name}` of {id} is a program that does not exist"))
            .with_help("give your host an entry whose command is no program, and serve the other servers with --server"));
    }
    let transports = scenario.transports();
    if let Some((_, transport)) =
        front.listen.as_mut().filter(|_| transports == [Transport::Sse].into())
    {
        *transport = Transport::Sse;
    }
    let transport = front.transport();
    let on_transport = scenario.expansions.iter().filter(|(it, _)| *it == transport);
    let mut revisions = Vec::from_iter(on_transport.map(|(_, revision)| *revision));
    if revisions.is_empty() {
        let help = if transport == Transport::Stdio {
            "add `--http 0`"
        } else {
            "leave out --http or --sse"
        };
        let message =
            format!("{id} runs on {}, and not on {transport}", joined(&transports, " or "));
        return Err(InputError::new(message).with_help(help));
    }
    if let Some(wanted) = choice.revision {
        if revisions.iter().all(|it| it.is_modern() != wanted.is_modern()) {
            let known = joined(&revisions, " and ");
            return Err(InputError::new(format!(
                "on {transport}, {id} runs in {known}, and not in {wanted}"
            )));
        }
        revisions = vec![wanted];
    }
    let mut options = StandaloneOptions::default();
    (options.name, options.script) = (name.to_owned(), script.clone());
    if script.speaks.is_empty() {
        options.script.speaks = Many(revisions);
    }
    options.cues = cues::of(host, name);
    Ok(options)
}
