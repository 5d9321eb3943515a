//! Finds secrets that are not known beforehand, by their usual shapes.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::encoded::hex;

/// The groups are what stays: a label before the secret, and what ends it. `LABEL` stands for
/// [`LABELS`], and `START` for the start of a word, which may follow an escaped line break.
const SHAPES: &str = r#"(?x)
      START (?: gh[pousr]_ | github_pat_ | glpat- | xox[abeprs]- | xapp- | sk- | [sr]k_live_ | [sr]k_test_ | hf_ | npm_ | AIza ) [A-Za-z0-9_-]{12,}
    | START A[KS]IA [A-Z0-9]{16}
    | START eyJ [A-Za-z0-9_-]{8,} \. [A-Za-z0-9_-]+ \. [A-Za-z0-9_-]*
    | [0-9]{6,12} : A [A-Za-z0-9_-]{32,}
    | START (?: SG \. [A-Za-z0-9_-]{22} | [MNO] [A-Za-z0-9_-]{23,27} \. [A-Za-z0-9_-]{6} ) \. [A-Za-z0-9_-]{27,}
    | -----BEGIN [A-Z\ ]* PRIVATE\ KEY----- [^-]* (?: -----END [A-Z\ ]* ----- )?
    | ( (?i-u: authorization ) \\?["']? \ * [:=] [\ +]* \\?["']? (?i-u: bearer | basic | token | bot ) [\ +] ) (?: [A-Za-z0-9._~+/=-] | \\/ )+
    | ( (?-u:\b) (?: Bearer | Basic ) [\ +] ) (?: [A-Za-z0-9._~+/=-]{20,} | [A-Za-z]* [0-9+/=] [A-Za-z0-9._~+/=-]{6,} )
    | ( DATABASE [a-z0-9+]* : \\?/ \\?/ [^/:\ \n"'?\[]* : ) [^\ \n"'?;@]* / [^\ \n"'?;@]* (@)
    | ( : \\?/ \\?/ [^/:\ \n"?]* : ) [^/\ \n"']+ (@)
    | ( LABEL \\?["']? \ * [:=] \ * \\?["'] ) [^"'\n\\]+
    | ( LABEL = ) [^\ \n"'&,;\\]+
    | ( LABEL \ * [:=] \ * ) [^\ \n"'&,;\\]* [0-9] [^\ \n"'&,;\\]*
    | ( (?i-u: cookie ) : \ * ) [^\ \n=]+ = [^\n"'\\]*
"#;
const LABELS: &str = r"(?i-u: (?: api | access | account | secret | private ) [_-]? key | token | secret | passw (?: or )? d | _pat | [_;] pwd )";
/// In these URLs an `@` after a `/` ends a password, and is no part of a path.
const DATABASE: &str =
    "(?: postgres | mysql | mariadb | mssql | mongodb | redis | amqp | smtp | imap )";
const START: &str = r"(?: (?-u:\b) | ( \\[nrt] ) )";

/// Built on first use, since most runs never have an error to show.
static SHAPE: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let pattern = SHAPES.replace("LABEL", LABELS).replace("START", START);
    Regex::new(&pattern.replace("DATABASE", DATABASE)).ok()
});

/// The places of the secrets in `text`, which may be percent-encoded. They can overlap.
pub(super) fn find(text: &str) -> Vec<Range<usize>> {
    let mut found = find_plain(text);
    let (decoded, escapes) = decode_ascii_escapes(text);
    if !escapes.is_empty() {
        let original = |at: usize| at + 2 * escapes.partition_point(|escape| *escape < at);
        found.extend(find_plain(&decoded).iter().map(|it| original(it.start)..original(it.end)));
    }
    found
}

fn find_plain(text: &str) -> Vec<Range<usize>> {
    let secret = |found: regex::Captures<'_>| {
        let mut groups = found.iter().flatten();
        let whole = groups.next()?;
        let start = groups.next().map_or(whole.start(), |label| label.end());
        Some(start..groups.next().map_or(whole.end(), |ending| ending.start()))
    };
    SHAPE.iter().flat_map(|shape| shape.captures_iter(text)).filter_map(secret).collect()
}

/// `text` with its percent-escapes of ASCII decoded, and where those characters are in the result.
/// A library decoder does not give the positions, which are needed to map a match back to `text`.
fn decode_ascii_escapes(text: &str) -> (String, Vec<usize>) {
    let (mut decoded, mut escapes, mut copied) = (String::new(), Vec::new(), 0);
    for at in memchr::memchr_iter(b'%', text.as_bytes()) {
        let character = hex(text.as_bytes(), at + 1..at + 3).and_then(char::from_u32);
        if let Some(character) = character.filter(char::is_ascii) {
            decoded.push_str(&text[copied..at]);
            escapes.push(decoded.len());
            decoded.push(character);
            copied = at + 3;
        }
    }
    if !escapes.is_empty() {
        decoded.push_str(&text[copied..]);
    }
    (decoded, escapes)
}
