//! Checks the imports of every crate in the workspace: top-level modules keep to their layers, and
//! sibling modules form no cycle at any depth.
//!
//! An import counts as one from the module that defines the item, whatever re-exports it went
//! through. Comments, strings and `#[cfg(test)]` items are skipped.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A module may import only from the layers before its own. Spaces separate the modules of a layer.
const LAYERS: [(&str, &str); 2] = [
    (
        "harness",
        "types, scenario, history, judge, subject, connect, run, report, standalone, \
         explore bench serve proxy, cli",
    ),
    ("reference-impl", "json, rpc, config, registry, client, servers, commands, internals"),
];

#[test]
fn imports_keep_to_the_layers_and_form_no_cycle() {
    // Cargo runs a test in the folder of its package.
    let mut found = Vec::new();
    let mut layered = 0;
    for folder in entries(Path::new("..")) {
        let src = Path::new("..").join(&folder).join("src");
        let Some(root) = ["lib.rs", "main.rs"].iter().find(|root| src.join(root).exists()) else {
            continue;
        };
        let mut modules = Crate::default();
        modules.load(&src.join(root), &src, Vec::new());
        if let Some((_, layers)) = LAYERS.iter().find(|(name, _)| *name == folder) {
            found.extend(modules.against_the_order(layers));
            layered += 1;
        }
        found.extend(modules.cycles());
    }
    assert_eq!(layered, LAYERS.len(), "a crate in LAYERS was not found");
    assert!(found.is_empty(), "{} violations:\n{}", found.len(), found.join("\n"));
}

#[test]
fn a_made_up_violation_is_caught() {
    let mut modules = Crate::default();
    for (module, source) in [
        ("", "pub use high::Top;"),
        ("low", "use a::Reexported; fn f() { crate::Top::new() }"),
        ("low::a", "use super::{b::{self, B as C}};"),
        ("low::b", "const Q: char = '\"';\nfn f<'a>() -> super::Reexported {}"),
        ("high", "use crate::low; // crate::stray::X\nconst S: &str = r#\"\" crate::stray::X\"#;"),
        ("stray", "#[cfg(test)] mod tests { use crate::high::Top; }"),
    ] {
        let path = module.split_terminator("::").map(String::from).collect();
        modules.parse(module, path, &mut &tokenize(source)[..]);
    }
    let order = [
        "stray: `stray` is in no layer",
        "low:1: `crate::Top::new` imports from `high`, which is not below `low`",
    ];
    assert_eq!(modules.against_the_order("low, high"), order);
    let cycles = [
        "cycle:\n    high -> low at high:1: `crate::low`\n    \
         low -> high at low:1: `crate::Top::new`",
        "cycle:\n    low::a -> low::b at low::a:1: `super::b`\n    \
         low::b -> low::a at low::b:2: `super::Reexported`",
    ];
    assert_eq!(modules.cycles(), cycles);
}

/// The segments of a path such as `crate::run::Runner`.
type Segments = Vec<String>;
/// A token, and the number of its line.
type Token<'a> = (&'a str, usize);

#[derive(Default)]
struct Module {
    file: String,
    /// The names that `use` brings into the module, and the path of each.
    uses: BTreeMap<String, Segments>,
    /// Every path in the module, with its line.
    paths: Vec<(Segments, usize)>,
}

#[derive(Default)]
struct Crate {
    modules: BTreeMap<Segments, Module>,
    test_modules: BTreeSet<Segments>,
}

impl Crate {
    /// Reads a module from `file`, and its children from `folder`.
    fn load(&mut self, file: &Path, folder: &Path, module: Segments) {
        let Ok(source) = fs::read_to_string(file) else { return };
        let shown = file.display().to_string();
        self.parse(shown.trim_start_matches("../"), module.clone(), &mut &tokenize(&source)[..]);
        for entry in entries(folder) {
            let name = entry.trim_end_matches(".rs");
            let child = joined(&module, name);
            if !["lib", "main", "mod"].contains(&name) && !self.test_modules.contains(&child) {
                let path = folder.join(&entry);
                let file = if path.is_dir() { path.join("mod.rs") } else { path };
                self.load(&file, &folder.join(name), child);
            }
        }
    }

