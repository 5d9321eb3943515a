//! Parses what follows a `MEDIA:` tag: a path, a failed attempt at one, or prose.

use std::env;
use std::path::{Path, PathBuf};

use url::Url;

use super::{MediaKind, QUOTES};

const MAX_PATH_BYTES: usize = 1024;
const PUNCTUATION: &str = "\"'`,;:.!?)]}*>";

/// The path that follows a tag, and what follows the path.
pub(super) fn after_tag(text: &str) -> Option<(&str, &str)> {
    let trimmed = text.trim_start();
    let is_on_next_line = text[..text.len() - trimmed.len()].contains('\n');
    // A heading may end in "MEDIA:", and the line below it begin with "/start".
    let names_a_file = |path: &str| has_extension(path) || expanded(path).is_file();
    at_start(trimmed).filter(|(path, _)| !is_on_next_line || names_a_file(path))
}

fn at_start(text: &str) -> Option<(&str, &str)> {
    let is_absolute = |path: &str| ["/", "~/", "file:/"].iter().any(|root| path.starts_with(root));
    let enclosed = match text.strip_prefix(QUOTES) {
        Some(quoted) => quoted.split_once(&text[..1]),
        None => text.strip_prefix('<').and_then(|bracketed| bracketed.split_once('>')),
    };
    if enclosed.is_some() {
        return enclosed.filter(|(path, _)| is_absolute(path));
    }
    let line = is_absolute(text).then(|| text.lines().next())??;
    // A bare path may hold spaces, so it ends with the first word that makes it name a file.
    let ends = line.match_indices(char::is_whitespace).map(|(end, _)| end).chain([line.len()]);
    let mut paths = ends.map(|end| line[..end].trim_end_matches(|last| PUNCTUATION.contains(last)));
    let first = paths.next()?;
    let longer = paths.take_while(|path| path.len() <= MAX_PATH_BYTES);
    let path = [first].into_iter().chain(longer).find(|path| expanded(path).is_file());
    Some(text.split_at(path.unwrap_or(first).len()))
}

/// Whether text that gives no usable path still looks like an attempt to name a file.
pub(super) fn looks_like_a_file(text: &str) -> bool {
    let is_mark = |mark: char| mark.is_whitespace() || "\"'`*_<([{".contains(mark);
    let line: String = text.trim_start_matches(is_mark).chars().take(MAX_PATH_BYTES).collect();
    let words = line.lines().next().unwrap_or_default().split_whitespace();
    let mut words = words.map(|word| word.trim_end_matches(|last| PUNCTUATION.contains(last)));
    let Some(first) = words.next() else { return false };
    has_extension(first)
        || first.contains(['/', '\\']) && !text.starts_with(char::is_whitespace)
        || ["./", "../", "~/"].iter().any(|start| first.starts_with(start))
        || words
            .any(|word| MediaKind::of(word, false) != MediaKind::Document || word.ends_with(".pdf"))
}

fn has_extension(path: &str) -> bool {
    Path::new(path).extension().and_then(|extension| extension.to_str()).is_some_and(|extension| {
        extension.len() <= 8 && extension.contains(|letter: char| letter.is_ascii_alphabetic())
    })
}

/// The path with `~/` expanded, or that of a `file:` URL.
pub(super) fn expanded(path: &str) -> PathBuf {
    let of_url = || Url::parse(path).ok()?.to_file_path().ok();
    let in_home = || Some(env::home_dir()?.join(path.strip_prefix("~/")?));
    in_home().or_else(of_url).unwrap_or_else(|| path.into())
}
