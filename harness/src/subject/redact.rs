//! Makes a judged run fit to be shown and kept: no secret of the user's, and no text of megabytes.

use std::env;

use touchstone_support::text::clip;

use super::{AddressTemplate, Subject};

const MAX_TEXT_CHARS: usize = 4000;
/// A shorter value, such as `1` or `debug`, is no secret and would match by chance.
const MIN_SECRET_BYTES: usize = 6;

/// Replaces the values of a subject's `pass_env`, headers and query with their names.
pub(crate) struct Redactor(Vec<(String, String)>);

impl Redactor {
    pub(crate) fn of(subject: &Subject) -> Self {
        let passed =
            subject.passed_variables().filter_map(|name| Some((name, env::var(name).ok()?)));
        Self::new(passed.chain(subject.address.iter().flat_map(secrets_in)))
    }

    pub(crate) fn of_address(address: &AddressTemplate) -> Self {
        Self::new(secrets_in(address))
    }

    fn new<'a>(variables: impl Iterator<Item = (&'a str, String)>) -> Self {
        let secrets = variables.filter(|(_, value)| value.len() >= MIN_SECRET_BYTES);
        let mut secrets = Vec::from_iter(secrets.map(|(name, it)| (it, format!("${{{name}}}"))));
        // One value may hold another.
        secrets.sort_by_key(|(value, _)| std::cmp::Reverse(value.len()));
        Self(secrets)
    }

    pub(crate) fn redact(&self, text: &mut String) {
        for (value, name) in &self.0 {
            *text = text.replace(value, name);
            // A text that was cut for display may end in the start of a value.
            let without_start = |part: &str| {
                let mut starts =
                    (MIN_SECRET_BYTES..value.len()).rev().filter_map(|it| value.get(..it));
                let before = starts.find_map(|it| part.strip_suffix('…')?.strip_suffix(it));
                before.map_or_else(|| part.to_owned(), |before| format!("{before}{name}…"))
            };
            *text = text.split_inclusive('…').map(without_start).collect();
        }
        if text.len() > MAX_TEXT_CHARS {
            *text = clip(text, MAX_TEXT_CHARS);
        }
    }
}

/// A server may quote a token without its `Bearer`, or one value of a query, decoded.
fn secrets_in(address: &AddressTemplate) -> impl Iterator<Item = (&str, String)> {
    address.secrets().flat_map(|(name, value)| {
        let items = value.split(['&', ';']).map(|it| it.trim().trim_end_matches('='));
        let parts = items.filter_map(|item| item.rsplit([' ', '=']).next());
        let decoded = url::form_urlencoded::parse(value.as_bytes()).map(|(_, it)| it.into_owned());
        Vec::from_iter(
            parts.chain([&*value]).map(str::to_owned).chain(decoded).map(|it| (name, it)),
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_hidden_also_where_a_cut_went_through_it() {
        let variables = [("KEY", "hunter2-hunter3"), ("DEBUG", "1")];
        let redactor = Redactor::new(variables.into_iter().map(|(name, it)| (name, it.to_owned())));
        let mut text = "1 hunter2-hunter3, hunter2-h…; and hunter2".to_owned();
        redactor.redact(&mut text);
        assert_eq!(text, "1 ${KEY}, ${KEY}…; and hunter2");
    }
}
