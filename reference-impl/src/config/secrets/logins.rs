//! Finds the passwords in URLs and connection strings, which people seldom percent-encode.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

/// The scheme, the user and the password. A user's name may be a mail address.
static URL: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r#"([A-Za-z0-9+]*)://((?:\$\{[^}]*\}|\$[^{/: ]|[^/: $"?\[])*)\$?:([^ ]+)@"#).ok()
});
/// A key in place of a URL's user, and the password in Go's and Oracle's connection strings.
static OTHER: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let key_as_user = r#"https?://([^/:@ ?#]+)@[^/@ ?#",]*(?:[/ ?#",]|$)"#;
    let others = r"[A-Za-z0-9_]:([^ ]+)@(?:tcp|unix)\(|oracle:[a-z]+:[^/ ]+/([^ ]+)@";
    Regex::new(&format!("{key_as_user}|{others}")).ok()
});
/// Their paths have an `@` before a scope, a revision or a digest.
const PATH_SCHEMES: [&str; 7] = ["http", "ws", "git", "ssh", "docker", "oci", "file"];

/// Where the passwords are in `text`. The ranges can overlap.
pub(super) fn find(text: &str) -> impl Iterator<Item = Range<usize>> {
    let urls = URL.iter().flat_map(|pattern| pattern.captures_iter(text)).filter_map(|found| {
        let password = found.get(3)?;
        (!is_address(&found[1], &found[2], password.as_str())).then(|| password.range())
    });
    let others = OTHER.iter().flat_map(|pattern| pattern.captures_iter(text));
    urls.chain(others.filter_map(|found| Some(found.iter().skip(1).flatten().next()?.range())))
}

/// Whether what looks like a login is a host and its port, with an `@` in the path or the query.
fn is_address(scheme: &str, user: &str, password: &str) -> bool {
    let start = password.split('@').next().unwrap_or_default();
    let has_port = start.split_once(['/', '?']).is_some_and(|(it, _)| it.parse::<u16>().is_ok());
    let has_query = start.split_once(['?', ';']).is_some_and(|(_, query)| query.contains('='));
    let has_paths = PATH_SCHEMES.iter().any(|it| scheme.to_lowercase().starts_with(it));
    has_port && (has_paths || has_query) || user.starts_with("git@") && start.contains('/')
}
