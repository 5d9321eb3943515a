//! One table and one dispatch for built-in, plugin and MCP tools.
//!
//! A program adds its own [`Tool`]s with [`Registry::register`], and a [`Host`](crate::Host) adds
//! those of its servers. [`Registry::definitions`] is what a model is offered, and
//! [`Registry::dispatch`] runs what it calls.

pub(crate) mod ancestry;
mod callers;
mod dispatch;
mod error;
mod freshness;
mod media;
pub(crate) mod policy;
mod progress;
pub(crate) mod publisher;
mod reply;
mod result;
mod tool;

use std::collections::HashMap;
use std::fmt;
use std::iter::successors;
use std::sync::{Arc, Mutex, PoisonError, RwLock, RwLockWriteGuard, Weak};

use arc_swap::ArcSwapOption;
use indexmap::IndexMap;
use serde_json::Value;
use tokio::sync::watch;
use touchstone_support::lock;

pub(crate) use self::callers::Callers;
pub use self::error::{RegistryError, ToolError};
pub(crate) use self::freshness::{ListSource, Relisting};
pub(crate) use self::media::MediaCache;
pub(crate) use self::reply::Reply;
pub use self::result::Outcome;
pub(crate) use self::result::{NoResult, RawOutcome, RawResult, text_block};
pub(crate) use self::tool::read_arguments;
pub use self::tool::{Tool, ToolCall};
use crate::rpc::Frame;

/// Who registered a tool.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// The program that embeds the host.
    Builtin,
    /// A plugin, by its namespace. Dots separate the levels.
    Plugin(String),
    /// An MCP server, by its name in the config.
    Mcp(String),
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Builtin => f.write_str("a built-in tool"),
            Self::Plugin(namespace) => write!(f, "plugin '{namespace}'"),
            Self::Mcp(server) => write!(f, "MCP server '{server}'"),
        }
    }
}

/// The tools that a model can be offered. Clones share one table.
///
/// Readers take an immutable snapshot, so a change never shows half done.
#[derive(Clone, Default)]
pub struct Registry(Arc<Inner>);

#[derive(Default)]
struct Inner {
    /// Changed in place while nobody holds a snapshot, or each registration would copy it.
    table: RwLock<Arc<Table>>,
    /// By plugin namespace. Writers hold this lock throughout, which also puts them in order.
    policy: Mutex<Policy>,
    changed: watch::Sender<()>,
    sources: Mutex<Vec<Weak<dyn ListSource>>>,
    media: ArcSwapOption<MediaCache>,
}

/// In the order of insertion, so that a long list is walked and freed in the order of its memory.
type Table = IndexMap<String, Arc<Entry>>;
type Policy = HashMap<String, bool>;

struct Entry {
    origin: Origin,
    tool: Tool,
}

impl Registry {
    /// An empty registry.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says whether plugins in `namespace` may replace or remove the tools of others. The longest
    /// matching namespace decides, and a plugin that none matches may not.
    pub fn set_override_policy(&self, namespace: &str, allowed: bool) {
        lock(&self.0.policy).insert(namespace.to_owned(), allowed);
    }

    /// Adds a tool, or updates one of the same origin.
    pub fn register(&self, origin: &Origin, tool: Tool) -> Result<(), RegistryError> {
        self.edit(&tool.definition.name.clone(), |table, _| insert(table, origin, tool))
    }

    /// Like [`Registry::register`], but takes the name from its owner if the policy allows.
    pub fn replace(&self, origin: &Origin, tool: Tool) -> Result<(), RegistryError> {
        self.edit(&tool.definition.name.clone(), |table, policy| {
            evict(table, policy, origin, tool.name())?;
            insert(table, origin, tool)
        })
    }

    /// Removes a tool of `origin`, or another's if the policy allows.
    pub fn remove(&self, origin: &Origin, name: &str) -> Result<(), RegistryError> {
        self.edit(name, |table, policy| {
            let removed = evict(table, policy, origin, name)?;
            removed.map(drop).ok_or(RegistryError::NotFound(name.to_owned()))
        })
    }

