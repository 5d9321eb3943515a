//! An entry's `tools` section, and which of a server's listed tools it offers to the model.
//!
//! It fails closed: an `exclude` entry that matches nothing hides what it may have been meant for
//! (`near_miss`), and such a `require_approval` entry makes every tool need approval.

pub(crate) mod glob;
pub(super) mod near_miss;

use std::collections::{BTreeSet, HashSet};
use std::fmt;
use std::time::Duration;

use touchstone_support::suggest;
use touchstone_support::text::clip;

use self::near_miss::{Spelling, readings};

/// The tools that the host adds for a server's resources and prompts.
const UTILITIES: [&str; 4] = ["list_resources", "read_resource", "list_prompts", "get_prompt"];

/// What [`Filtered::hidden_by`] calls another host's lists.
pub(crate) const DENY_LIST: &str = "a top-level list such as permissions.deny or excludeTools";

/// Which of a server's tools are offered. Each entry is a name as the server lists it, or a pattern
/// with `*`, `?` and `[...]`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ToolFilter {
    /// If given, only these. Empty means none. A full name in it overrides the entries of
    /// `exclude` that match it. An entry such as `!delete` hides its tool.
    pub include: Option<BTreeSet<String>>,
    /// The tools to hide.
    pub exclude: BTreeSet<String>,
    /// Whether `list_resources` and `read_resource` may be offered.
    pub resources: bool,
    /// Whether `list_prompts` and `get_prompt` may be offered.
    pub prompts: bool,
    /// Each call of these waits for the user's approval. `*` stands for every tool.
    pub require_approval: BTreeSet<String>,
    /// A call that has none after this long is refused.
    pub approval_timeout: Duration,
    /// From another host's lists for all servers, such as `permissions.deny`. Nothing overrides them.
    pub(crate) denied: BTreeSet<String>,
}

impl Default for ToolFilter {
    fn default() -> Self {
        Self {
            include: None,
            exclude: BTreeSet::new(),
            resources: true,
            prompts: true,
            require_approval: BTreeSet::new(),
            approval_timeout: Duration::from_secs(300),
            denied: BTreeSet::new(),
        }
    }
}

impl ToolFilter {
    /// Decides on the tools that `server` has listed.
    pub(crate) fn apply<'a>(
        &'a self,
        server: &str,
        listed: impl IntoIterator<Item = &'a String>,
    ) -> Filtered<'a> {
        let listed = BTreeSet::from_iter(listed.into_iter().map(String::as_str));
        let mut filtered = Filtered::default();
        let (mut excluded, mut spellings) = (BTreeSet::new(), None);
        let mut unmatched = |list, entry, hidden| {
            filtered.unmatched.push(Unmatched { list, entry, hidden });
        };

        let mut meant_by = |entry: &str| {
            let spellings = spellings.get_or_insert_with(|| {
                let names = listed.iter().copied().chain(UTILITIES);
                Vec::from_iter(names.map(|name| (name, Spelling::of(name))))
            });
            let readings = readings(entry, server);
            let meant =
                spellings.iter().filter(|(_, name)| readings.iter().any(|it| it.may_mean(name)));
            Vec::from_iter(meant.map(|(name, _)| *name).filter(|name| !self.is_in_both_lists(name)))
        };

        let mut included = self.include.as_ref().map_or_else(|| listed.clone(), |_| [].into());
        let mut negated = BTreeSet::new();
        for entry in self.include.iter().flatten() {
            let tools = matching(entry, &listed);
            if tools.is_empty() {
                let name = entry.trim_start().strip_prefix(['!', '-']);
                let mut hidden = name.map(&mut meant_by).unwrap_or_default();
                hidden.retain(|tool| listed.contains(tool));
                negated.extend(hidden.iter().copied());
                unmatched("include", entry.as_str(), hidden);
            }
            included.extend(tools);
        }
        included.retain(|tool| !negated.contains(tool));
        for entry in &self.exclude {
            let mut tools = matching(entry, &listed);
            if tools.is_empty() {
                tools = meant_by(entry);
                filtered.hidden_utilities.extend(UTILITIES.iter().filter(|it| tools.contains(it)));
                tools.retain(|tool| listed.contains(tool));
                if !UTILITIES.contains(&entry.as_str()) {
                    unmatched("exclude", entry.as_str(), tools.clone());
                }
            } else {
                tools.retain(|tool| !self.includes_by_name(tool));
            }
            excluded.extend(tools);
        }
        for entry in self.require_approval.iter().filter(|entry| *entry != "*") {
            if matching(entry, &listed).is_empty() {
                unmatched("require_approval", entry.as_str(), Vec::new());
            }
        }

        excluded.retain(|tool| included.contains(tool));
        let denied =
            BTreeSet::from_iter(listed.iter().copied().filter(|it| self.denies(server, it)));
        included.retain(|tool| !excluded.contains(tool) && !denied.contains(tool));
        let offered = HashSet::from_iter(included);
        Filtered { offered, excluded, denied, listed, ..filtered }
    }

    /// An entry that matches none of `listed` may be a misspelling of any tool, so it guards them all.
    pub(crate) fn requires_approval<'a>(
        &self,
        tool: &str,
        listed: impl Iterator<Item = &'a String> + Clone,
    ) -> bool {
        self.require_approval.iter().any(|entry| {
            glob::matches(entry, tool) || !listed.clone().any(|name| glob::matches(entry, name))
        })
    }

    fn includes_by_name(&self, tool: &str) -> bool {
        self.include.as_ref().is_some_and(|include| include.contains(&glob::escape(tool)))
    }

    fn is_in_both_lists(&self, tool: &str) -> bool {
        self.includes_by_name(tool) && self.exclude.contains(&glob::escape(tool))
    }

    /// Whether another host's top-level list hides `tool`. Those lists also name other servers'
    /// tools and the host's own, so near misses are not guessed.
    fn denies(&self, server: &str, tool: &str) -> bool {
        let plain = |name: &str| name.replace(['-', '.', ' '], "_");
        self.denied.iter().any(|entry| {
            let names = [
                tool.to_owned(),
                format!("mcp__{server}"),
                format!("mcp__{server}__{tool}"),
                format!("mcp_{server}_{tool}"),
                format!("{server}__{tool}"),
            ];
            names.iter().any(|name| glob::matches(&plain(entry), &plain(name)))
        })
    }
}

