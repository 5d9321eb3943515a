//! An entry on its way into the config, from `add` or `install`. Nothing is changed until it is saved.

use std::error::Error;

use tempfile::TempDir;
use url::{Origin, Url};

use super::report::Report;
use super::selection::Selection;
use super::{connect, describe, login, prompt};
use crate::client::{approvals, oauth};
use crate::commands::UsageError;
use crate::commands::operator::command_line;
use crate::commands::operator::finding::Finding;
use crate::commands::operator::interruption::SignalGuard;
use crate::commands::operator::probe::{Probe, ProbedServer};
use crate::config::{Draft, Entry, Home, ServerConfig, Transport};

pub(super) struct PendingEntry<'a> {
    name: &'a str,
    pub(super) draft: Draft,
    /// The entry that it replaces.
    pub(super) previous: Option<Entry>,
    pub(super) probed: Option<ProbedServer>,
    /// A home for its tokens, if those under its name are another server's.
    tokens: Option<TempDir>,
}

impl<'a> PendingEntry<'a> {
    /// Gets leave to replace an entry, if there is one.
    pub(super) fn new(home: &Home, name: &'a str, is_forced: bool) -> Result<Self, Box<dyn Error>> {
        let draft = Draft::open(home)?;
        let previous = draft.find(name)?;
        if previous.is_some() && !is_forced {
            if !prompt::has_terminal() {
                let message = format!("there is a server '{name}' already; --force replaces it");
                return Err(UsageError(message).into());
            }
            prompt::insist(&format!("There is a server '{name}' already. Replace it?"), false)?;
        }
        Ok(Self { name, draft, previous, probed: None, tokens: None })
    }

    /// As it has been drafted. Its mistakes have no line yet.
    pub(super) fn server(&self) -> Result<ServerConfig, Box<dyn Error>> {
        Ok(self.draft.entry(self.name)?.server.map_err(|error| UsageError(error.message))?)
    }

    /// Signs in if it must. Returns why the server did not answer, if it did not.
    pub(super) async fn test_connection(&mut self) -> Result<Option<Box<Finding>>, Box<dyn Error>> {
        let (server, config) = (self.server()?, self.draft.config()?);
        self.tokens = self.needs_new_tokens()?.then(tempfile::tempdir).transpose()?;
        let home = self.tokens.as_ref().map_or(self.draft.home().clone(), |it| Home::at(it.path()));
        let attempt = async {
            let probe = Probe::new(&server, &config, &home);
            if probe.lacks_tokens() {
                probe.sign_in(&login::browser()).await.transpose()?;
            }
            Ok::<_, String>(connect(&config, &home, &server).await)
        };
        let outcome = SignalGuard::begin().watch(attempt).await??;
        Ok(outcome.map(|probed| self.probed = Some(probed)).err())
    }

    pub(super) async fn save(
        mut self,
        selection: Option<Selection>,
        report: &mut Report,
    ) -> Result<(), Box<dyn Error>> {
        if let Some(selection) = selection {
            selection.apply(&mut self.draft, self.name, self.probed.as_ref())?;
        }
        // This brings the draft up to date, so what follows sees the servers that were added meanwhile.
        let staged = self.draft.stage()?;
        let (name, home, server) = (self.name, self.draft.home(), self.server()?);
        let needs_new_tokens = self.needs_new_tokens()?;
        // The tokens go first, or a running host could send the old ones to the new address.
        if let Some(folder) = &self.tokens {
            oauth::transfer(&Home::at(folder.path()), home, name).await?;
        } else if needs_new_tokens {
            oauth::forget(home, name)?;
        }
        approvals::forget_grants(home, name)?;
        staged.commit()?;

        let state = match &self.probed {
            Some(probed) => format!("with {}", describe::tool_count(probed, &server)),
            None if server.enabled => "unchecked".to_owned(),
            None => format!("disabled until `{}`", command_line("configure", name, &["--enable"])),
        };
        report.line(format!("Saved '{name}' in {}, {state}.", home.config_file().display()));
        let variables = self.draft.assigned();
        if !variables.is_empty() {
            report.line(format!(
                "Saved {} in {}.",
                variables.join(", "),
                home.env_file().display()
            ));
        }
        report.set("saved", true);
        report.set("enabled", server.enabled);
        report.set("variables", variables);
        report.set("tools", self.probed.map(|probed| describe::tools_of(&probed, &server)));
        Ok(())
    }

    /// Hermes' token files do not say whom they are for, so the entries that use them have to.
    fn needs_new_tokens(&self) -> Result<bool, Box<dyn Error>> {
        let (name, home) = (self.name, self.draft.home());
        let (own, mut others): (Vec<_>, Vec<_>) =
            self.draft.entries()?.into_iter().partition(|entry| entry.name == name);
        let Some(origin) = own.first().and_then(oauth_origin) else { return Ok(false) };
        others.retain(|other| oauth::share_files(home, name, &other.name));
        let is_elsewhere = |entry: &&Entry| oauth_origin(entry).is_some_and(|it| it != origin);
        if let Some(other) = others.iter().find(is_elsewhere) {
            let message = format!(
                "'{name}' would share its token files with '{}', which has another address; \
                 choose another name",
                other.name
            );
            return Err(UsageError(message).into());
        }
        Ok(!others.iter().chain(&self.previous).filter_map(oauth_origin).any(|it| it == origin))
    }
}

/// Where the entry's tokens are sent, or would be but for a mistake in it.
fn oauth_origin(entry: &Entry) -> Option<Origin> {
    match entry.server.as_ref().map(|server| &server.transport) {
        Ok(Transport::Http(http)) if http.oauth.is_some() => Some(http.url.origin()),
        Err(_) if entry.written["auth"] == "oauth" => {
            let url = entry.written["url"].as_str().and_then(|url| Url::parse(url).ok());
            Some(url.map_or_else(Origin::new_opaque, |url| url.origin()))
        }
        _ => None,
    }
}
