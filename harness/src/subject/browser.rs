//! The user's browser, for a sign-in. It visits the pages that a subject opens or prints, follows
//! their redirects, and never leaves loopback.

use std::collections::{BTreeMap, HashSet};
use std::ffi::OsString;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs, io};

use reqwest::header::{LINK, LOCATION};
use reqwest::redirect::Policy;
use reqwest::{Client, Response};
use schemars::JsonSchema;
use serde::Deserialize;
use tokio::sync::Notify;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};
use tokio_util::task::AbortOnDropHandle;
use touchstone_fixtures::timing::{Timing, Timings};
use url::{Host, Url};

use crate::history::{Entry, Event, Journal};

/// By which a scenario tells the user's visits from the host's own requests.
const USER_AGENT: &str = "touchstone-browser";
/// The programs through which others open a page. The first is also `$BROWSER`.
const OPENERS: [&str; 5] = ["xdg-open", "open", "sensible-browser", "x-www-browser", "www-browser"];
/// Notes the addresses among its arguments in the file `pages` beside it.
const OPENER: &str = "#!/bin/sh\nprintf '%s\\n' \"$@\" >> \"${0%/*}/pages\"\n";
const POLL_PERIOD: Duration = Duration::from_millis(20);
const MAX_REDIRECTS: usize = 10;
/// No user opens more than this in one run.
const MAX_PAGES: usize = 200;

/// How a subject shows its user the page on which to sign in.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(title = "Sign-in page")]
pub(super) enum SignInPage {
    /// It opens the URL through `$BROWSER`, `xdg-open` or `open`, which the harness provides.
    #[default]
    Opened,
    /// It prints the URL on one line of its log or of its `sign_in` command's output, or puts it
    /// into an error.
    Printed,
}

/// Dropping it ends every visit.
pub(super) struct Browser {
    dead_ends: Arc<Notify>,
    _task: AbortOnDropHandle<()>,
}

#[derive(Clone)]
struct Tab {
    client: Client,
    /// How long a page may take to start listening. Some hosts open the browser first.
    connect_timeout: Duration,
    dead_ends: Arc<Notify>,
}

impl Browser {
    /// Puts the openers into `folder`, and into the subject's environment. They are there for a
    /// subject that prints its page too, so that it opens no real browser.
    pub(super) fn start(
        folder: &Path,
        shown: SignInPage,
        timings: &Timings,
        journal: &Journal,
        env: &mut BTreeMap<OsString, OsString>,
    ) -> io::Result<Self> {
        let opener = folder.join(OPENERS[0]);
        fs::create_dir(folder)?;
        fs::write(&opener, OPENER)?;
        fs::set_permissions(&opener, fs::Permissions::from_mode(0o700))?;
        OPENERS[1..].iter().try_for_each(|name| symlink(&opener, folder.join(name)))?;
        let others = env.get(&OsString::from("PATH")).map(env::split_paths).into_iter().flatten();
        let path = env::join_paths([folder.to_owned()].into_iter().chain(others));
        env.insert("PATH".into(), path.map_err(io::Error::other)?);
        env.insert("BROWSER".into(), opener.into());

        let tab = Tab::new(timings.get(Timing::Recovery))?;
        let dead_ends = Arc::clone(&tab.dead_ends);
        let task = tokio::spawn(browse(tab, shown, folder.join("pages"), journal.clone()));
        Ok(Self { dead_ends, _task: AbortOnDropHandle::new(task) })
    }

    /// Waits for the next page that ends in an error before it has redirected anywhere.
    pub(super) fn dead_end(&self) -> impl Future<Output = ()> {
        self.dead_ends.notified()
    }
}

/// Visits each page once, and all at the same time.
async fn browse(tab: Tab, shown: SignInPage, opened: PathBuf, journal: Journal) {
    let (mut visits, mut visited, mut seen) = (JoinSet::new(), HashSet::new(), 0);
    while visited.len() < MAX_PAGES {
        let pages = match shown {
            SignInPage::Opened => {
                let text = fs::read_to_string(&opened).unwrap_or_default();
                let lines = text.split_inclusive('\n').filter(|line| line.ends_with('\n'));
                Vec::from_iter(lines.filter_map(|line| Url::parse(line).ok()))
            }
            SignInPage::Printed => journal.read(|history| {
                let new = history.iter().skip(std::mem::replace(&mut seen, history.len()));
                new.filter_map(text_for_the_user).flat_map(sign_in_pages).collect()
            }),
        };
        for page in pages.into_iter().filter(|page| visited.insert(page.clone())) {
            visits.spawn(tab.clone().visit(page));
        }
        sleep(POLL_PERIOD).await;
    }
    visits.join_all().await;
}

