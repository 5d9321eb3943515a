//! Hides secrets in errors and logs. A tool's successful result is left as it is.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

const MASK: &str = "[REDACTED]";
/// A setting whose name holds one of these is a secret, however plain its value looks.
const SECRET_WORDS: [&str; 8] =
    ["KEY", "TOKEN", "SECRET", "PASS", "AUTH", "CREDENTIAL", "COOKIE", "DSN"];

/// The usual shapes. A group, where there is one, is the label that stays.
const SHAPES: &str = r#"(?x)
      (?-u:\b) (?: gh[pousr]_ | github_pat_ | glpat- | xox[abeprs]- | xapp- | sk- | [sr]k_live_ | hf_ | npm_ | AIza ) [A-Za-z0-9_-]{12,}
    | (?-u:\b) A[KS]IA [A-Z0-9]{16}
    | (?-u:\b) eyJ [A-Za-z0-9_-]{8,} \. [A-Za-z0-9_-]+ \. [A-Za-z0-9_-]*
    | -----BEGIN [A-Z\ ]* PRIVATE\ KEY----- [^-]* (?: -----END [A-Z\ ]* ----- )?
    | ( (?i-u: authorization ) \\?["']? \ * [:=] \ * \\?["']? (?: [A-Za-z]+\ )? ) [A-Za-z0-9._~+/=-]{6,}
    | ( (?-u:\b) (?: Bearer | Basic )\ ) [A-Za-z]* [0-9._~+/=-] [A-Za-z0-9._~+/=-]{6,}
    | ( :// [^/:@\ ]* : ) [^/@\ ]+ (@)
    | ( (?: (?-u:\b) | _ ) (?i-u: (?: api | access | secret | private ) [_-]? key | (?: access | refresh | auth )? token | (?: client )? secret | passw(?: or )? d )
        (?: \\?["'] \ * : \ * \\?["'] | = \\?["']? ) ) [^\ \n"'&,;\\]+
    | ( (?i-u: x-api-key | (?: set- )? cookie ) : \ * ) [^\ \n"'\\]+
"#;

/// Built on first use, since most runs never have an error to show.
static SHAPE: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(SHAPES).ok());

#[derive(Debug, Default)]
pub(crate) struct Redactor {
    /// Longest first, so that no secret is left half hidden by one that it contains.
    values: Vec<String>,
}

impl Redactor {
    /// Hides the values of those `settings`, given as name and value, that may be secret.
    pub(crate) fn new<'a>(settings: impl IntoIterator<Item = &'a (String, String)>) -> Self {
        let secrets = settings.into_iter().filter(|(name, value)| is_secret(name, value));
        // A server may print the token without its scheme, or one line of a key at a time.
        let parts = |value: &'a str| {
            value.split_whitespace().filter(|part| looks_random(part)).chain([value])
        };
        let mut values: Vec<String> = secrets
            .flat_map(|(_, value)| parts(value.trim()))
            .flat_map(|value| [value.to_owned(), value.escape_debug().to_string()])
            .collect();
        values.sort_by(|a, b| b.len().cmp(&a.len()).then(a.cmp(b)));
        values.dedup();
        Self { values }
    }

    pub(crate) fn redact<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let mut text = Cow::Borrowed(text);
        for value in &self.values {
            if text.contains(value) {
                text = text.replace(value, MASK).into();
            }
        }
        let Some(shape) = SHAPE.as_ref().filter(|shape| shape.is_match(&text)) else { return text };
        let hide = |found: &Captures<'_>| {
            let mut kept = found.iter().skip(1).flatten().map(|group| group.as_str());
            format!("{}{MASK}{}", kept.next().unwrap_or_default(), kept.next().unwrap_or_default())
        };
        shape.replace_all(&text, hide).into_owned().into()
    }
}

fn is_secret(name: &str, value: &str) -> bool {
    let (name, value) = (name.to_uppercase(), value.trim());
    let is_switch =
        ["true", "false", "none", "null"].iter().any(|word| value.eq_ignore_ascii_case(word));
    let is_path = value.starts_with(['/', '~'])
        && (name.ends_with("PATH") || name.ends_with("DIR") || name.ends_with("FILE"));
    let is_named_so = SECRET_WORDS.iter().any(|word| name.contains(word)) && value.len() >= 4;
    !is_switch
        && !is_path
        && (is_named_so || (!value.starts_with('/') && value.split_whitespace().any(looks_random)))
}

/// Neither a word nor a number.
fn looks_random(text: &str) -> bool {
    text.len() >= 8
        && text.contains(|c: char| c.is_ascii_digit())
        && text.contains(char::is_alphabetic)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_shapes_are_hidden_whole() {
        let body = "EXAMPLE0example1EXAMPLE";
        for (shape, left) in [
            ("key sk-proj-@ refused", "key # refused"),
            ("sk-ant-api03-@_x-y", "#"),
            ("github_pat_11_@, gho_@ or xoxb-1-2-@", "#, # or #"),
            ("Authorization: Basic @==", "Authorization: Basic #"),
            ("sent Bearer @.", "sent Bearer #"),
            ("postgres://admin:@!&db/main", "postgres://admin:#&db/main"),
            (r#"{"api_key": "@", "user": "ann"}"#, r##"{"api_key": "#", "user": "ann"}"##),
            ("GET /?GITHUB_TOKEN=@;page=2", "GET /?GITHUB_TOKEN=#;page=2"),
            ("X-Api-Key: @", "X-Api-Key: #"),
        ] {
            let (text, left) = (
                shape.replace('@', body).replace('&', "@"),
                left.replace('#', MASK).replace('&', "@"),
            );
            assert_eq!(Redactor::default().redact(&text), left);
        }
    }

    #[test]
    fn ordinary_words_are_left_alone() {
        let settings = [
            ("MODE", "production"),
            ("PORT", "54321"),
            ("USE_AUTH", "true"),
            ("KEY_FILE", "/etc/tls2/a.pem"),
        ];
        let redactor =
            Redactor::new(&settings.map(|(name, value)| (name.to_owned(), value.to_owned())));
        let text = "task-list-of-the-whole-week: disk-full-on-every-volume, monkey=1, max_tokens=5, Basic authentication \
                    failed, token: expired, true in production on https://host:54321/a@b, see /etc/tls2/a.pem";
        assert_eq!(redactor.redact(text), text);
    }

    #[test]
    fn configured_values_are_hidden_in_any_form() {
        let settings = [
            ("DB_PASSWORD", "a\"horse"),
            ("HEADER", "Custom q7w8e9r0t1"),
            ("TENANT", "q7w8e9r0t1-extended"),
        ];
        let redactor =
            Redactor::new(&settings.map(|(name, value)| (name.to_owned(), value.to_owned())));
        assert_eq!(
            redactor.redact(r#"a"horse "a\"horse" q7w8e9r0t1 q7w8e9r0t1-extended"#),
            "# \"#\" # #".replace('#', MASK)
        );
    }
}