    /// Swaps all the tools of these servers in one step, and returns why any were left out. Each
    /// tool comes with its public name.
    fn set_server_tools(&self, servers: Vec<(&str, Vec<(&str, &Tool)>)>) -> Vec<RegistryError> {
        if servers.is_empty() {
            return Vec::new();
        }
        let origin = |(server, tools): (&str, _)| (Origin::Mcp(server.to_owned()), tools);
        let servers: Vec<_> = servers.into_iter().map(origin).collect();
        let _writing = lock(&self.0.policy);
        let before = self.snapshot();
        let kept =
            before.iter().filter(|(_, entry)| servers.iter().all(|(it, _)| entry.origin != *it));
        let mut after = Table::with_capacity(before.len());
        after.extend(kept.map(|(name, entry)| (name.clone(), Arc::clone(entry))));
        let mut refusals = Vec::new();
        for (origin, tools) in servers {
            after.reserve(tools.len());
            for (name, tool) in tools {
                let is_unchanged = |held: &&Arc<Entry>| {
                    tool.source.as_ref().is_some_and(|source| held.tool.is_made_of(source))
                };
                match before.get(name).filter(is_unchanged) {
                    Some(held) => drop(after.insert(name.to_owned(), Arc::clone(held))),
                    None => refusals.extend(insert(&mut after, &origin, tool.renamed(name)).err()),
                }
            }
        }
        let is_same = after.len() == before.len()
            && after.iter().all(|(name, entry)| looks_same(before.get(name), Some(entry)));
        *self.table_mut() = Arc::new(after);
        if !is_same {
            self.0.changed.send_replace(());
        }
        refusals
    }

    pub(crate) fn set_media_cache(&self, cache: MediaCache) {
        self.0.media.store(Some(Arc::new(cache)));
    }

    /// Whether a tool has this name, be it available or not.
    pub fn contains(&self, name: &str) -> bool {
        self.0.table.read().unwrap_or_else(PoisonError::into_inner).contains_key(name)
    }

    /// The toolset of the tool with this name. An MCP server's is `mcp-NAME`.
    pub fn toolset_of(&self, name: &str) -> Option<String> {
        Some(self.entry(name)?.tool.toolset.clone())
    }

    /// The available tools in OpenAI's function format, sorted by name.
    pub fn definitions(&self) -> Vec<Value> {
        self.available().iter().map(|entry| tool::as_function(&entry.tool.definition)).collect()
    }

    /// [`Registry::definitions`] for some toolsets only.
    pub fn definitions_in(&self, toolsets: &[&str]) -> Vec<Value> {
        let mut entries = self.available();
        entries.retain(|entry| toolsets.contains(&entry.tool.toolset.as_str()));
        entries.iter().map(|entry| tool::as_function(&entry.tool.definition)).collect()
    }

    /// The available tools in MCP's format, sorted by name.
    pub fn tools(&self) -> Vec<rmcp::model::Tool> {
        self.available().iter().map(|entry| entry.tool.definition.clone()).collect()
    }

    /// Wakes whenever a tool comes, goes or changes.
    pub fn changes(&self) -> watch::Receiver<()> {
        self.0.changed.subscribe()
    }

    /// [`Registry::definitions`] with each number that a `Value` would round as a marked string.
    /// Encode it, and then pass the text through `json::unmark_numbers`.
    pub(crate) fn marked_definitions(&self) -> Vec<Value> {
        self.sorted()
            .iter()
            .map(|entry| tool::as_function(&entry.tool.marked_definition()))
            .collect()
    }

    /// [`Registry::tools`] as a JSON array, with all that the servers wrote of them. `own` has the
    /// servers whose tools differ from client to client, each with this client's by name.
    pub(crate) fn listed(&self, is_modern: bool, own: &[(&str, HashMap<String, Tool>)]) -> Frame {
        let (mut frame, entries) = (Frame::new("["), self.sorted());
        let tools = entries.iter().filter_map(|entry| {
            let is_its = |server: &str| matches!(&entry.origin, Origin::Mcp(it) if it == server);
            let own = own.iter().find(|(server, _)| is_its(server));
            own.map_or(Some(&entry.tool), |(_, tools)| tools.get(entry.tool.name()))
        });
        for (index, tool) in tools.enumerate() {
            tool.list_in(frame.text(if index > 0 { "," } else { "" }), is_modern);
        }
        frame.text("]");
        frame
    }