    fn parse(&mut self, file: &str, path: Segments, tokens: &mut &[Token]) {
        let mut module = Module { file: file.into(), ..Module::default() };
        while let Some(&(first, line)) = tokens.first() {
            let ahead: Vec<_> = tokens.iter().take(7).map(|token| token.0).collect();
            match ahead[..] {
                ["#", "[", "cfg", "(", "test", ")", "]"] => {
                    if let [.., ("mod", _), (name, _), (";", _)] = take_item(tokens) {
                        self.test_modules.insert(joined(&path, name));
                    }
                }
                ["mod", name, "{", ..] => {
                    self.parse(file, joined(&path, name), &mut &take_item(tokens)[3..]);
                }
                ["use", ..] | [_, "::", ..] if is_word(first) => {
                    let is_use = first == "use";
                    *tokens = &tokens[usize::from(is_use)..];
                    for (name, target) in take_tree(tokens, Vec::new()) {
                        module.paths.push((target.clone(), line));
                        module.uses.extend(is_use.then_some((name, target)));
                    }
                }
                _ => *tokens = &tokens[1..],
            }
        }
        self.modules.insert(path, module);
    }

    /// The module that defines what `path` names in the module `at`. For an item of another crate,
    /// that is the module which imports it.
    fn resolve(&self, mut at: Segments, path: &[String]) -> Segments {
        for (index, name) in path.iter().enumerate() {
            let child = joined(&at, name);
            let used = self.modules.get(&at).and_then(|module| module.uses.get(name));
            match (name.as_str(), used) {
                ("crate", _) => at.clear(),
                ("super", _) => drop(at.pop()),
                ("self", _) => {}
                _ if self.modules.contains_key(&child) => at = child,
                (_, Some(target)) if target[0] != *name => {
                    return self.resolve(at, &[target, &path[index + 1..]].concat());
                }
                _ => break,
            }
        }
        at
    }

    /// For each pair of siblings where the first imports from the second, the place of one import.
    fn edges(&self) -> BTreeMap<(Segments, Segments), String> {
        let mut edges = BTreeMap::new();
        for (from, module) in &self.modules {
            for (path, line) in &module.paths {
                let to = self.resolve(from.clone(), path);
                if let Some(fork) = from.iter().zip(&to).position(|(a, b)| a != b) {
                    let siblings = (from[..=fork].to_vec(), to[..=fork].to_vec());
                    let place = || format!("{}:{line}: `{}`", module.file, path.join("::"));
                    edges.entry(siblings).or_insert_with(place);
                }
            }
        }
        edges
    }

    fn against_the_order(&self, layers: &str) -> Vec<String> {
        let layer = |module: &[String]| {
            let [name] = module else { return None };
            layers.split(", ").position(|layer| layer.split(' ').any(|listed| listed == name))
        };
        let mut found = Vec::new();
        for (path, Module { file, .. }) in &self.modules {
            // A module that is written inside lib.rs only gives public paths to other modules' items.
            if path.len() == 1 && layer(path).is_none() && !file.ends_with("lib.rs") {
                found.push(format!("{file}: `{}` is in no layer", path[0]));
            }
        }
        for ((from, to), place) in self.edges() {
            if layer(&from).is_some_and(|own| layer(&to) >= Some(own)) {
                let (from, to) = (&from[0], &to[0]);
                found.push(format!("{place} imports from `{to}`, which is not below `{from}`"));
            }
        }
        found
    }

