//! Works out the transports and revisions on which a host scenario makes sense. Each such pair is
//! an expansion, and is run as a case of its own.

use std::collections::BTreeSet;

use touchstone_fixtures::script::Scope;
use touchstone_fixtures::{Revision, Transport};

use super::{Check, File, Settings, Step};
use crate::types::text::listed;
use crate::types::{InputError, Pair, Source};

const TRANSPORTS: [Transport; 3] = [Transport::Stdio, Transport::Http, Transport::Sse];
/// The latest of each era.
pub(crate) const REVISIONS: [Revision; 2] = [Revision::V2025_11_25, Revision::V2026_07_28];

/// Every pair that all its parts allow, among those that the file names.
pub(super) fn expansions(
    file: &File,
    steps: &[Step],
    source: &Source,
) -> Result<Vec<(Transport, Revision)>, InputError> {
    let mut scopes = BTreeSet::from([Scope::Any]);
    scopes.extend(file.servers.values().flat_map(|script| script.value.scopes()));
    let settings = file.settings.iter().flat_map(|settings| settings.value.values());
    scopes.extend(settings.flat_map(Settings::scopes));
    for step in steps {
        scopes.extend(step.checks().flat_map(Check::leaves).map(|check| check.facts().scope));
        scopes.extend((!step.expect.is_empty()).then(|| step.basis.scope()));
        scopes.extend(step.action.requirements().0);
    }

    let mut pairs = Vec::new();
    for transport in named_or(&file.transports, &TRANSPORTS) {
        for revision in named_or(&file.revisions, &REVISIONS) {
            let fits = scopes.iter().all(|scope| scope.admits(transport, revision))
                && !file.except.contains(&Pair { transport, revision });
            pairs.extend(fits.then_some((transport, revision)));
        }
    }

    let unused_transport =
        file.transports.iter().find(|named| pairs.iter().all(|pair| pair.0 != **named));
    let unused_revision =
        file.revisions.iter().find(|named| pairs.iter().all(|pair| pair.1 != **named));
    let place =
        unused_transport.map(Transport::to_string).or(unused_revision.map(Revision::to_string));
    if place.is_none() && !pairs.is_empty() {
        return Ok(pairs);
    }
    if scopes.len() > 1 {
        scopes.remove(&Scope::Any);
    }
    let needs = Vec::from_iter(scopes.iter().map(|scope| format!("({scope})")));
    let place = place.as_deref().unwrap_or("any transport");
    Err(source
        .error(file.steps.defined, format!("this scenario cannot run on {place}"))
        .with_help(format!("its scripts, settings, checks and basis need {}", listed(&needs))))
}

/// The values that a file names, or else the `usual` ones, in order and each once.
pub(super) fn named_or<T: Copy + Ord>(named: &[T], usual: &[T]) -> BTreeSet<T> {
    if named.is_empty() { usual } else { named }.iter().copied().collect()
}