    /// The input schema of the tool with this name.
    pub(crate) fn input_schema(&self, name: &str) -> Option<Arc<rmcp::model::JsonObject>> {
        Some(Arc::clone(&self.entry(name)?.tool.definition.input_schema))
    }

    /// The MCP server whose tool has this name.
    pub(crate) fn server_of(&self, name: &str) -> Option<String> {
        let Origin::Mcp(server) = &self.entry(name)?.origin else { return None };
        Some(server.clone())
    }

    fn available(&self) -> Vec<Arc<Entry>> {
        self.start_relistings();
        self.sorted()
    }

    fn sorted(&self) -> Vec<Arc<Entry>> {
        let table = self.snapshot();
        let mut entries: Vec<_> =
            table.values().filter(|entry| entry.tool.is_available()).cloned().collect();
        entries.sort_unstable_by(|a, b| a.tool.name().cmp(b.tool.name()));
        entries
    }

    fn entry(&self, name: &str) -> Option<Arc<Entry>> {
        self.0.table.read().unwrap_or_else(PoisonError::into_inner).get(name).cloned()
    }

    fn snapshot(&self) -> Arc<Table> {
        Arc::clone(&self.0.table.read().unwrap_or_else(PoisonError::into_inner))
    }

    fn table_mut(&self) -> RwLockWriteGuard<'_, Arc<Table>> {
        self.0.table.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `change`, which may touch only the tool `name`, and wakes [`Registry::changes`] if that
    /// tool differs afterwards.
    fn edit<T>(&self, name: &str, change: impl FnOnce(&mut Table, &Policy) -> T) -> T {
        let (policy, before) = (lock(&self.0.policy), self.entry(name));
        let outcome = change(Arc::make_mut(&mut self.table_mut()), &policy);
        if !looks_same(before.as_ref(), self.entry(name).as_ref()) {
            self.0.changed.send_replace(());
        }
        outcome
    }
}

fn looks_same(one: Option<&Arc<Entry>>, other: Option<&Arc<Entry>>) -> bool {
    let (Some(one), Some(other)) = (one, other) else { return one.is_none() && other.is_none() };
    Arc::ptr_eq(one, other)
        || one.tool.definition == other.tool.definition && one.tool.source == other.tool.source
}

fn insert(table: &mut Table, origin: &Origin, tool: Tool) -> Result<(), RegistryError> {
    let name = tool.name().to_owned();
    if let Some(held) = table.get(&name).filter(|held| held.origin != *origin) {
        return Err(RegistryError::Taken { name, owner: held.origin.clone() });
    }
    table.insert(name, Arc::new(Entry { origin: origin.clone(), tool }));
    Ok(())
}

/// Removes the tool `name`, if `actor` owns it or may override its owner.
fn evict(
    table: &mut Table,
    policy: &Policy,
    actor: &Origin,
    name: &str,
) -> Result<Option<Arc<Entry>>, RegistryError> {
    let owner = table.get(name).map(|held| &held.origin);
    if let Some(owner) = owner.filter(|owner| *owner != actor && !may_override(policy, actor)) {
        let (name, owner, actor) = (name.to_owned(), owner.clone(), actor.clone());
        return Err(RegistryError::Denied { name, owner, actor });
    }
    Ok(table.swap_remove(name))
}

fn may_override(policy: &Policy, actor: &Origin) -> bool {
    match actor {
        Origin::Builtin => true,
        Origin::Mcp(_) => false,
        Origin::Plugin(namespace) => {
            let mut outwards = successors(Some(&**namespace), |it| Some(it.rsplit_once('.')?.0));
            outwards.find_map(|level| policy.get(level).copied()).unwrap_or(false)
        }
    }
}
