//! The suite: the shipped scenarios and a user's own files, how patterns select among them, and the
//! cases that they expand into.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use globset::{Glob, GlobMatcher};
use touchstone_fixtures::Revision;
use touchstone_scenarios::FILES;
use touchstone_support::suggest;

use super::Scenario;
use crate::types::text::sha256;
use crate::types::{InputError, Role, Source, Transport};

/// A set of scenarios, sorted by id.
#[derive(Clone, Debug, Default)]
pub struct Suite {
    scenarios: BTreeMap<String, Arc<Scenario>>,
}

/// A scenario on one transport and protocol revision.
#[derive(Clone, Debug)]
pub struct Case {
    pub(crate) scenario: Arc<Scenario>,
    pub(crate) transport: Transport,
    pub(crate) revision: Revision,
}

impl Case {
    /// The scenario's id, such as `crash/mid-call-runs-once`.
    pub fn id(&self) -> &str {
        &self.scenario.id
    }

    /// The id, followed by the transport and revision unless both are the default.
    pub fn name(&self) -> String {
        if self.transport == Transport::default() && self.revision == Revision::default() {
            return self.id().to_owned();
        }
        format!("{} [{}, {}]", self.id(), self.transport, self.revision)
    }
}

impl Suite {
    /// The scenarios that Touchstone ships.
    pub fn shipped() -> Result<Self, InputError> {
        Self::shipped_where(|_, _| true)
    }

    /// The shipped scenarios for hosts and agents if `role` is one of those, and else the others.
    pub(crate) fn shipped_for(role: Role) -> Result<Self, InputError> {
        let marks_dialogue = |line| matches!(line, "role: server" | "role: bridge");
        Self::shipped_where(|_, text| text.lines().any(marks_dialogue) != role.is_host())
    }

    /// The same as `Suite::shipped()?.select(patterns)`, but it parses only what the patterns name.
    pub(crate) fn select_shipped(patterns: &[String]) -> Result<Self, InputError> {
        let globs = Vec::from_iter(patterns.iter().filter_map(|pattern| glob(pattern).ok()));
        Self::shipped_where(|id, _| patterns.is_empty() || globs.iter().any(|it| matches(it, id)))?
            .select_or_suggest(patterns, &shipped_ids())
    }

    /// Parsing is most of a command's start-up, so a file is parsed once, when it is first needed.
    fn shipped_where(is_needed: impl Fn(&str, &'static str) -> bool) -> Result<Self, InputError> {
        static PARSED: [OnceLock<Arc<Scenario>>; FILES.len()] = [const { OnceLock::new() }; _];
        let mut suite = Self::default();
        for (&(id, text), parsed) in
            FILES.iter().zip(&PARSED).filter(|((id, text), _)| is_needed(id, text))
        {
            if parsed.get().is_none() {
                let source = Source { name: format!("{id}.yaml"), text: text.to_owned() };
                let _ = parsed.set(Arc::new(Scenario::parse(id.to_owned(), source, false)?));
            }
            suite.scenarios.extend(parsed.get().map(|it| (id.to_owned(), Arc::clone(it))));
        }
        Ok(suite)
    }

    /// The scenarios that `patterns` name, or all if there are none. A pattern is an id, an area, a
    /// glob over ids, or the path of a scenario file or of a folder of them.
    pub fn select(&self, patterns: &[String]) -> Result<Self, InputError> {
        self.select_or_suggest(patterns, &Vec::from_iter(self.scenarios.keys().map(String::as_str)))
    }

    fn select_or_suggest(&self, patterns: &[String], ids: &[&str]) -> Result<Self, InputError> {
        if patterns.is_empty() {
            return Ok(self.clone());
        }
        let mut chosen = Self::default();
        for pattern in patterns {
            let path = Path::new(pattern);
            let matching =
                if is_scenario_file(path) { Vec::new() } else { self.matching(pattern)? };
            if !matching.is_empty() {
                matching.into_iter().try_for_each(|scenario| chosen.add(scenario))?;
            } else if is_scenario_file(path) || path.exists() {
                files_in(path)?.iter().try_for_each(|file| chosen.add(Arc::new(load(file)?)))?;
            } else {
                return Err(InputError::new(format!("no scenario matches `{pattern}`"))
                    .with_help(near_ids(pattern, ids)));
            }
        }
        Ok(chosen)
    }

    /// Every scenario on every transport and revision that it applies to.
    pub fn cases(&self) -> Vec<Case> {
        let mut cases = Vec::new();
        for scenario in self.scenarios() {
            cases.extend(scenario.expansions.iter().map(|&(transport, revision)| Case {
                scenario: Arc::clone(scenario),
                transport,
                revision,
            }));
        }
        cases
    }

    pub(crate) fn scenarios(&self) -> impl Iterator<Item = &Arc<Scenario>> {
        self.scenarios.values()
    }

    /// Those that meet `condition`, and the others.
    pub(crate) fn partition(&self, condition: impl Fn(&Scenario) -> bool) -> (Self, Self) {
        let (scenarios, others) =
            self.scenarios.clone().into_iter().partition(|(_, scenario)| condition(scenario));
        (Self { scenarios }, Self { scenarios: others })
    }

    pub(crate) fn contains(&self, id: &str) -> bool {
        self.scenarios.contains_key(id)
    }

    /// Whether it holds this very scenario, and not just one with the same id.
    pub(crate) fn holds(&self, scenario: &Scenario) -> bool {
        self.scenarios.get(&scenario.id).is_some_and(|own| own.source.text == scenario.source.text)
    }

    fn matching(&self, pattern: &str) -> Result<Vec<Arc<Scenario>>, InputError> {
        let glob = match glob(pattern) {
            Ok(glob) => glob,
            Err(_) if Path::new(pattern).exists() => return Ok(Vec::new()),
            Err(error) => return Err(InputError::new(error)),
        };
        Ok(self.scenarios().filter(|scenario| matches(&glob, &scenario.id)).cloned().collect())
    }

    fn add(&mut self, scenario: Arc<Scenario>) -> Result<(), InputError> {
        match self.scenarios.insert(scenario.id.clone(), Arc::clone(&scenario)) {
            Some(other) if other.source.text != scenario.source.text => {
                let message = format!(
                    "{} and {} both have the id {}",
                    other.source.name, scenario.source.name, scenario.id
                );
                Err(InputError::new(message)
                    .with_help("an id is a file's folder and name; rename one of them"))
            }
            _ => Ok(()),
        }
    }
}

/// The ids of the shipped scenarios, in order.
pub(crate) fn shipped_ids() -> Vec<&'static str> {
    FILES.iter().map(|(id, _)| *id).collect()
}

