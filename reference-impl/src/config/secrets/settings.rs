//! Tells which settings and arguments of an entry are secrets.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::names::{is_vague, names_a_secret, names_secrets, words};
use super::{logins, shapes};

const SWITCHES: [&str; 10] = ["true", "false", "none", "null", "yes", "no", "on", "off", "0", "1"];

/// A name, and what joins it to its value, in a script, a query, JSON or a variable's default.
static NAME: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r#"(--[A-Za-z0-9_-]+) +|([A-Za-z0-9_.-]+)(?::-|["']? *= *|["'] *: *|: +)"#).ok()
});

/// Whether a setting is a secret, by its name or because its value looks random.
pub(crate) fn is_secret(name: &str, value: &str) -> bool {
    is_named_secret(name, value) || !is_path(value.trim()) && looks_random(value)
}

/// Whether `value` is a path, and not one of the base64 keys that begin with `/`, as one in 64
/// does.
fn is_path(value: &str) -> bool {
    let is_scrambled = |part: &str| {
        has_mixed_run(part, 8)
            && part.contains(char::is_lowercase)
            && part.chars().skip(1).any(char::is_uppercase)
    };
    let is_base64 = value.chars().all(|it| it.is_ascii_alphanumeric() || "+/=".contains(it))
        && (value.ends_with('=')
            || value.contains('+') && value.contains(char::is_uppercase)
            || value.split('/').any(is_scrambled));
    ["/", "~/", "./", "../"].iter().any(|start| value.starts_with(start)) && !is_base64
}

fn is_named_secret(name: &str, value: &str) -> bool {
    let value = value.trim();
    (names_a_secret(name) || names_secrets(name) && value.parse::<f64>().is_err())
        && !value.is_empty()
        && !SWITCHES.iter().any(|word| value.eq_ignore_ascii_case(word))
}

/// As [`is_named_secret`] in a command line, where `--auth basic` and `--key ./a.pem` are none.
fn is_secret_option(name: &str, value: &str) -> bool {
    let upper = name.to_uppercase();
    let is_method =
        upper.ends_with("AUTH") && value.len() < 8 && value.chars().all(char::is_alphabetic);
    let is_name = name.chars().all(|it| it.is_alphanumeric() || "-_.".contains(it));
    is_name
        && is_named_secret(name, value)
        && !name.starts_with("--no-")
        && !(is_vague(name) && (is_path(value) || is_method))
}

/// The name and the value of a secret with which `argument` ends: `--NAME VALUE`, `NAME=VALUE` or
/// `NAME: VALUE`, the last two also as the value of a flag such as `--env=` or `--header=`.
pub(crate) fn in_argument<'a>(previous: &'a str, argument: &'a str) -> Option<(&'a str, &'a str)> {
    let is_flag = |word: &str| {
        word.starts_with("--")
            || word.starts_with('-') && word[1..].chars().all(|it| it.is_ascii_alphabetic())
    };
    let is_header = |name: &str| {
        name.eq_ignore_ascii_case("authorization")
            || name.get(..2).is_some_and(|start| start.eq_ignore_ascii_case("x-"))
    };
    if (previous.starts_with('-') || is_header(previous))
        && !is_flag(argument)
        && is_secret_option(previous, argument)
    {
        return Some((previous, argument));
    }
    let (flag, value) = match argument.split_once('=') {
        Some((flag, value)) if flag.starts_with('-') && is_secret_option(flag, value) => {
            return Some((flag, value));
        }
        Some(_) if argument.starts_with("-e") => argument.split_at(2),
        Some((flag, value)) if flag.starts_with('-') => (flag, value),
        _ => (previous, argument),
    };
    if let Some((name, value)) = value.split_once('=') {
        let is_variable =
            !name.is_empty() && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
        let is_exported = ["-e", "--env"].contains(&flag) || !name.contains(char::is_lowercase);
        if is_secret_option(name, value) || is_variable && is_exported && is_secret(name, value) {
            return Some((name, value));
        }
    }
    if let Some((name, value)) = value.split_once(':').map(|(name, it)| (name, it.trim_start())) {
        if ["-u", "--user", "--proxy-user"].contains(&flag) && value.parse::<u32>().is_err() {
            return Some(("PASSWORD", value));
        }
        // An image such as `onepassword-token:1.2` has the same form.
        let is_header = flag == "-H" || flag.contains("header") || is_header(name);
        if is_header && (is_secret_option(name, value) || looks_random(value)) {
            return Some((name, value));
        }
    }
    // A flag's name may not tell, as with `-k`. MySQL's `-p` is even joined to the password.
    let joined = value.strip_prefix("-p");
    let (flag, value) = joined.map_or((flag, value), |value| ("-p", value));
    if flag.eq_ignore_ascii_case("-p") && is_password(value, joined.is_some()) {
        return Some(("PASSWORD", value));
    }
    let is_one_run = value.chars().all(char::is_alphanumeric) && has_mixed_run(value, 10);
    (is_token(value) || flag.starts_with('-') && is_one_run)
        .then_some((if flag.starts_with("--") { flag } else { "ARGUMENT" }, value))
}

