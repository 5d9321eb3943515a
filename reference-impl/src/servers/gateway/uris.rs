//! Which server a resource's URI belongs to.
//!
//! A URI stays as its server wrote it, so that links and text that name it go on working. Where two
//! servers claim one, the earlier in the config has it, and the other's is `hermes-ref:SERVER:URI`.

use std::sync::Arc;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use touchstone_support::lock;

use super::catalogs::{self, Catalogs};
use super::state::Gateway;
use crate::client::server::{Catalog, CatalogKind, Server};

const ALIAS_SCHEME: &str = "hermes-ref:";
const MAX_UNLISTED: usize = 10_000;
const MAX_UNLISTED_BYTES: usize = 4096;

/// What the servers have listed.
pub(super) struct Claims<'a> {
    gateway: &'a Gateway,
    resources: Catalogs,
    templates: Catalogs,
}

impl<'a> Claims<'a> {
    /// With one server there is nothing to decide, so none is asked.
    pub(super) async fn load(gateway: &'a Gateway) -> Self {
        let known = |kind| catalogs::known(gateway, kind, true);
        let (resources, templates) = match catalogs::servers(gateway, CatalogKind::Resources).len()
        {
            0 | 1 => Default::default(),
            _ => tokio::join!(known(CatalogKind::Resources), known(CatalogKind::Templates)),
        };
        Self { gateway, resources, templates }
    }

    /// The server that lists `uri`, or has a template for it, or has shown that it has it.
    pub(super) fn owner(&self, uri: &str) -> Option<Arc<Server>> {
        let listing = self.resources.iter().find(|(_, all)| all.items.contains_key(uri));
        let matching =
            || self.templates.iter().find(|(_, all)| all.items.keys().any(|it| matches(it, uri)));
        let claimed = listing.or_else(matching).map(|(server, _)| Arc::clone(server));
        claimed.or_else(|| self.gateway.host.server(lock(&self.gateway.unlisted).get(uri)?))
    }

    /// The earliest server with a template that can give the same URIs as `template`.
    pub(super) fn owner_of_template(&self, template: &str) -> Option<Arc<Server>> {
        let overlaps = |other: &String| matches(other, template) || matches(template, other);
        let first = self.templates.iter().find(|(_, all)| all.items.keys().any(overlaps));
        first.map(|(server, _)| Arc::clone(server))
    }

    /// What clients call a URI or a template of `server`, if not the same.
    pub(super) fn alias(&self, server: &Server, uri: &str, kind: CatalogKind) -> Option<String> {
        let owner = if kind == CatalogKind::Templates {
            self.owner_of_template(uri)
        } else {
            self.owner(uri)
        };
        if owner.is_none() && kind == CatalogKind::Resources && !self.resources.is_empty() {
            note_unlisted(self.gateway, server, uri);
        }
        // A gateway behind this one may have made an alias of its own.
        let is_taken = owner.is_some_and(|owner| owner.name() != server.name())
            || resolve(self.gateway, uri).is_some();
        is_taken.then(|| alias(server, uri))
    }

    /// As [`Claims::alias`]. A client fetches a page of the web itself, so a link to one stays,
    /// unless the server lists that page.
    pub(super) fn alias_of_link(&self, server: &Server, uri: &str) -> Option<String> {
        let lists_it = |(it, all): &(Arc<Server>, Arc<Catalog>)| {
            it.name() == server.name() && all.items.contains_key(uri)
        };
        let is_web = uri.starts_with("https://") || uri.starts_with("http://");
        let alias = self.alias(server, uri, CatalogKind::Resources);
        alias.filter(|_| !is_web || self.resources.iter().any(lists_it))
    }
}

pub(super) fn note_unlisted(gateway: &Gateway, server: &Server, uri: &str) {
    if uri.len() <= MAX_UNLISTED_BYTES {
        let mut unlisted = lock(&gateway.unlisted);
        if unlisted.len() >= MAX_UNLISTED {
            unlisted.drain(..MAX_UNLISTED / 10);
        }
        unlisted.insert(uri.to_owned(), server.name().to_owned());
    }
}

pub(super) fn alias(server: &Server, uri: &str) -> String {
    const RESERVED: &percent_encoding::AsciiSet =
        &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
    format!("{ALIAS_SCHEME}{}:{uri}", utf8_percent_encode(server.name(), RESERVED))
}

/// The server and its own URI, if this is an alias.
pub(super) fn resolve(gateway: &Gateway, uri: &str) -> Option<(Arc<Server>, String)> {
    let (server, own) = uri.strip_prefix(ALIAS_SCHEME)?.split_once(':')?;
    Some((gateway.host.server(&percent_decode_str(server).decode_utf8().ok()?)?, own.to_owned()))
}

/// Whether `uri` has the literal parts of `template` in order, with anything for its expressions.
fn matches(template: &str, uri: &str) -> bool {
    let mut literals =
        template.split('{').map(|part| part.split_once('}').map_or(part, |(_, literal)| literal));
    let Some(rest) = uri.strip_prefix(literals.next().unwrap_or_default()) else { return false };
    let Some(last) = literals.next_back() else { return rest.is_empty() };
    let rest = literals.try_fold(rest, |rest, literal| Some(rest.split_once(literal)?.1));
    rest.is_some_and(|rest| rest.ends_with(last))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_template_matches_by_its_literal_parts() {
        let uris = ["db://t/rows/7", "db://t/rows/7?all=1", "db://t/schema", "file://t/rows/7"];
        assert_eq!(
            uris.map(|uri| matches("db://{table}/rows/{id}{?all}", uri)),
            [true, true, false, false]
        );
        assert_eq!(
            uris.map(|uri| matches("db://{table}/schema", uri)),
            [false, false, true, false]
        );
        assert_eq!(uris.map(|uri| matches("db://t/rows/7", uri)), [true, false, false, false]);
    }
}