/// The digest of the lines that `sha256sum AREA/NAME.yaml...` would print for the shipped files.
pub(crate) fn shipped_digest() -> String {
    let files = FILES.iter().map(|(id, text)| (format!("{id}.yaml"), sha256(text)));
    let files: BTreeMap<String, String> = files.collect();
    sha256(&String::from_iter(files.iter().map(|(name, sum)| format!("{sum}  {name}\n"))))
}

pub(crate) fn area_of(id: &str) -> &str {
    id.split('/').next().unwrap_or_default()
}

fn glob(pattern: &str) -> Result<GlobMatcher, globset::Error> {
    Ok(Glob::new(pattern.trim_end_matches('/'))?.compile_matcher())
}

fn matches(glob: &GlobMatcher, id: &str) -> bool {
    glob.is_match(id) || glob.is_match(area_of(id))
}

/// Advice for a pattern that matches none of `ids`.
pub(crate) fn near_ids(pattern: &str, ids: &[&str]) -> String {
    let typed = pattern.trim_matches(['*', '/']);
    let file = format!("{typed}.yaml");
    if Path::new(&file).is_file() {
        return format!("your own scenario is named by its path: did you mean `{file}`?");
    }
    let mut areas: Vec<&str> = ids.iter().copied().map(area_of).collect();
    areas.dedup();
    let near_area =
        suggest::nearest(typed.split('/').next().unwrap_or_default(), areas.iter().copied());
    if let Some(area) = near_area.filter(|_| !pattern.contains(['/', '-', '*'])) {
        return format!("did you mean the area `{area}`?");
    }
    let ids = || ids.iter().copied();
    let name_of = |id: &str| id.split_once('/').map_or(id, |(_, name)| name).to_owned();

    let mut near = suggest::ranked(typed, ids());
    if near.is_empty() {
        near = ids()
            .filter(|id| suggest::nearest(&name_of(typed), [name_of(id).as_str()]).is_some())
            .collect();
    }
    if near.is_empty() {
        near = ids().filter(|id| near_area.is_some_and(|area| id.starts_with(area))).collect();
    }
    match near.as_slice() {
        [] => format!("the areas are {}; `touchstone list` shows every id", areas.join(", ")),
        _ => format!("did you mean one of these?\n{}", near[..near.len().min(5)].join("\n")),
    }
}

fn is_scenario_file(path: &Path) -> bool {
    path.extension().is_some_and(|ending| {
        ending.eq_ignore_ascii_case("yaml") || ending.eq_ignore_ascii_case("yml")
    })
}

/// The file itself, or the scenario files in a folder and in its folders.
fn files_in(path: &Path) -> Result<Vec<PathBuf>, InputError> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let entries = |folder: &Path| -> Result<Vec<PathBuf>, InputError> {
        let all = fs::read_dir(folder)
            .map_err(|error| InputError::new(format!("{}: {error}", folder.display())))?;
        // Editors and archivers leave hidden files beside the real ones.
        let visible =
            all.flatten().filter(|it| !it.file_name().as_encoded_bytes().starts_with(b"."));
        Ok(visible.map(|entry| entry.path()).collect())
    };
    let mut files = Vec::new();
    for entry in entries(path)? {
        files.extend(if entry.is_dir() { entries(&entry)? } else { vec![entry] });
    }
    files.retain(|file| is_scenario_file(file));
    files.sort();
    if files.is_empty() {
        return Err(InputError::new(format!("{} holds no .yaml files", path.display())));
    }
    Ok(files)
}

/// Reads a scenario file. If it looks like a subject or a baseline, the error says which flag takes it.
fn load(path: &Path) -> Result<Scenario, InputError> {
    let source = Source::read(path)?;
    let has_key = |key: &str| source.text.lines().any(|line| line.starts_with(key));
    let flags = [("command:", "--subject"), ("known:", "--baseline")];
    let meant = flags.into_iter().find(|(key, _)| has_key(key));
    let id = id_of(&path.canonicalize().unwrap_or_else(|_| path.to_owned()));
    Scenario::parse(id, source, true).map_err(|error| match meant {
        Some((_, flag)) => error.with_help(format!("this is no scenario; put {flag} before it")),
        None => error,
    })
}

/// The id of the scenario in this file.
pub(crate) fn id_of(file: &Path) -> String {
    let area = file.parent().and_then(Path::file_name).unwrap_or_default();
    let id = format!("{}/{}", area.display(), file.file_stem().unwrap_or_default().display());
    touchstone_support::text::printable(&id)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shipped_role_is_recognised_without_parsing() {
        for role in [Role::Host, Role::Server] {
            let suite = Suite::shipped_for(role).unwrap();
            assert!(suite.scenarios().all(|it| it.role.is_host() == role.is_host()));
        }
    }
}
