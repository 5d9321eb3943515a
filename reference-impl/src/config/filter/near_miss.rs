//! Guesses which tools an `exclude` entry was meant for, when it matches none as it is written.
//!
//! A wrong guess only hides a tool, and is reported. Not guessing would expose a tool that the user
//! meant to hide.

use super::glob;
use crate::config::naming::Naming;

/// Shorter names differ by one letter too often for that to be a typo.
const MIN_TYPO_LENGTH: usize = 4;

/// A name or a pattern, in the forms that are compared.
pub(super) struct Spelling {
    lowercase: String,
    /// Lowercase words joined by `_`, so that `deleteRepo` and `delete-repo` are alike.
    words: String,
    letters: Vec<char>,
}

impl Spelling {
    pub(super) fn of(name: &str) -> Self {
        let (mut words, mut previous) = (String::new(), ' ');
        for character in name.chars() {
            let is_kept = character.is_alphanumeric() || "*?".contains(character);
            if (!is_kept || character.is_uppercase() && previous.is_lowercase())
                && !words.ends_with('_')
            {
                words.push('_');
            }
            words.extend(character.to_lowercase().filter(|_| is_kept));
            previous = character;
        }
        let letters = words.chars().filter(|character| *character != '_').collect();
        Self { lowercase: name.to_lowercase(), words: words.trim_matches('_').to_owned(), letters }
    }

    pub(super) fn may_mean(&self, tool: &Self) -> bool {
        let may_be_typo = self.letters.len() >= MIN_TYPO_LENGTH && !self.letters.contains(&'*');
        !self.letters.is_empty()
            && (glob::matches(&self.lowercase, &tool.lowercase)
                || glob::matches(&self.words, &tool.words)
                || self.letters == tool.letters
                || may_be_typo && is_typo(&self.letters, &tool.letters))
    }
}

/// Each name or pattern that `entry`, in the filter of `server`, may stand for.
pub(super) fn readings(entry: &str, server: &str) -> Vec<Spelling> {
    // `.*` is a regular expression's wildcard.
    let visible = entry.replace(is_invisible, "").replace(".*", "*");
    // A letter of another script among Latin ones may look like any of them.
    let is_latin = visible.contains(|character: char| character.is_ascii_alphabetic());
    let unmasked =
        visible.replace(|it: char| is_latin && it.is_alphabetic() && !it.is_ascii(), "?");
    let is_separator = |character: char| character.is_whitespace() || ",;|，、".contains(character);
    let mut names = vec![visible];
    for text in with_braces_expanded(&unmasked) {
        for name in text.split(is_separator).map(|name| name.trim_matches(['"', '\''])) {
            names.push(name.to_owned());
            names.extend(without_prefix(name, server));
        }
    }
    names.iter().map(|name| Spelling::of(name)).collect()
}

fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// `delete_{a,b}` as a shell reads it.
fn with_braces_expanded(text: &str) -> Vec<String> {
    let parts = text.split_once('{').and_then(|(start, rest)| Some((start, rest.split_once('}')?)));
    match parts {
        Some((start, (choices, end))) => {
            choices.split(',').map(|choice| [start, choice.trim(), end].concat()).collect()
        }
        None => vec![text.to_owned()],
    }
}

/// The tool's own name, if `name` is how a model or another host would know it.
fn without_prefix(name: &str, server: &str) -> Option<String> {
    let [current, legacy] = [Naming::Current, Naming::Legacy].map(|naming| naming.prefix(server));
    if current.strip_suffix("__") == Some(name) {
        return Some("*".to_owned());
    }
    let qualified = ["__", ".", "/", ":"].map(|separator| format!("{server}{separator}"));
    let after = |prefix: &String| {
        let (start, rest) = name.split_at_checked(prefix.len())?;
        start.eq_ignore_ascii_case(prefix).then_some(rest)
    };
    // The server may have been renamed since, or its name shortened.
    let after_any_server = || Some(name.split_once("mcp__")?.1.split_once("__")?.1);
    let tool =
        [current, legacy].iter().chain(&qualified).find_map(after).or_else(after_any_server)?;
    let is_hash = |end: &str| end.len() == 8 && end.chars().all(|it| it.is_ascii_hexdigit());
    Some(match tool.rsplit_once('_') {
        // A name that has a hash may have been cut short.
        Some((start, end)) if is_hash(end) => format!("{start}*"),
        _ => tool.to_owned(),
    })
}

/// Whether `key` is `word`, but for its case, its separators or one typo.
pub(crate) fn resembles(key: &str, word: &str) -> bool {
    is_typo(&Spelling::of(key).letters, &Spelling::of(word).letters)
}

/// Whether one character is added, dropped or changed, or two are swapped.
fn is_typo(mut one: &[char], mut other: &[char]) -> bool {
    while let ([a, rest @ ..], [b, others @ ..]) = (one, other)
        && a == b
    {
        (one, other) = (rest, others);
    }
    while let ([rest @ .., a], [others @ .., b]) = (one, other)
        && a == b
    {
        (one, other) = (rest, others);
    }
    match (one, other) {
        ([a, b], [c, d]) => a == d && b == c,
        _ => one.len() <= 1 && other.len() <= 1,
    }
}
