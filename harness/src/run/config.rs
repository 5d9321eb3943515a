use indexmap::IndexMap;
use serde_json::Map;
use touchstone_fixtures::Stage;
use touchstone_fixtures::timing::Timings;

use crate::scenario::{Scenario, Settings};
use crate::subject::ServerEntries;

/// The scenario's servers as a host's config names them, with `changes` in place of its settings.
pub(super) fn server_entries(
    scenario: &Scenario,
    changes: &IndexMap<String, Settings>,
    stage: &Stage,
    timings: &Timings,
) -> ServerEntries {
    let entry = |server: &String| {
        let settings =
            changes.get(server).or(scenario.settings.get(server)).cloned().unwrap_or_default();
        let (command, args) = stage.command(server).filter(|_| !settings.absent)?;
        let launch = [("command".to_owned(), command.into()), ("args".to_owned(), args.into())];
        Some((
            server.clone(),
            launch.into_iter().chain(settings.to_entry(timings)).collect::<Map<_, _>>(),
        ))
    };
    scenario.servers.keys().filter_map(entry).collect()
}
