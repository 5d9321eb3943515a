//! The Matrix password login that all sends from one home share.
//!
//! A login ends the earlier session of its device, and servers limit logins tightly. So the token
//! is kept in the home, under a lock, and the device is this home's own.

use std::fs::File;
use std::io::{self, Seek};
use std::os::unix::fs::OpenOptionsExt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Api, PlatformSettings, SendError, SendResult};

#[derive(Deserialize, Serialize)]
struct Session {
    homeserver: String,
    user: String,
    device_id: String,
    access_token: String,
}

/// The stored token, or a new one if there is none or it is the `refused` one.
pub(super) async fn token(
    api: &Api,
    homeserver: &str,
    settings: &PlatformSettings,
    refused: Option<&str>,
) -> SendResult<String> {
    let user = settings.get("MATRIX_USER_ID", "extra.user_id")?;
    let password = settings.get("MATRIX_PASSWORD", "extra.password")?;
    let needed = "MATRIX_ACCESS_TOKEN, or MATRIX_USER_ID and MATRIX_PASSWORD,";
    let (user, password) = user.zip(password).ok_or(SendError::Unconfigured(needed.into()))?;
    // In a home that cannot be written to, each send signs in as a new device.
    let path = path(settings);
    let file = tokio::task::spawn_blocking(move || open_locked(path)).await?.ok();
    let stored = file.as_ref().and_then(read);
    let device_id = match stored.filter(|it| it.homeserver == homeserver && it.user == user) {
        Some(stored) if refused != Some(&stored.access_token) => return Ok(stored.access_token),
        Some(stored) => stored.device_id,
        None => format!("HERMES_REF_{:012X}", fastrand::u64(..1 << 48)),
    };
    let login = json!({"type": "m.login.password", "identifier": {"type": "m.id.user", "user": user}, "password": password, "device_id": device_id});
    let reply = api.post(&["_matrix", "client", "v3", "login"], &login).await?;
    let access_token = reply.id("/access_token")?;
    let session = Session { homeserver: homeserver.to_owned(), user, device_id, access_token };
    if let Some(Err(error)) = file.map(|file| write(file, &session)) {
        tracing::warn!("the Matrix session cannot be stored: {error}");
    }
    Ok(session.access_token)
}

pub(super) fn stored_token(settings: &PlatformSettings) -> Option<String> {
    Some(read(&File::open(path(settings)).ok()?)?.access_token)
}

fn path(settings: &PlatformSettings) -> PathBuf {
    settings.home().path().join("mcp-matrix-session.json")
}

fn open_locked(path: PathBuf) -> io::Result<File> {
    let mut options = File::options();
    let file =
        options.read(true).write(true).create(true).truncate(false).mode(0o600).open(path)?;
    file.lock().map(|()| file)
}

/// A damaged file costs only a new login.
fn read(file: &File) -> Option<Session> {
    serde_json::from_reader(io::BufReader::new(file)).ok()
}

fn write(mut file: File, session: &Session) -> io::Result<()> {
    file.set_len(0)?;
    file.rewind()?;
    Ok(serde_json::to_writer(file, session)?)
}