fn text_for_the_user(entry: &Entry) -> Option<&str> {
    match &entry.event {
        Event::Stderr { line: text }
        | Event::ListFailed { error: text }
        | Event::CallEnded { is_error: true, text, .. } => Some(text),
        _ => None,
    }
}

/// The addresses in `text` that are authorization requests.
fn sign_in_pages(text: &str) -> impl Iterator<Item = Url> {
    let words =
        text.split(|it: char| it.is_whitespace() || it.is_control() || "\"'<>`".contains(it));
    let urls = words.filter_map(|word| {
        Url::parse(word[word.find("http")?..].trim_end_matches(['.', ',', ')', ']'])).ok()
    });
    urls.filter(|url| url.query_pairs().any(|(name, _)| name == "response_type"))
}

impl Tab {
    fn new(connect_timeout: Duration) -> io::Result<Self> {
        #[allow(deprecated, reason = "a test on loopback needs no post-quantum key exchange")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let localhost: [SocketAddr; 2] =
            [(Ipv4Addr::LOCALHOST, 0).into(), (Ipv6Addr::LOCALHOST, 0).into()];
        let builder = Client::builder()
            .user_agent(USER_AGENT)
            .redirect(Policy::none())
            .no_proxy()
            .pool_max_idle_per_host(0)
            .resolve_to_addrs("localhost", &localhost)
            // The fakes' authority lasts for one run, and the browser is not what is being tested.
            .tls_danger_accept_invalid_certs(true);
        let client = builder.build().map_err(io::Error::other)?;
        Ok(Self { client, connect_timeout, dead_ends: Arc::default() })
    }

    /// After a forged response, the fake names the page that gives the true one.
    async fn visit(self, page: Url) {
        if let Some(next) = self.follow(page).await {
            self.follow(next).await;
        }
    }

    /// Follows redirects to their end, and returns the page that one of them named as the next.
    async fn follow(&self, mut url: Url) -> Option<Url> {
        let mut next = None;
        for hop in 0..MAX_REDIRECTS {
            let response = self.get(&url).await;
            let header = |name| response.as_ref()?.headers().get(name)?.to_str().ok();
            let link =
                header(LINK).and_then(|it| it.strip_prefix('<')?.strip_suffix(">; rel=\"next\""));
            next = next.or(link.and_then(|link| url.join(link).ok()));
            let Some(target) = header(LOCATION).and_then(|target| url.join(target).ok()) else {
                if hop == 0 && !response.as_ref().is_some_and(|it| it.status().is_success()) {
                    self.dead_ends.notify_waiters();
                }
                // A host may not go on before its page has been read.
                if let Some(mut page) = response {
                    while let Ok(Some(_)) = page.chunk().await {}
                }
                break;
            };
            url = target;
        }
        next
    }

    async fn get(&self, url: &Url) -> Option<Response> {
        let deadline = Instant::now() + self.connect_timeout;
        while is_on_loopback(url) {
            match self.client.get(url.clone()).send().await {
                Err(error) if error.is_connect() && Instant::now() < deadline => {
                    sleep(2 * POLL_PERIOD).await
                }
                outcome => return outcome.ok(),
            }
        }
        None
    }
}

fn is_on_loopback(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https")
        && match url.host() {
            Some(Host::Domain(name)) => name == "localhost",
            Some(Host::Ipv4(address)) => address.is_loopback(),
            Some(Host::Ipv6(address)) => address.is_loopback(),
            None => false,
        }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_authorization_request_is_picked_out_of_a_line() {
        let page = "http://127.0.0.1:1/authorize?response_type=code&state=a";
        for line in
            ["open PAGE.", "\u{1b}[4mPAGE\u{1b}[0m", "{\"url\":\"PAGE\"}", "url=PAGE (http://x/)"]
        {
            let found =
                Vec::from_iter(sign_in_pages(&line.replace("PAGE", page)).map(String::from));
            assert_eq!(found, [page], "{line}");
        }
    }

    #[test]
    fn a_page_is_on_loopback_by_its_host_alone() {
        for (url, expected) in [
            ("http://localhost:1/", true),
            ("https://[::1]/", true),
            ("http://localhost.invalid/", false),
            ("http://127.0.0.1@host.invalid/", false),
            ("http://192.0.2.1/", false),
            ("ftp://localhost/", false),
        ] {
            assert_eq!(is_on_loopback(&url.parse().unwrap()), expected, "{url}");
        }
    }
}
