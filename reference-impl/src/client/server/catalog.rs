//! A server's prompts, resources and resource templates. They are listed when a client of the
//! gateway wants them, and kept so that its requests can be routed.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use indexmap::IndexMap;
use rmcp::model::ErrorCode;
use tokio::time::Instant;

use super::Server;
use crate::client::wire::{MAX_PAGES, Request};
use crate::json::{self, RawJson};
use crate::registry::NoResult;
use crate::rpc::{MAX_MESSAGE_BYTES, Relayed};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum CatalogKind {
    Prompts,
    Resources,
    Templates,
}

#[derive(Clone, Default)]
pub(crate) struct Catalog {
    /// As the server wrote them, by name, URI or template.
    pub(crate) items: IndexMap<String, RawJson>,
    /// The other members of the first page, each with a comma before it.
    pub(crate) others: String,
    /// It may show what only the client that asked for it should see.
    pub(crate) is_personal: bool,
    /// How many changes the server had announced when it was asked.
    changes: u64,
}

impl CatalogKind {
    pub(crate) fn method(self) -> &'static str {
        match self {
            Self::Prompts => "prompts/list",
            Self::Resources => "resources/list",
            Self::Templates => "resources/templates/list",
        }
    }

    /// The member of a page that holds the items.
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Prompts => "prompts",
            Self::Resources => "resources",
            Self::Templates => "resourceTemplates",
        }
    }

    /// The member that tells one item from another.
    pub(crate) fn id_key(self) -> &'static str {
        match self {
            Self::Prompts => "name",
            Self::Resources => "uri",
            Self::Templates => "uriTemplate",
        }
    }
}

impl Server {
    /// The newest catalog that was fetched, and whether no change has been announced since.
    pub(crate) fn catalog(&self, kind: CatalogKind) -> Option<(Arc<Catalog>, bool)> {
        let catalog = self.state().catalogs[kind as usize].clone()?;
        let is_current = catalog.changes == self.handler.changes.load(Ordering::Relaxed);
        Some((catalog, is_current))
    }

    /// Fetches a catalog, but wakes no idle server for one that it has.
    pub(crate) async fn list(
        &self,
        kind: CatalogKind,
        relayed: Relayed,
    ) -> Result<Arc<Catalog>, NoResult> {
        let mut request = Request::new(kind.method());
        (request.relayed, request.may_skip_queue) = (relayed, true);
        let is_personal = || match request.downstream() {
            Some(_) => self.owner_needed_by(&request).is_some(),
            None => self.has_instances() && self.handler.ownership.is_owned(),
        };
        // Only then do the first instance's sleep and changes say anything of this client's list.
        let is_common = |kept: &Catalog| {
            !kept.is_personal && !is_personal() && !self.handler.ownership.is_owned()
        };
        if let Some((catalog, true)) = self
            .catalog(kind)
            .filter(|(kept, _)| is_common(kept) && self.state().lifecycle.is_asleep())
        {
            return Ok(catalog);
        }
        let changes = self.handler.changes.load(Ordering::Relaxed);
        let outcome = self.pages(request.clone(), kind.key(), self.deadline()).await;
        // A server with resources need not have templates.
        let (listed, others) = match outcome {
            Err(NoResult::Rejected { error, .. }) if error.code == ErrorCode::METHOD_NOT_FOUND => {
                Default::default()
            }
            outcome => outcome?,
        };
        let keyed = |item: RawJson| Some((item.text(kind.id_key())?.into_owned(), item));
        let catalog = Arc::new(Catalog {
            items: listed.into_iter().filter_map(keyed).collect(),
            others,
            is_personal: is_personal(),
            changes,
        });
        self.state().catalogs[kind as usize] = Some(Arc::clone(&catalog));
        Ok(catalog)
    }

    /// Takes the catalog that it has, or an empty one, for current after a listing has failed. So
    /// a server that does not answer delays one request, and not each.
    pub(crate) fn keep_catalog(&self, kind: CatalogKind) -> Arc<Catalog> {
        let (changes, kept) = (
            self.handler.changes.load(Ordering::Relaxed),
            &mut self.state().catalogs[kind as usize],
        );
        let earlier = kept.take().map(Arc::unwrap_or_clone).unwrap_or_default();
        Arc::clone(kept.insert(Arc::new(Catalog { changes, ..earlier })))
    }

    /// The items under `key` on every page of a list, and the other members of its first page.
    pub(crate) async fn pages(
        &self,
        first: Request,
        key: &str,
        deadline: Instant,
    ) -> Result<(Vec<RawJson>, String), NoResult> {
        let (mut items, mut others, mut followed) = (Vec::new(), String::new(), HashSet::new());
        let (mut request, mut size) = (first.clone(), 0);
        loop {
            // Its parts are kept for long, and its buffer may be far larger than it.
            let page = RawJson::new(self.exchange(&request, deadline).await?.as_str());
            let listed = page.get(key).filter(|listed| listed.starts_with('['));
            let listed = listed.ok_or_else(|| self.bad_answer(&format!("it has no `{key}`")))?;
            items.extend(json::items(listed).map(|item| page.part(item)));
            size += listed.len();
            for (name, value) in json::members(page.as_str()).filter(|_| followed.is_empty()) {
                if json::string(name).is_some_and(|name| name != key && name != "nextCursor") {
                    others.extend([",", name, ":", value]);
                }
            }
            match page.text("nextCursor").filter(|cursor| followed.insert(cursor.to_string())) {
                None => return Ok((items, others)),
                Some(_) if followed.len() >= MAX_PAGES || size > MAX_MESSAGE_BYTES => {
                    let limits = format!("{MAX_PAGES} pages or {} MiB", MAX_MESSAGE_BYTES >> 20);
                    let reason = format!("the list is longer than the limit of {limits}");
                    return Err(self.bad_answer(&reason).into());
                }
                Some(cursor) => request = first.clone().with("cursor", &json::quote(&cursor)),
            }
        }
    }
}
