//! The cookies of one server, such as those by which its load balancer keeps a session on one machine.

use std::sync::Arc;

use reqwest::cookie::{CookieStore, Jar};
use reqwest::header::HeaderValue;
use url::Url;

/// Clones share the cookies. They are given only to clients of the server's own origin.
#[derive(Clone, Default)]
pub(crate) struct Cookies {
    jar: Arc<Jar>,
    configured: Option<HeaderValue>,
}

impl Cookies {
    /// Sends the entry's `Cookie` header too. Left among the headers, it would shut out the jar.
    pub(super) fn with_configured(&self, configured: Option<HeaderValue>) -> Self {
        Self { jar: Arc::clone(&self.jar), configured }
    }
}

impl CookieStore for Cookies {
    fn set_cookies(&self, headers: &mut dyn Iterator<Item = &HeaderValue>, url: &Url) {
        self.jar.set_cookies(headers, url);
    }

    fn cookies(&self, url: &Url) -> Option<HeaderValue> {
        let (configured, received) = match (&self.configured, self.jar.cookies(url)) {
            (Some(configured), Some(received)) => (configured, received),
            (configured, received) => return received.or_else(|| configured.clone()),
        };
        // As in a browser, a cookie that the server sets replaces one of the same name.
        let is_kept = |pair: &&[u8]| pairs(&received).all(|newer| name(newer) != name(pair));
        let all: Vec<_> = pairs(configured).filter(is_kept).chain(pairs(&received)).collect();
        HeaderValue::from_bytes(&all.join(&b"; "[..])).ok()
    }
}

fn pairs(header: &HeaderValue) -> impl Iterator<Item = &[u8]> {
    let pairs = header.as_bytes().split(|byte| *byte == b';');
    pairs.map(<[u8]>::trim_ascii).filter(|pair| !pair.is_empty())
}

fn name(pair: &[u8]) -> Option<&[u8]> {
    pair.split(|byte| *byte == b'=').next()
}
