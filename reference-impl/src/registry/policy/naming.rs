//! Gives each MCP tool a public name that providers accept and that no other tool has. A name that is
//! too long or is taken gets a hash as its suffix.

use std::fmt;

use indexmap::IndexMap;
use sha2::{Digest, Sha256};

use crate::config::Naming;
use crate::config::naming::sanitize;

/// The longest function name that model providers accept.
const MAX_NAME_BYTES: usize = 64;

/// Which tool a public name stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ToolKey {
    pub(crate) server: String,
    pub(crate) tool: String,
    /// A wrapper of ours, such as `list_resources`, and not a tool that the server lists.
    pub(crate) utility: bool,
}

impl fmt::Display for ToolKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.utility { "utility" } else { "tool" };
        write!(f, "{kind} {:?} of MCP server '{}'", self.tool, self.server)
    }
}

/// A tool that could not have its plain name.
#[derive(Debug)]
pub(crate) struct Clash {
    pub(crate) loser: ToolKey,
    pub(crate) holder: ToolKey,
    pub(crate) wanted: String,
    given: String,
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { loser, holder, wanted, given } = self;
        write!(f, "name collision: {wanted} belongs to {holder}, so {loser} is offered as {given}")
    }
}

/// Every name given out since the config was loaded. Nothing is ever taken out: a model may still
/// hold the name of a tool that has gone, and that name must not lead to another tool.
pub(crate) struct NameTable {
    pub(crate) naming: Naming,
    names: IndexMap<ToolKey, String>,
    holders: IndexMap<String, ToolKey>,
}

impl NameTable {
    pub(crate) fn new(naming: Naming) -> Self {
        Self { naming, names: IndexMap::new(), holders: IndexMap::new() }
    }

    pub(crate) fn name_of(&self, key: &ToolKey) -> Option<&str> {
        self.names.get(key).map(String::as_str)
    }

    pub(crate) fn key_of(&self, name: &str) -> Option<&ToolKey> {
        self.holders.get(name)
    }

    /// Names those of `keys` that have no name yet. Among them a real tool beats a utility, and
    /// otherwise the later beats the earlier.
    pub(crate) fn assign(&mut self, keys: &[&ToolKey]) -> Vec<Clash> {
        let mut by_rank: Vec<&ToolKey> = keys.iter().rev().copied().collect();
        by_rank.sort_by_key(|key| key.utility);

        let more = keys.len().saturating_sub(self.names.len());
        self.names.reserve(more);
        self.holders.reserve(more);

        // Plain names go first, so that a suffixed name never displaces one.
        let mut losers = Vec::new();
        for key in by_rank {
            if self.names.contains_key(key) {
                continue;
            }
            let wanted = self.plain_name(key);
            match self.holders.get(&wanted) {
                Some(holder) => losers.push((key.clone(), holder.clone(), wanted)),
                None => self.give(key, wanted),
            }
        }
        let rename = |(loser, holder, wanted): (ToolKey, ToolKey, String)| {
            let given = (0..)
                .map(|salt| with_hash(&wanted, &loser, salt))
                .find(|name| !self.holders.contains_key(name))?;
            self.give(&loser, given.clone());
            Some(Clash { loser, holder, wanted, given })
        };
        losers.into_iter().filter_map(rename).collect()
    }

    fn plain_name(&self, key: &ToolKey) -> String {
        let (prefix, tool) = (self.naming.prefix(&key.server), sanitize(&key.tool));
        if prefix.len() + tool.len() <= MAX_NAME_BYTES {
            return prefix + &tool;
        }
        // The tool's own name tells the model most, so a long server name gives way to it.
        let room =
            (MAX_NAME_BYTES - SUFFIX_LENGTH).saturating_sub(tool.len()).max(MAX_NAME_BYTES / 3);
        let excess = prefix.len().saturating_sub(room);
        let server = sanitize(&key.server);
        with_hash(&(self.naming.prefix(&server[..server.len() - excess]) + &tool), key, 0)
    }

