//! The fingerprint to which an `allow-always` grant is bound: a digest of everything in a server's
//! entry that decides which account is reached.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs, io};

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::client::secret_file;
use crate::config::{Home, ServerConfig, Transport};

pub(super) struct Fingerprint {
    /// Keyed with a secret file, so that no password can be guessed from the database.
    pub(super) current: String,
    /// What version 0.1.0 may have stored, which covers only the command line or the URL.
    pub(super) legacy: Vec<String>,
}

impl Fingerprint {
    /// Blocks on file reads: a new OAuth sign-in or client certificate changes the account but no
    /// setting.
    pub(super) fn of(home: &Home, server: &ServerConfig, key_file: &Path) -> io::Result<Self> {
        let (address, account) = match &server.transport {
            Transport::Stdio(stdio) => {
                let env = BTreeMap::from_iter(stdio.env.iter().map(|(name, value)| (name, value)));
                let cwd =
                    stdio.cwd.as_ref().map(|_| stdio.resolve("").to_string_lossy().into_owned());
                (json!([stdio.command, stdio.args]).to_string(), json!([env, cwd]))
            }
            Transport::Http(http) => {
                let headers = http.headers.iter().map(|(name, value)| (name.to_lowercase(), value));
                let mut headers = Vec::from_iter(headers);
                headers.sort_by(|one, other| one.0.cmp(&other.0));
                let certificate =
                    http.client_certificate.as_ref().map(|files| fs::read(&files.chain).ok());
                let oauth = http.oauth.as_ref().map_or(Value::Null, |oauth| {
                    json!([
                        oauth.client_id,
                        oauth.client_secret,
                        oauth.client_metadata_url,
                        oauth.scope,
                        crate::client::oauth::sign_in_id(home, &server.name),
                    ])
                });
                (http.url.to_string(), json!([headers, certificate, oauth]))
            }
        };
        let identity = Sha256::digest(json!([address, account]).to_string());
        secret_file::create_if_missing(key_file)?;
        let keyed =
            Sha256::new().chain_update(fs::read(key_file)?).chain_update(identity).finalize();
        let legacy = [Some(address), with_tildes(server)].into_iter().flatten();
        Ok(Self {
            current: hex::encode(keyed),
            legacy: legacy.map(|it| hex::encode(Sha256::digest(it))).collect(),
        })
    }
}

/// The command line as version 0.1.0 had it, which left `~` in an argument as written.
fn with_tildes(server: &ServerConfig) -> Option<String> {
    let (Transport::Stdio(stdio), user) = (&server.transport, env::home_dir()?) else {
        return None;
    };
    let shortened = |argument: &String| match argument.strip_prefix(user.to_str()?)? {
        rest if rest.is_empty() || rest.starts_with('/') => Some(format!("~{rest}")),
        _ => None,
    };
    let args = stdio.args.iter().map(|argument| shortened(argument).unwrap_or(argument.clone()));
    Some(json!([stdio.command, Vec::from_iter(args)]).to_string())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Config;

    #[test]
    fn an_argument_with_a_tilde_still_has_its_legacy_fingerprint() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        fs::write(home.config_file(), "mcpServers: {a: {command: files, args: [~/notes]}}")
            .unwrap();
        let server = &Config::load(&home).unwrap().servers[0];
        let found = Fingerprint::of(&home, server, &folder.path().join("key")).unwrap();
        assert!(found.legacy.contains(&hex::encode(Sha256::digest(r#"["files",["~/notes"]]"#))));
    }
}
