//! Patterns as Python's `fnmatchcase` reads them, which is what Hermes uses for tool filters.
//!
//! globset is made for paths. It gives a meaning to `{a,b}`, `**/`, `[^a]` and `[[:alpha:]]`, and
//! its `?` is one byte, so the two hosts would offer different tools.

pub(crate) fn is_pattern(text: &str) -> bool {
    text.contains(['*', '?', '['])
}

/// A pattern that matches `name` alone.
pub(crate) fn escape(name: &str) -> String {
    name.replace('[', "[[]").replace('*', "[*]").replace('?', "[?]")
}

/// A name also matches itself, whatever characters it has.
pub(crate) fn matches(pattern: &str, name: &str) -> bool {
    pattern == name || is_pattern(pattern) && matches_wildcards(pattern, name)
}

fn matches_wildcards(mut pattern: &str, mut name: &str) -> bool {
    // Only the latest `*` ever has to take more, so no pattern needs exponential time.
    let mut last_star = None;
    loop {
        if let Some(rest) = pattern.strip_prefix('*') {
            (pattern, last_star) = (rest, Some((rest, name)));
            continue;
        }
        let Some((character, after)) = split_first(name) else { return pattern.is_empty() };
        if let Some(rest) = match_one(pattern, character) {
            (pattern, name) = (rest, after);
            continue;
        }
        let Some((rest, taken)) = last_star else { return false };
        (pattern, name) = (rest, split_first(taken).map_or("", |(_, after)| after));
        last_star = Some((pattern, name));
    }
}

/// The rest of `pattern`, if its first element matches `character`.
fn match_one(pattern: &str, character: char) -> Option<&str> {
    let (first, rest) = split_first(pattern)?;
    if first == '['
        && let Some((is_negated, members, rest)) = class(rest)
    {
        return (contains(members, character) != is_negated).then_some(rest);
    }
    (first == '?' || first == character).then_some(rest)
}

/// Reads what follows a `[`. One that is never closed stands for itself.
fn class(text: &str) -> Option<(bool, &str, &str)> {
    let body = text.strip_prefix('!').unwrap_or(text);
    let (end, _) = body.char_indices().skip(1).find(|(_, character)| *character == ']')?;
    Some((body.len() < text.len(), &body[..end], &body[end + 1..]))
}

fn contains(mut members: &str, character: char) -> bool {
    while let Some((low, rest)) = split_first(members) {
        let (high, rest) = rest.strip_prefix('-').and_then(split_first).unwrap_or((low, rest));
        if (low..=high).contains(&character) {
            return true;
        }
        members = rest;
    }
    false
}

fn split_first(text: &str) -> Option<(char, &str)> {
    let mut characters = text.chars();
    Some((characters.next()?, characters.as_str()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn patterns_match_as_in_python() {
        for (pattern, matched, unmatched) in [
            ("delete_*", "delete_a/b\n", "Delete_a"),
            ("*_radar_*", "a_radar_radar_", "a_radar"),
            ("a?c", "aéc", "ac"),
            ("v[1-3]", "v2", "v-"),
            ("v[!1-3]", "v4", "v1"),
            ("[^a]*", "apple", "berry"),
            ("[]a-]", "-", "b"),
            ("[z-ab]", "b", "m"),
            ("{a,b}*", "{a,b}c", "ac"),
            ("**/a", "/a", "a"),
            ("a\\*", "a\\b", "a*"),
            ("a[*", "a[b", "ab"),
        ] {
            assert!(matches(pattern, matched) && !matches(pattern, unmatched), "{pattern}");
        }
    }

    proptest! {
        #[test]
        fn an_escaped_name_matches_only_itself(name in "[a*?!\\[\\]]{0,4}", other in "[a*?!\\[\\]]{0,4}") {
            prop_assert_eq!(matches_wildcards(&escape(&name), &other), name == other);
        }
    }
}
