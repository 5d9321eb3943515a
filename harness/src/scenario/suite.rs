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

use super::{Invariant, Scenario};
use crate::types::text::sha256;
use crate::types::{Basis, InputError, Profile, Role, Source, Transport};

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

    /// The bases of its expectations, each once.
    pub(crate) fn bases(&self) -> Vec<Basis> {
        self.scenario.bases_on(&[(self.transport, self.revision)])
    }

    /// Whether the two profiles hold it to the same expectations and standing rules.
    pub(crate) fn is_judged_alike(&self, one: &Profile, other: &Profile) -> bool {
        let bases = self.bases();
        let mut all = bases.iter().chain([Invariant::Survives.basis()]);
        all.all(|basis| one.covers(basis) == other.covers(basis))
    }
}

impl Scenario {
    pub(crate) fn cases(self: &Arc<Self>) -> impl Iterator<Item = Case> {
        let on = |&(transport, revision)| Case { scenario: Arc::clone(self), transport, revision };
        self.expansions.iter().map(on)
    }
}

impl Suite {
    /// The scenarios that Touchstone ships.
    pub fn shipped() -> Result<Self, InputError> {
        Self::shipped_where(|_, _| true)
    }

    /// The same as `Suite::shipped()?.select(patterns)`, but it parses only what the patterns name.
    pub(crate) fn select_shipped(patterns: &[String]) -> Result<Self, InputError> {
        let globs = Vec::from_iter(patterns.iter().filter_map(|pattern| glob(pattern).ok()));
        Self::shipped_where(|id, _| patterns.is_empty() || globs.iter().any(|it| matches(it, id)))?
            .select_or_suggest(patterns, &shipped_ids())
    }

    /// Parses only those whose id and text are wanted.
    pub(crate) fn shipped_where(
        is_wanted: impl Fn(&str, &str) -> bool,
    ) -> Result<Self, InputError> {
        let ids = FILES.iter().filter(|(id, text)| is_wanted(id, text)).map(|(id, _)| *id);
        let with_id = |id: &str| Some(shipped_scenario(id)?.map(|it| (id.to_owned(), it)));
        Ok(Self { scenarios: ids.filter_map(with_id).collect::<Result<_, _>>()? })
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
        self.scenarios().flat_map(Scenario::cases).collect()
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

/// The ids of those that a subject of this role plays, if it is `reached_by` this transport. It parses none.
pub(crate) fn shipped_ids_for(
    role: Role,
    reached_by: Transport,
) -> impl Iterator<Item = &'static str> {
    let role_in = |text: &str| {
        let word = text.lines().find_map(|line| line.strip_prefix("role: "));
        word.and_then(|word| serde_json::from_value(word.into()).ok()).unwrap_or_default()
    };
    let is_on_its_transport = move |text: &str| {
        let named = text.lines().find_map(|line| line.strip_prefix("transports: "));
        role.is_host() || named.is_none_or(|named| named.contains(&reached_by.to_string()))
    };
    let played = FILES
        .iter()
        .filter(move |(_, text)| role.includes(role_in(text)) && is_on_its_transport(text));
    played.map(|(id, _)| *id)
}

fn shipped_index(id: &str) -> Option<usize> {
    FILES.iter().position(|(shipped, _)| *shipped == id)
}

pub(super) fn shipped_text(id: &str) -> Option<&'static str> {
    Some(FILES[shipped_index(id)?].1)
}

/// Parsing is most of a command's start-up, so a file is parsed once, when it is first needed.
pub(crate) fn shipped_scenario(id: &str) -> Option<Result<Arc<Scenario>, InputError>> {
    static PARSED: [OnceLock<Arc<Scenario>>; FILES.len()] = [const { OnceLock::new() }; _];
    let index = shipped_index(id)?;
    let parse = || {
        let source = Source { name: format!("{id}.yaml"), text: FILES[index].1.to_owned() };
        let scenario = Scenario::parse(id.to_owned(), source, false)?;
        Ok(Arc::clone(PARSED[index].get_or_init(|| Arc::new(scenario))))
    };
    Some(PARSED[index].get().cloned().map_or_else(parse, Ok))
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
