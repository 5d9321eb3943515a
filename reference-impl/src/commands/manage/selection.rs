//! Turns a choice of tools, from flags or a checklist, into a server's `tools.include` and
//! `tools.exclude`.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use touchstone_support::suggest;

use super::{describe, prompt};
use crate::commands::operator::probe::ProbedServer;
use crate::commands::{CommandResult, UsageError};
use crate::config::{ConfigError, Draft, ServerConfig, ToolFilter, glob};

#[derive(clap::Args)]
pub(super) struct Flags {
    /// Offer only these tools, by the server's own names or by patterns such as 'get_*'
    #[arg(long, group = "choice", value_name = "TOOL,...", value_delimiter = ',')]
    include: Vec<String>,
    /// Offer all tools but these
    #[arg(long, group = "choice", value_name = "TOOL,...", value_delimiter = ',')]
    exclude: Vec<String>,
    /// Offer all tools
    #[arg(long, group = "choice")]
    all: bool,
    /// Offer no tools
    #[arg(long, group = "choice", conflicts_with = "no_connect")]
    none: bool,
    /// Do not start or contact the server, so that nothing about it is checked
    #[arg(long)]
    pub(super) no_connect: bool,
}

pub(super) enum Selection {
    Only(Vec<String>),
    AllBut(Vec<String>),
    /// The current filter, changed only for these tools.
    Change {
        offer: Vec<String>,
        hide: Vec<String>,
    },
}

impl Flags {
    pub(super) fn selection(&self) -> Option<Selection> {
        let trimmed = |names: &[String]| names.iter().map(|it| it.trim().to_owned()).collect();
        if self.none || !self.include.is_empty() {
            Some(Selection::Only(trimmed(&self.include)))
        } else {
            (self.all || !self.exclude.is_empty())
                .then(|| Selection::AllBut(trimmed(&self.exclude)))
        }
    }
}

impl Selection {
    /// Shows the checklist. `None` if the user changes nothing.
    pub(super) fn ask(probed: &ProbedServer, server: &ServerConfig) -> CommandResult<Option<Self>> {
        let (tools, filtered) = (&probed.listing.tools, probed.filtered(server));
        let item = |(name, tool): (&String, _)| {
            (
                format!("{name}  {}", describe::short_description(probed, tool)),
                filtered.admits(name),
            )
        };
        let items = Vec::from_iter(probed.listing.definitions().map(item));
        if items.is_empty() {
            return Ok(None);
        }
        let chosen = prompt::checklist(&items)?;
        if chosen.iter().copied().eq((0..items.len()).filter(|index| items[*index].1)) {
            return Ok(None);
        }
        Ok(Some(if chosen.len() == items.len() {
            Self::AllBut(Vec::new())
        } else {
            // The server chooses its names, and one such as `*` must not offer the others.
            let name = |index: &usize| Some(glob::escape(tools.get_index(*index)?.0));
            Self::Only(chosen.iter().filter_map(name).collect())
        }))
    }

    /// Writes `include` and `exclude`, and leaves the rest of `tools` alone.
    pub(super) fn apply(
        self,
        draft: &mut Draft,
        server: &str,
        probed: Option<&ProbedServer>,
    ) -> CommandResult {
        let listed = Vec::from_iter(probed.iter().flat_map(|it| it.listing.tools.keys().cloned()));
        let mut names = match &self {
            Self::Only(names) | Self::AllBut(names) => names.iter().chain(&[]),
            Self::Change { offer, hide } => offer.iter().chain(hide.as_slice()),
        };
        let is_listed = |entry: &str| listed.iter().any(|name| glob::matches(entry, name));
        if let Some(name) = names.find(|name| probed.is_some() && !is_listed(name)) {
            let hint = suggest::hint(name, listed.iter().map(String::as_str));
            return Err(
                UsageError::UnknownTool { server: server.into(), name: name.into(), hint }.into()
            );
        }
        let (include, mut exclude) = match self {
            Self::Only(names) => (Some(names), Vec::new()),
            Self::AllBut(names) => (None, names),
            Self::Change { offer, hide } => {
                let filter = draft.entry(server)?.server?.tools;
                changed(filter, server, probed.map(|_| listed.as_slice()), &offer, &hide)?
            }
        };
        // To Hermes an empty `include` means all, and it then reads `exclude`.
        if include.as_ref().is_some_and(Vec::is_empty) {
            exclude = probed.map(|_| listed).ok_or(UsageError::NoneNeedsList)?;
        }
        if let Some(name) = include.iter().flatten().chain(&exclude).find(|it| it.contains("${")) {
            return Err(UsageError::NameLikeVariable(name.clone()).into());
        }
        // Copilot's way to ask for every tool leaves no place for the lists.
        if draft.entry(server)?.written["tools"].is_array() {
            draft.set(server, &["tools"], None)?;
        }
        set_list(draft, server, "include", include)?;
        set_list(draft, server, "exclude", Some(exclude).filter(|names| !names.is_empty()))?;
        if draft.entry(server)?.written["tools"] == json!({}) {
            draft.set(server, &["tools"], None)?;
        }
        Ok(())
    }
}

