//! "Did you mean" suggestions for mistyped names, by edit distance.

/// The candidates that resemble `typed`, best first.
pub fn ranked<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    // Edit distance is quadratic, and no name is this long.
    let typed: String = typed.to_lowercase().chars().take(200).collect();
    let mut scored: Vec<(f64, &str)> = candidates
        .into_iter()
        .map(|candidate| (similarity(&typed, &candidate.to_lowercase()), candidate))
        .filter(|(score, _)| *score >= 0.5)
        .collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().map(|(_, candidate)| candidate).collect()
}

/// The candidate that `typed` most likely stands for.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    ranked(typed, candidates).first().copied()
}

/// A hint that names the nearest candidate, or all of them when none is near.
pub fn hint<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let candidates: Vec<&str> = candidates.into_iter().collect();
    match nearest(typed, candidates.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None if candidates.is_empty() => "there is none to choose from".to_owned(),
        None => format!("choose from: {}", candidates.join(", ")),
    }
}

fn similarity(typed: &str, candidate: &str) -> f64 {
    let edits = strsim::normalized_damerau_levenshtein(typed, candidate);
    if typed.len() >= 3 && candidate.contains(typed) { edits.max(0.75) } else { edits }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typo_or_a_fragment_finds_its_name() {
        let names = ["timeout", "connect_timeout", "command"];
        assert_eq!(nearest("timout", names), Some("timeout"));
        assert_eq!(nearest("Connect", names), Some("connect_timeout"));
    }

    #[test]
    fn with_nothing_near_the_hint_lists_the_choices() {
        assert_eq!(hint("zzz", ["one", "two"]), "choose from: one, two");
    }
}
