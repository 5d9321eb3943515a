//! `touchstone proxy`: a fake's faults in front of a real server.
//!
//! The script engine stands between the two, and says what the server is to be told. This module
//! reaches the server. From HTTP to HTTP requests pass whole (`passthrough`). In every other case
//! messages do, over a `connection`, of which `pool` has one for each HTTP session.

mod connection;
mod fault;
mod passthrough;
mod pool;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use hyper::StatusCode;
use serde_json::json;
use tokio::sync::mpsc;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use touchstone_fixtures::script::ServerScript;
use touchstone_fixtures::shorthand::Many;
use touchstone_fixtures::standalone::{Ending, StandaloneOptions, Upstream};
use touchstone_fixtures::{Revision, json};

use self::connection::{Connection, Program};
pub(crate) use self::fault::Fault;
use crate::connect::era;
use crate::connect::http::{Endpoint, HttpError, Outgoing, Session, advice_on};
use crate::scenario::{REVISIONS, ScriptFile};
use crate::standalone::{Front, Player, rule_in_words, say};
use crate::subject::{AddressTemplate, Redactor};
use crate::types::{InputError, Source};

const PROBE_TIMEOUT: Duration = Duration::from_secs(20);

/// The real server, as the user names it.
pub(crate) enum Target {
    Command(Vec<String>),
    Url(AddressTemplate),
}

enum Server {
    Stdio(Program),
    Http(Endpoint),
}

/// Returns the exit status. Call it inside a runtime.
pub(crate) async fn proxy(
    target: Target,
    faults: &[Fault],
    script: Option<PathBuf>,
    front: Front,
) -> Result<u8, InputError> {
    let mut options = StandaloneOptions::default();
    let rule_names;
    (options.script, rule_names) = script_of(faults, script, &front)?;
    let real = match target {
        Target::Command(command) => Server::Stdio(Program::find(command)?),
        Target::Url(address) => Server::Http(reach(&address).await?),
    };
    let (sender, orders) = mpsc::unbounded_channel();
    options.name = "proxy".to_owned();
    options.upstream = Some(Upstream { sender, is_http: matches!(real, Server::Http(_)) });
    let mut player = Player::start(options, &front, rule_names)?;
    if front.listen.is_none() && front.events.is_none() && !faults.is_empty() {
        say("Add `--events FILE`, or each fault fires again at each launch.");
    }

    let (server, stop) = (Arc::clone(&player.server), CancellationToken::new());
    let forward = async {
        match (real, front.listen) {
            (Server::Http(endpoint), Some(_)) => {
                passthrough::run(endpoint, &server, orders, &stop).await
            }
            (Server::Stdio(program), Some(_)) => pool::run(program, &server, orders, &stop).await,
            (real, None) => {
                let connection = match real {
                    Server::Stdio(program) => Connection::start(&program).await,
                    Server::Http(endpoint) => Ok(Connection::to(endpoint)),
                };
                server.end(match connection {
                    Ok(connection) => {
                        connection.run(&server, None, Arc::default(), orders, &stop).await
                    }
                    Err(error) => {
                        say(&format!("The server cannot be started: {error}"));
                        Ending::Exit(2)
                    }
                });
            }
        }
    };
    let play = async {
        let _stop = stop.clone().drop_guard();
        player.play().await
    };
    let (ending, ()) = tokio::join!(play, forward);
    Ok(player.finish(ending?))
}

/// The rules of the named faults and then those of the file, and what each is called.
fn script_of(
    faults: &[Fault],
    file: Option<PathBuf>,
    front: &Front,
) -> Result<(ServerScript, Vec<String>), InputError> {
    let mut script = ServerScript::default();
    if let Some(path) = file {
        let file = ScriptFile::for_proxy(Source::read(&path)?)?;
        file.revisions_on(front.transport(), None)?;
        script = file.script;
    }
    let names = faults.iter().map(Fault::to_string).chain(script.script.iter().map(rule_in_words));
    let names = Vec::from_iter(names);
    for (index, fault) in faults.iter().enumerate() {
        // Each is armed until it has fired, so that two on the same tool take one call each.
        let armed = format!("fault {index} is armed");
        script.script.insert(index, fault.rule(&armed, front.transport())?);
        script.starts.0.push(armed);
    }
    script.speaks = Many(REVISIONS.to_vec());
    Ok((script, names))
}

/// Makes one harmless request, so that a wrong URL or token is found before any client comes.
async fn reach(address: &AddressTemplate) -> Result<Endpoint, InputError> {
    let endpoint = Endpoint::new(address.resolve(0).map_err(InputError::new)?, true)
        .map_err(InputError::new)?;
    let (session, revision, mut params) =
        (Session::new(endpoint.clone(), false), Revision::V2026_07_28, json!({}));
    let method = era::handshake_method(revision);
    era::complete_params(revision, method, &mut params);
    let request = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
    let probe = async {
        let mut response = session.send(Outgoing::post(request.to_string().into())).await?;
        let (status, body) = (response.status, response.next().await?.unwrap_or_default().raw);
        // An older server may answer so for a method that it lacks.
        let is_mcp = status == StatusCode::NOT_FOUND
            && json::value(&body).is_some_and(|it| it["error"]["code"] == -32601);
        let advice = advice_on(status.as_u16()).filter(|_| !is_mcp);
        Ok::<_, HttpError>(advice.map(|advice| (response.why_unanswered(&body), advice)))
    };
    let running = "a server must be running there, and speak Streamable HTTP";
    let problem = match timeout(PROBE_TIMEOUT, probe).await {
        Ok(Ok(problem)) => problem,
        Ok(Err(error)) => Some((error.to_string(), running)),
        Err(_) => Some((format!("it gave no answer within {PROBE_TIMEOUT:?}"), running)),
    };
    session.end().await;
    let Some((mut why, advice)) = problem else { return Ok(endpoint) };
    Redactor::of_address(address).redact(&mut why);
    Err(InputError::new(format!("the server at {} cannot be used: {why}", address.shown()))
        .with_help(advice))
}