/// Whether what follows `-p` is no port, package, profile or path, and not the rest of `-port`.
fn is_password(value: &str, is_joined: bool) -> bool {
    let has = |class: fn(char) -> bool| value.contains(class);
    let has_sign = value.chars().skip(1).any(|it| "!#$%&".contains(it));
    let is_word = value.chars().all(|it| it.is_alphanumeric() || "@*".contains(it));
    let is_mixed = is_joined || has(char::is_uppercase) && has(char::is_lowercase);
    value.len() >= 6
        && has(char::is_alphabetic)
        && !(has(char::is_whitespace) || value.contains("${") || value.contains("://"))
        && !is_path(value)
        && (has_sign || is_word && is_mixed && has(char::is_numeric))
}

/// The secrets within a longer text, such as a URL, a connection string, a script or JSON. Each has a
/// word for what it is. They are in order, do not overlap, and hold no reference to a variable.
pub(crate) fn embedded(text: &str) -> Vec<(&str, Range<usize>)> {
    let mut found = Vec::from_iter(logins::find(text).map(|place| ("PASSWORD", place)));
    for named in NAME.iter().flat_map(|pattern| pattern.captures_iter(text)) {
        let (Some(whole), Some(name)) = (named.get(0), named.get(1).or(named.get(2))) else {
            continue;
        };
        let place = value_at(text, whole.end(), whole.as_str().ends_with(":-"));
        if is_secret_option(name.as_str(), &text[place.clone()])
            && !text[place.start..].starts_with('-')
        {
            found.push((name.as_str(), place));
        }
    }
    found.extend(shapes::find(text).into_iter().map(|place| ("TOKEN", place)));
    if let Some(start) = text.find("://") {
        let mut at = start;
        for part in text[start..].split(['/', '?', '&', '=', '#', '@', ':', ' ', '"', '\'']) {
            found.extend(is_token(part).then(|| ("TOKEN", at..at + part.len())));
            at += part.len() + 1;
        }
    }

    let is_reference = |place: &Range<usize>| {
        let value = &text[place.clone()];
        value.contains("${") || value.ends_with('}') && text[..place.start].contains("${")
    };
    found.retain(|(_, place)| !place.is_empty() && !is_reference(place));
    found.sort_by_key(|(_, place)| place.start);
    found.dedup_by(|(_, later), (_, earlier)| {
        let overlaps = later.start < earlier.end;
        earlier.end = if overlaps { earlier.end.max(later.end) } else { earlier.end };
        overlaps
    });
    found
}

/// The value that begins at `start`, without its quotes or its scheme, such as `Bearer`.
fn value_at(text: &str, start: usize, is_default: bool) -> Range<usize> {
    let quote = text[start..].chars().next().filter(|first| ['"', '\''].contains(first));
    let start = start + usize::from(quote.is_some());
    let scheme =
        ["Bearer ", "Basic ", "token "].into_iter().find(|it| text[start..].starts_with(it));
    let start = start + scheme.map_or(0, str::len);
    let is_end = |character: char| match quote {
        Some(quote) => character == quote,
        None if is_default => character == '}',
        None => character.is_whitespace() || "&;,\"'".contains(character),
    };
    start..text[start..].find(is_end).map_or(text.len(), |length| start + length)
}

/// Whether it has a run of eight characters that is neither a word nor a number.
pub(super) fn looks_random(text: &str) -> bool {
    has_mixed_run(text, 8)
}

/// Stricter, for a value with no name to go by: a package such as `context7-mcp` is no token.
fn is_token(text: &str) -> bool {
    let is_uuid = text.split('-').map(str::len).eq([8, 4, 4, 4, 12]);
    text.chars().all(|it| it.is_ascii_alphanumeric() || "_-+=".contains(it))
        && (is_uuid || has_mixed_run(text, 16))
}

fn has_mixed_run(text: &str, length: usize) -> bool {
    words(text).any(|run| {
        run.len() >= length
            && run.contains(|character: char| character.is_ascii_digit())
            && run.contains(char::is_alphabetic)
    })
}