    /// The shortest cycle through each import that is on one.
    fn cycles(&self) -> Vec<String> {
        let edges = self.edges();
        let mut cycles = BTreeSet::new();
        for first in edges.keys() {
            let (mut routes, mut seen) = (vec![vec![first]], BTreeSet::new());
            while !routes.is_empty() {
                let mut route = routes.remove(0);
                let end = &route[route.len() - 1].1;
                if *end == first.0 {
                    route.sort();
                    cycles.insert(route);
                    break;
                }
                let next = edges.keys().filter(|(from, to)| from == end && seen.insert(to));
                routes.extend(next.map(|edge| [&route[..], &[edge]].concat()));
            }
        }
        let line = |edge: &(Segments, Segments)| {
            format!("\n    {} -> {} at {}", edge.0.join("::"), edge.1.join("::"), edges[edge])
        };
        let lines = |cycle: Vec<_>| cycle.into_iter().map(line).collect::<String>();
        cycles.into_iter().map(|cycle| format!("cycle:{}", lines(cycle))).collect()
    }
}

/// Takes a path or a `use` tree, and returns each path in it with the name that it is given.
fn take_tree(tokens: &mut &[Token], mut path: Segments) -> Vec<(String, Segments)> {
    if eat(tokens, "{") {
        let mut paths = Vec::new();
        while !eat(tokens, "}") {
            paths.extend(take_tree(tokens, path.clone()));
            eat(tokens, ",");
        }
        return paths;
    }
    let Some(&(segment, _)) = tokens.split_off_first() else { return Vec::new() };
    if segment != "self" || path.is_empty() {
        path.push(segment.into());
    }
    if eat(tokens, "::") {
        return take_tree(tokens, path);
    }
    let alias = if eat(tokens, "as") { tokens.split_off_first() } else { None };
    vec![(alias.map_or(path[path.len() - 1].clone(), |alias| alias.0.into()), path)]
}

/// Takes the tokens up to the `;` or `}` that ends an item.
fn take_item<'a, 'b>(tokens: &mut &'a [Token<'b>]) -> &'a [Token<'b>] {
    let mut depth = 0;
    let last = tokens.iter().position(|&(token, _)| {
        depth += i32::from("{[(".contains(token)) - i32::from("}])".contains(token));
        depth <= 0 && (token == ";" || token == "}")
    });
    tokens.split_off(..last.map_or(tokens.len(), |last| last + 1)).unwrap_or_default()
}

fn eat(tokens: &mut &[Token], wanted: &str) -> bool {
    tokens.first().is_some_and(|token| token.0 == wanted) && tokens.split_off_first().is_some()
}

/// Splits Rust into words, `::`, and single characters. A comment or a literal is one token.
fn tokenize(mut source: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut line) = (Vec::new(), 1);
    while let Some(first) = source.chars().next() {
        let through = |from: usize, end: &str| {
            source[from..].find(end).map_or(source.len(), |at| from + at + end.len())
        };
        let word = source.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(source.len());
        let hashes = source[word..].bytes().take_while(|byte| *byte == b'#').count();
        let is_raw = ["r", "br"].contains(&&source[..word]);
        let length = match source.as_bytes() {
            [b'/', b'/', ..] => through(2, "\n"),
            [b'/', b'*', ..] => through(2, "*/"),
            [b':', b':', ..] => 2,
            [b'\'', b'\\', ..] => through(3, "'"),
            [b'\'', _, b'\'', ..] => 3,
            [b'"', rest @ ..] => {
                let mut escaped = false;
                let inside = rest.iter().take_while(|&&byte| {
                    let ends = byte == b'"' && !escaped;
                    escaped = byte == b'\\' && !escaped;
                    !ends
                });
                inside.count() + 2
            }
            _ if is_raw && source[word + hashes..].starts_with('"') => {
                through(word + hashes + 1, &format!("\"{}", "#".repeat(hashes)))
            }
            _ => word.max(first.len_utf8()),
        };
        let token;
        (token, source) = source.split_at(length);
        if !first.is_whitespace() && !token.starts_with("//") && !token.starts_with("/*") {
            tokens.push((token, line));
        }
        line += token.matches('\n').count();
    }
    tokens
}

fn is_word(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_')
}

fn joined(module: &[String], name: &str) -> Segments {
    [module, &[name.to_owned()]].concat()
}

fn entries(folder: &Path) -> BTreeSet<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect()
}