fn matching<'a>(entry: &str, listed: &BTreeSet<&'a str>) -> Vec<&'a str> {
    if glob::is_pattern(entry) {
        listed.iter().copied().filter(|name| glob::matches(entry, name)).collect()
    } else {
        Vec::from_iter(listed.get(entry).copied())
    }
}

/// What a filter makes of one tool list.
#[derive(Default)]
pub(crate) struct Filtered<'a> {
    listed: BTreeSet<&'a str>,
    offered: HashSet<&'a str>,
    /// Those that `exclude` alone hides.
    excluded: BTreeSet<&'a str>,
    denied: BTreeSet<&'a str>,
    hidden_utilities: Vec<&'static str>,
    pub(crate) unmatched: Vec<Unmatched<'a>>,
}

impl Filtered<'_> {
    pub(crate) fn admits(&self, tool: &str) -> bool {
        self.offered.contains(tool)
    }

    /// Whether a resource or prompt tool of the host is offered. As in Hermes, neither `include`
    /// nor a pattern that matches a tool of the server hides one.
    pub(crate) fn admits_utility(&self, name: &str) -> bool {
        !self.hidden_utilities.contains(&name)
    }

    /// The key that keeps a listed tool from the model.
    pub(crate) fn hidden_by(&self, tool: &str) -> Option<&'static str> {
        if self.denied.contains(tool) {
            return Some(DENY_LIST);
        }
        let key = if self.excluded.contains(tool) { "tools.exclude" } else { "tools.include" };
        (!self.admits(tool)).then_some(key)
    }

    /// A warning for each entry that matches no tool.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        self.unmatched.iter().map(|unmatched| {
            let near = suggest::nearest(unmatched.entry, self.listed.iter().copied());
            match near.filter(|_| unmatched.hidden.is_empty()) {
                Some(near) => format!("{unmatched}; did you mean {near:?}?"),
                None => unmatched.to_string(),
            }
        })
    }
}

/// An entry that matches none of a server's tools.
pub(crate) struct Unmatched<'a> {
    pub(crate) list: &'static str,
    pub(crate) entry: &'a str,
    /// The tools that it may have been meant for.
    pub(crate) hidden: Vec<&'a str>,
}

impl fmt::Display for Unmatched<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { list, entry, hidden } = self;
        write!(f, "tools.{list} names {entry:?}, which matches none of its tools")?;
        if *list == "require_approval" {
            f.write_str(", so all of them need approval")?;
        } else if !hidden.is_empty() {
            write!(f, ", so it is taken to hide {}", clip(&hidden.join(", "), 300))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