/// The `include` and `exclude` lists that differ from `filter` only in `offer` and `hide`, as both
/// this host and Hermes read them. `listed` is the server's tool list, if known.
fn changed(
    mut filter: ToolFilter,
    server: &str,
    listed: Option<&[String]>,
    offer: &[String],
    hide: &[String],
) -> Result<(Option<Vec<String>>, Vec<String>), UsageError> {
    let tools_of = |entries: &[String]| -> BTreeSet<String> {
        let Some(listed) = listed else { return entries.iter().cloned().collect() };
        let is_meant = |entry: &String, name: &String| {
            entry == name || !listed.contains(entry) && glob::matches(entry, name)
        };
        listed.iter().filter(|name| entries.iter().any(|it| is_meant(it, name))).cloned().collect()
    };
    let (to_offer, to_hide) = (tools_of(offer), tools_of(hide));
    let as_entry = |tool: &String| if listed.is_some() { glob::escape(tool) } else { tool.clone() };

    filter.denied.clear();
    filter.exclude.retain(|entry| !offer.contains(entry) && !to_offer.contains(entry));
    if filter.include.is_none() {
        filter.exclude.extend(hide.iter().cloned());
        let known = Vec::from_iter(listed.into_iter().flatten().chain(&to_offer));
        let filtered = filter.apply(server, known.iter().copied());
        if to_offer.iter().all(|tool| filtered.admits(tool)) {
            return Ok((None, Vec::from_iter(filter.exclude.iter().cloned())));
        }
        // Only `include` can make an exception to a pattern, and it keeps later tools hidden too.
        let offered =
            listed.ok_or(UsageError::PatternNeedsList)?.iter().filter(|tool| filtered.admits(tool));
        filter.include = Some(offered.map(as_entry).collect());
    }

    let mut include = BTreeSet::from_iter(to_offer.iter().map(as_entry));
    for entry in filter.include.iter().flatten().filter(|entry| !hide.contains(entry)) {
        if !to_hide.iter().any(|tool| glob::matches(entry, tool)) {
            include.insert(entry.clone());
            continue;
        }
        // Hermes does not read `exclude` beside `include`, so the pattern gives way to its names.
        let listed = listed.ok_or(UsageError::PatternNeedsList)?;
        let filtered = filter.apply(server, listed);
        let stays = |tool: &&String| filtered.admits(tool) && !to_hide.contains(*tool);
        let matched = listed.iter().filter(|tool| glob::matches(entry, tool));
        include.extend(matched.filter(stays).map(as_entry));
    }
    // A name in both lists is an exception to whatever else would hide it.
    filter.include = Some(include.clone());
    let filtered = filter.apply(server, listed.into_iter().flatten().chain(&to_offer));
    let exceptions =
        Vec::from_iter(to_offer.iter().filter(|it| !filtered.admits(it)).map(as_entry));
    Ok((Some(Vec::from_iter(include)), filter.exclude.into_iter().chain(exceptions).collect()))
}

/// The names that are there already keep their order, and so their comments.
fn set_list(
    draft: &mut Draft,
    server: &str,
    key: &str,
    mut names: Option<Vec<String>>,
) -> Result<(), ConfigError> {
    let written = draft.entry(server)?.written;
    let place = |name: &String| written["tools"][key].as_array()?.iter().position(|it| it == name);
    names.iter_mut().for_each(|names| names.sort_by_key(|it| place(it).unwrap_or(usize::MAX)));
    draft.set(server, &["tools", key], names.map(Value::from))
}
