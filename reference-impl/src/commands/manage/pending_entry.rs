//! A server entry that `add` or `install` is building. The config and the stored tokens change only
//! when it is saved.

use tempfile::TempDir;
use url::{Origin, Url};

use super::report::Report;
use super::selection::Selection;
use super::{connect, describe, login, prompt};
use crate::client::{approvals, oauth};
use crate::commands::operator::command_line;
use crate::commands::operator::finding::Finding;
use crate::commands::operator::interruption::SignalGuard;
use crate::commands::operator::probe::{Probe, ProbedServer};
use crate::commands::{CommandError, CommandResult, UsageError};
use crate::config::{Draft, Entry, Home, ServerConfig, Transport};

pub(super) struct PendingEntry<'a> {
    name: &'a str,
    pub(super) draft: Draft,
    /// The entry that it replaces.
    pub(super) previous: Option<Entry>,
    /// Set once the server has answered.
    pub(super) probed: Option<ProbedServer>,
    /// A temporary home for its OAuth tokens, if those stored under its name belong to another
    /// server.
    tokens: Option<TempDir>,
}

impl<'a> PendingEntry<'a> {
    /// If the name is taken, this needs `is_forced` or the consent of the user.
    pub(super) fn new(home: &Home, name: &'a str, is_forced: bool) -> CommandResult<Self> {
        let draft = Draft::open(home)?;
        let previous = draft.find(name)?;
        if previous.is_some() && !is_forced {
            if !prompt::has_terminal() {
                return Err(UsageError::ServerExists(name.to_owned()).into());
            }
            prompt::confirm(&format!("There is a server '{name}' already. Replace it?"), false)?;
        }
        Ok(Self { name, draft, previous, probed: None, tokens: None })
    }

    /// The entry as drafted so far.
    pub(super) fn server(&self) -> CommandResult<ServerConfig> {
        Ok(self
            .draft
            .entry(self.name)?
            .server
            .map_err(|error| UsageError::InvalidEntry(error.message))?)
    }

    /// Connects to the server, after an OAuth sign-in if it has no tokens. Returns why it failed,
    /// if it did.
    pub(super) async fn test_connection(&mut self) -> CommandResult<Option<Box<Finding>>> {
        let (server, config) = (self.server()?, self.draft.config()?);
        self.tokens = self.needs_new_tokens()?.then(tempfile::tempdir).transpose()?;
        let home = self.tokens.as_ref().map_or(self.draft.home().clone(), |it| Home::at(it.path()));
        let attempt = async {
            let probe = Probe::new(&server, &config, &home);
            if probe.lacks_tokens() {
                probe.sign_in(&login::browser()).await.transpose()?;
            }
            Ok::<_, CommandError>(connect(&config, &home, &server).await)
        };
        let outcome = SignalGuard::begin().watch(attempt).await??;
        Ok(outcome.map(|probed| self.probed = Some(probed)).err())
    }

    pub(super) async fn save(
        mut self,
        selection: Option<Selection>,
        report: &mut Report,
    ) -> CommandResult {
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
        approvals::Store::new(home).forget_grants(name)?;
        staged.commit()?;

        let state = match &self.probed {
            Some(probed) => format!("with {}", describe::tool_count(probed, &server)),
            None if server.enabled => "unchecked".to_owned(),
            None => format!("disabled until `{}`", command_line("configure", name, &["--enable"])),
        };
        report.line(format!("Saved '{name}' in {}, {state}.", home.config_file().display()));
        let variables = self.draft.assigned();
        if !variables.is_empty() {
            let file = home.env_file();
            report.line(format!("Saved {} in {}.", variables.join(", "), file.display()));
        }
        report.set("saved", true);
        report.set("enabled", server.enabled);
        report.set("variables", variables);
        report.set("tools", self.probed.map(|probed| describe::tools_of(&probed, &server)));
        Ok(())
    }

    /// Whether the tokens stored under this name must not be used. Hermes' token files do not
    /// record their server, so this compares the origins of the entries that share them.
    fn needs_new_tokens(&self) -> CommandResult<bool> {
        let (name, home) = (self.name, self.draft.home());
        let (own, mut others): (Vec<_>, Vec<_>) =
            self.draft.entries()?.into_iter().partition(|entry| entry.name == name);
        let Some(origin) = own.first().and_then(oauth_origin) else { return Ok(false) };
        others.retain(|other| oauth::share_files(home, name, &other.name));
        let is_elsewhere = |entry: &&Entry| oauth_origin(entry).is_some_and(|it| it != origin);
        if let Some(other) = others.iter().find(is_elsewhere) {
            return Err(UsageError::SharedTokenFiles(name.to_owned(), other.name.clone()).into());
        }
        Ok(!others.iter().chain(&self.previous).filter_map(oauth_origin).any(|it| it == origin))
    }
}

/// The origin to which the entry's OAuth tokens are sent, or would be if the entry were valid.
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