    fn give(&mut self, key: &ToolKey, name: String) {
        self.holders.insert(name.clone(), key.clone());
        self.names.insert(key.clone(), name);
    }
}

/// An underscore and eight hex digits.
const SUFFIX_LENGTH: usize = 9;

/// Users keep these names in prompts and allow-lists, so the hash must never change.
fn with_hash(name: &str, key: &ToolKey, salt: u32) -> String {
    let digest = Sha256::digest(format!("{}\0{}\0{}\0{salt}", key.server, key.tool, key.utility));
    let hash = hex::encode(&digest[..4]);
    format!("{}_{hash}", &name[..name.len().min(MAX_NAME_BYTES - SUFFIX_LENGTH)])
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};

    use proptest::prelude::*;

    use super::*;

    fn key(server: &str, tool: &str) -> ToolKey {
        ToolKey { server: server.to_owned(), tool: tool.to_owned(), utility: false }
    }

    fn names(naming: Naming, keys: &[ToolKey]) -> Vec<String> {
        let mut table = NameTable::new(naming);
        table.assign(&keys.iter().collect::<Vec<_>>());
        keys.iter().map(|key| table.name_of(key).unwrap().to_owned()).collect()
    }

    /// Few letters and many separators, so that collisions are the rule.
    fn any_keys() -> impl Strategy<Value = Vec<ToolKey>> {
        let part = || prop_oneof![4 => "[a_.-]{0,3}", 1 => "a{60}[_é-]{0,3}", 1 => "\\PC{0,90}"];
        let key = (part(), part(), any::<bool>()).prop_map(|(server, tool, utility)| ToolKey {
            server,
            tool,
            utility,
        });
        prop::collection::hash_set(key, 0..24).prop_map(Vec::from_iter)
    }

    fn any_naming() -> impl Strategy<Value = Naming> {
        prop_oneof![Just(Naming::Current), Just(Naming::Legacy)]
    }

    proptest! {
        #[test]
        fn every_tool_gets_a_legal_name_of_its_own(naming in any_naming(), keys in any_keys()) {
            let names = names(naming, &keys);
            for name in &names {
                prop_assert!(name.len() <= 64 && name.starts_with("mcp_"), "{name}");
                prop_assert!(name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_'), "{name}");
            }
            prop_assert_eq!(names.iter().collect::<HashSet<_>>().len(), keys.len());
        }

        #[test]
        fn a_name_never_passes_to_another_tool(naming in any_naming(), lists in prop::collection::vec(any_keys(), 1..5)) {
            let mut table = NameTable::new(naming);
            let (mut holders, mut given) = (HashMap::new(), HashMap::new());
            for list in lists.iter().chain(&lists) {
                table.assign(&list.iter().collect::<Vec<_>>());
                for key in list {
                    let name = table.name_of(key).unwrap().to_owned();
                    prop_assert_eq!(*holders.entry(name.clone()).or_insert(key), key);
                    prop_assert_eq!(given.entry(key).or_insert(name.clone()).clone(), name);
                }
            }
        }

        #[test]
        fn a_plain_tool_gets_the_documented_name(server in "[A-Za-z0-9_]{1,20}", tool in "[A-Za-z0-9_]{1,37}") {
            let keys = [key(&server, &tool)];
            prop_assert_eq!(names(Naming::Current, &keys), [format!("mcp__{server}__{tool}")]);
            prop_assert_eq!(names(Naming::Legacy, &keys), [format!("mcp_{server}_{tool}")]);
        }
    }

    #[test]
    fn hashed_names_stay_as_released() {
        let utility = ToolKey { utility: true, ..key("docs", "list_resources") };
        let keys = [
            key("my-srv", "get"),
            key("my_srv", "get"),
            key("docs", "list_resources"),
            utility,
            key("s", &"long_".repeat(20)),
            key(&"server_".repeat(10), "create_issue"),
        ];
        insta::assert_snapshot!(names(Naming::Current, &keys).join("\n"));
    }
}
