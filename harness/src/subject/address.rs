//! Where a server is on Streamable HTTP, and the headers that it needs.
//!
//! Credentials are kept as `${NAME}` until a request is made, so that whatever shows an address can
//! show it whole.

use std::collections::BTreeMap;
use std::{env, io};

use hyper::HeaderMap;
use hyper::header::{HeaderName, HeaderValue};
use url::{Host, Url};

use crate::types::InputError;

/// In a URL, the port that the harness picks.
pub(super) const PORT: &str = "{{ port }}";

/// A URL and headers, as they were written.
#[derive(Clone, Debug)]
pub(crate) struct AddressTemplate {
    pub(super) url: String,
    pub(super) headers: Vec<(HeaderName, String)>,
    /// The values that were written out, by the variables that now stand for them.
    literals: BTreeMap<String, String>,
}

/// The same with everything filled in.
#[derive(Clone)]
pub(crate) struct Address {
    pub(crate) url: Url,
    pub(crate) headers: HeaderMap,
}

/// No message repeats a value, which may be a secret.
#[derive(Debug, thiserror::Error)]
pub(crate) enum AddressError {
    #[error("the URL cannot be read ({0}); write it as in http://localhost:8000/mcp")]
    Url(url::ParseError),
    #[error("the URL must start with http:// or https://")]
    Scheme,
    #[error("the URL holds a user name or a password; give them in an `Authorization` header")]
    UserInfo,
    #[error("a header is written 'NAME: VALUE', with a name of letters, digits and `-`")]
    HeaderName,
    #[error("the value of the header `{0}` holds a line break or another control character")]
    HeaderValue(HeaderName),
    #[error("the variable {0} is not set")]
    Unset(String),
}

/// Whether a word that should be a program, a file or a name was meant for `--url`.
pub(crate) fn refuse_url(word: &str, what: &str, flags: &str) -> Result<(), InputError> {
    if !["http://", "https://"].iter().any(|scheme| word.to_lowercase().starts_with(scheme)) {
        return Ok(());
    }
    Err(InputError::new(format!("a URL stands where {what} is expected"))
        .with_help(format!("for a server that is running, write `{flags} URL`")))
}

impl AddressTemplate {
    pub(crate) fn new(url: &str) -> Result<Self, AddressError> {
        let url = url.trim().replace("{{port}}", PORT);
        let mut template = Self { url, headers: Vec::new(), literals: BTreeMap::new() };
        // One with variables is checked when they are filled in.
        if variables_in(template.url.split('?').next().unwrap_or_default()).next().is_none() {
            parse_url(&template.url.replace(PORT, "1"))?;
        }
        if let Some((base, query)) = template.url.clone().split_once('?') {
            template.url = format!("{base}?{}", template.conceal("URL_QUERY", query));
        }
        Ok(template)
    }

    /// From `--url` and `--header`.
    pub(crate) fn from_flags(url: &str, headers: &[String]) -> Result<Self, InputError> {
        let mut template =
            Self::new(url).map_err(|error| InputError::new(format!("--url: {error}")))?;
        for header in headers {
            let (name, value) = header.split_once(':').unwrap_or_default();
            let added = template.add_header(name, value);
            added.map_err(|error| InputError::new(format!("--header: {error}")))?;
        }
        Ok(template)
    }

    pub(super) fn add_header(&mut self, name: &str, value: &str) -> Result<(), AddressError> {
        let name: HeaderName = name.trim().parse().map_err(|_| AddressError::HeaderName)?;
        HeaderValue::from_str(value.trim()).map_err(|_| AddressError::HeaderValue(name.clone()))?;
        let variable = name.as_str().to_uppercase().replace(|it: char| !it.is_alphanumeric(), "_");
        let value = self.conceal(&variable, value.trim());
        self.headers.push((name, value));
        Ok(())
    }

    /// In a list such as a query or a cookie, the items without a variable may be secrets too.
    fn conceal(&mut self, variable: &str, text: &str) -> String {
        let has_variable = |text: &str| text.contains(PORT) || variables_in(text).next().is_some();
        let items = if has_variable(text) {
            text.split_inclusive(['&', ';']).collect()
        } else {
            vec![text]
        };
        let conceal = |item: &str| {
            if item.trim().is_empty() || has_variable(item) {
                return item.to_owned();
            }
            let mut variable = variable.to_owned();
            while self.literals.contains_key(&variable) {
                variable.push('_');
            }
            self.literals.insert(variable.clone(), item.to_owned());
            format!("${{{variable}}}")
        };
        items.into_iter().map(conceal).collect()
    }

    /// The `--header` flags that give these headers again.
    pub(crate) fn header_flags(&self) -> impl Iterator<Item = String> {
        self.headers
            .iter()
            .flat_map(|(name, value)| ["--header".to_owned(), format!("{name}: {value}")])
    }

    /// The URL, with no secret in it.
    pub(crate) fn shown(&self) -> &str {
        &self.url
    }

    /// Each variable that has a value, with that value.
    pub(super) fn secrets(&self) -> impl Iterator<Item = (&str, String)> {
        let texts = self.headers.iter().map(|(_, value)| value).chain([&self.url]);
        texts
            .flat_map(|text| variables_in(text))
            .filter_map(|name| Some((name, self.value_of(name)?)))
    }

    pub(crate) fn resolve(&self, port: u16) -> Result<Address, AddressError> {
        let fill = |text: &str| {
            variables_in(text).try_fold(text.replace(PORT, &port.to_string()), |text, name| {
                let value =
                    self.value_of(name).ok_or_else(|| AddressError::Unset(name.to_owned()))?;
                Ok::<_, AddressError>(text.replace(&format!("${{{name}}}"), value.trim()))
            })
        };
        let mut headers = HeaderMap::new();
        for (name, value) in &self.headers {
            let value = HeaderValue::from_str(&fill(value)?);
            headers.append(name, value.map_err(|_| AddressError::HeaderValue(name.clone()))?);
        }
        Ok(Address { url: parse_url(&fill(&self.url)?)?, headers })
    }

    fn value_of(&self, variable: &str) -> Option<String> {
        let from_environment = || env::var(variable).ok().filter(|value| !value.is_empty());
        self.literals.get(variable).cloned().or_else(from_environment)
    }
}

impl Address {
    pub(crate) fn is_loopback(&self) -> bool {
        match self.url.host() {
            Some(Host::Domain(name)) => name == "localhost",
            Some(Host::Ipv4(address)) => address.is_loopback() || address.is_unspecified(),
            Some(Host::Ipv6(address)) => address.is_loopback(),
            None => false,
        }
    }
}

impl From<AddressError> for io::Error {
    fn from(error: AddressError) -> Self {
        Self::other(error)
    }
}

fn parse_url(text: &str) -> Result<Url, AddressError> {
    let url = Url::parse(text).map_err(AddressError::Url)?;
    if !["http", "https"].contains(&url.scheme()) {
        Err(AddressError::Scheme)
    } else if !url.username().is_empty() || url.password().is_some() {
        Err(AddressError::UserInfo)
    } else {
        Ok(url)
    }
}

fn variables_in(text: &str) -> impl Iterator<Item = &str> {
    let names = text.split("${").skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    names
        .filter(|name| !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || it == '_'))
}
