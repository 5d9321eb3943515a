//! Finds the secrets in a server entry, to move them to `.env` (people share their `config.yaml`)
//! or to mask them in a report.

use std::convert::Infallible;

use serde_json::Value;
use url::Url;

use crate::config::secrets::{MASK, Redactor, embedded, in_argument, is_secret};
use crate::config::{ConfigError, Draft, HttpConfig};

/// Replaces each secret in `entry` with a reference to a variable.
pub(crate) fn move_out(
    draft: &mut Draft,
    server: &str,
    entry: &mut Value,
) -> Result<(), ConfigError> {
    let mut store = |what: &str, secret: &str| {
        // Hermes drops all but ASCII from a variable whose name ends as a credential's does.
        let what = if secret.is_ascii() { what.to_owned() } else { format!("{what}_VALUE") };
        draft.store_secret(server, &what, secret)
    };
    // Returns `text` with `secret`, which is its end, replaced by a reference.
    let mut hide = |what: &str, text: &str, secret: &str| -> Result<Value, ConfigError> {
        // `.env` cannot hold a reference, so then only parts of the text can go there.
        if secret.contains("${") {
            return replace_embedded(text, &mut store).map(Value::from);
        }
        Ok([&text[..text.len() - secret.len()], &store(what, secret)?].concat().into())
    };
    for section in ["env", "headers"] {
        let values = entry.get_mut(section).and_then(Value::as_object_mut);
        for (name, value) in values.into_iter().flatten() {
            if let Some(text) = value.as_str().filter(|it| is_secret(name, it) || has_secret(it)) {
                *value = hide(name, text, text)?;
            }
        }
    }
    let mut previous = String::new();
    for argument in entry.get_mut("args").and_then(Value::as_array_mut).into_iter().flatten() {
        let text = argument.as_str().unwrap_or_default().to_owned();
        let whole = || has_secret(&text).then_some(("ARGUMENT", text.as_str()));
        if let Some((name, secret)) = in_argument(&previous, &text).or_else(whole) {
            *argument = hide(name, &text, secret)?;
        }
        previous = text;
    }
    if let Some(url) = entry["url"].as_str().filter(|url| url_has_secret(url)) {
        entry["url"] = hide("URL", url, url)?;
    }
    Ok(())
}

/// A command line as it is written, less its secrets.
pub(crate) fn masked_words(words: &[String], redactor: &Redactor) -> Vec<String> {
    let previous = [""].into_iter().chain(words.iter().map(String::as_str));
    let mask = |(previous, word): (&str, &String)| match in_argument(previous, word) {
        Some((_, secret)) if !is_reference(secret) => {
            [&word[..word.len() - secret.len()], MASK].concat()
        }
        _ => masked(word, redactor),
    };
    previous.zip(words).map(mask).collect()
}

/// A URL as it is written, less its login, its query and any other secret.
pub(crate) fn masked_url(url: &str, redactor: &Redactor) -> String {
    let url = masked(url, redactor);
    let end = url.find(['?', '#']).map_or(url.len(), |mark| mark + 1);
    let mask =
        |part| if is_secret("", part) && !part.contains(['.', ':', '$']) { MASK } else { part };
    let address = Vec::from_iter(url[..end].split('/').map(mask)).join("/");
    address + if end < url.len() { MASK } else { "" }
}

fn masked(text: &str, redactor: &Redactor) -> String {
    let Ok(text) = replace_embedded::<Infallible>(text, &mut |_, _| Ok(MASK.to_owned()));
    redactor.redact(&text).into_owned()
}

fn replace_embedded<E>(
    text: &str,
    substitute: &mut impl FnMut(&str, &str) -> Result<String, E>,
) -> Result<String, E> {
    let (mut replaced, mut done) = (String::new(), 0);
    for (what, place) in embedded(text) {
        replaced.extend([&text[done..place.start], &substitute(what, &text[place.clone()])?]);
        done = place.end;
    }
    Ok(replaced + &text[done..])
}

/// Whether `text` is one `${NAME}` with no default, perhaps after `Bearer `.
fn is_reference(text: &str) -> bool {
    let name =
        text.trim_start_matches("Bearer ").strip_prefix("${").and_then(|it| it.strip_suffix('}'));
    name.is_some_and(|name| !name.contains('}') && !name.contains(":-"))
}

fn has_secret(text: &str) -> bool {
    !embedded(text).is_empty()
}

fn url_has_secret(text: &str) -> bool {
    let has_key = |url: Url| {
        HttpConfig::new(url).sensitive_values().iter().any(|(name, it)| is_secret(name, it))
    };
    has_secret(text) || Url::parse(text).is_ok_and(has_key)
}
