//! Works out the transports and revisions on which a scenario makes sense.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use touchstone_fixtures::script::{self, Scope};
use touchstone_fixtures::{Revision, Transport};

use super::{Action, Check, File, Settings, Step};
use crate::types::text::listed;
use crate::types::{InputError, Source};

const TRANSPORTS: [Transport; 3] = [Transport::Stdio, Transport::Http, Transport::Sse];
/// The latest of each era.
pub(crate) const REVISIONS: [Revision; 2] = [Revision::V2025_11_25, Revision::V2026_07_28];

#[derive(Clone, Debug, Deserialize, JsonSchema, PartialEq, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pair {
    pub(crate) transport: Transport,
    pub(crate) revision: Revision,
}

/// Every pair that all its parts allow, among those that the file names.
pub(super) fn expansions(
    file: &File,
    steps: &[Step],
    source: &Source,
) -> Result<Vec<(Transport, Revision)>, InputError> {
    let mut scopes = BTreeSet::from([Scope::Any]);
    scopes.extend(file.servers.values().flat_map(|script| script.value.scopes()));
    scopes.extend(
        file.settings
            .iter()
            .flat_map(|settings| settings.value.values())
            .flat_map(Settings::scopes),
    );
    for step in steps {
        scopes.extend(step.checks().flat_map(Check::leaves).map(Check::scope));
        scopes.extend((!step.expect.is_empty()).then(|| step.basis.scope()));
        match &step.action {
            Action::Inject { actions, .. } => scopes
                .extend(actions.iter().flat_map(script::Action::leaves).map(script::Action::scope)),
            Action::Reload(reload) => {
                scopes.extend(reload.settings.values().flat_map(Settings::scopes))
            }
            _ => {}
        }
    }

    let transports = BTreeSet::from_iter(if file.transports.is_empty() {
        &TRANSPORTS
    } else {
        &file.transports[..]
    });
    let revisions = BTreeSet::from_iter(if file.revisions.is_empty() {
        &REVISIONS
    } else {
        &file.revisions[..]
    });
    let mut pairs: Vec<_> = transports
        .iter()
        .flat_map(|transport| revisions.iter().map(|revision| (**transport, **revision)))
        .collect();
    pairs.retain(|(transport, revision)| {
        scopes.iter().all(|scope| scope.admits(*transport, *revision))
    });
    pairs.retain(|&(transport, revision)| !file.except.contains(&Pair { transport, revision }));

    let idle_transport =
        file.transports.iter().find(|named| pairs.iter().all(|pair| pair.0 != **named));
    let idle_revision =
        file.revisions.iter().find(|named| pairs.iter().all(|pair| pair.1 != **named));
    let place = idle_transport.map(Transport::to_string).or(idle_revision.map(Revision::to_string));
    if place.is_none() && !pairs.is_empty() {
        return Ok(pairs);
    }
    if scopes.len() > 1 {
        scopes.remove(&Scope::Any);
    }
    let needs = Vec::from_iter(scopes.iter().map(|scope| format!("({scope})")));
    Err(source
        .error(
            file.steps.defined,
            format!("this scenario cannot run on {}", place.as_deref().unwrap_or("any transport")),
        )
        .with_help(format!("its scripts, settings, checks and basis need {}", listed(&needs))))
}
