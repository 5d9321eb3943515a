//! What the harness writes to a server, in either era of the protocol.

use std::time::Duration;

use serde_json::{Map, Value, json};
use tokio::time::{Instant, sleep};
use touchstone_fixtures::Revision;
use touchstone_support::text::{clip, clip_bytes};

use crate::connect::driver::Driver;
use crate::history::{Entry, Event, Journal};
use crate::judge::{AnswerError, exchanges};
use crate::scenario::dialogue::Framing;
use crate::types::Role;

const META: &str = "io.modelcontextprotocol/";
/// Long enough for a server to read each piece of a frame by itself.
const PIECE_PAUSE: Duration = Duration::from_millis(15);

pub(super) struct Session<'a> {
    pub(super) driver: &'a Driver,
    journal: &'a Journal,
    revision: Revision,
    last_id: u64,
    capabilities: Value,
}

impl<'a> Session<'a> {
    pub(super) fn new(driver: &'a Driver, journal: &'a Journal, revision: Revision) -> Self {
        Self { driver, journal, revision, last_id: 0, capabilities: Value::Null }
    }

    /// The error says what the server did in place of agreeing.
    pub(super) async fn open(&mut self, limit: Duration) -> Result<(), String> {
        let is_modern = self.revision.is_modern();
        let method = if is_modern { "server/discover" } else { "initialize" };
        let id = self.ask(None, method, json!({}), &Framing::default()).await;
        let result = match self.answer(&id, Role::Server, Instant::now() + limit).await {
            Err(AnswerError::NoReply) => {
                return Err(format!("did not answer `{method}` within {limit:.1?}"));
            }
            Err(lack) => return Err(format!("refuses `{method}`: it {lack}")),
            Ok(result) => result,
        };
        let (agrees, identity) = if is_modern {
            let mut versions = result["supportedVersions"].as_array().into_iter().flatten();
            (
                versions.any(|version| *version == json!(self.revision)),
                &result["_meta"][format!("{META}serverInfo")],
            )
        } else {
            (result["protocolVersion"].is_string(), &result["serverInfo"])
        };
        if !agrees {
            return Err(format!("answers `{method}` with no revision of that era"));
        } else if !is_modern {
            self.notify("notifications/initialized", Map::new(), &Framing::default()).await;
        }
        let about = |key: &str| clip(identity[key].as_str().unwrap_or("?"), 100);
        self.journal.record(Event::Initialized { name: about("name"), version: about("version") });
        self.capabilities = result["capabilities"].clone();
        Ok(())
    }

    /// A request that this server has to answer, and that changes nothing.
    pub(super) fn listing(&self) -> String {
        let declared = ["tools", "prompts", "resources"]
            .into_iter()
            .find(|kind| !self.capabilities[kind].is_null());
        let fallback = if self.revision.is_modern() { "server/discover" } else { "ping" };
        declared.map_or(fallback.to_owned(), |kind| format!("{kind}/list"))
    }

    /// Adds what the revision demands and `params` leaves out. Returns the id of the last copy.
    pub(super) async fn ask(
        &mut self,
        step: Option<usize>,
        method: &str,
        mut params: Value,
        framing: &Framing,
    ) -> Value {
        let shown = clip(&params.to_string(), 1000);
        let client = json!({"name": "touchstone", "version": env!("CARGO_PKG_VERSION")});
        let version = json!(self.revision);
        if method == "initialize" {
            fill(
                &mut params,
                "",
                [("protocolVersion", version), ("capabilities", json!({})), ("clientInfo", client)],
            );
        } else if self.revision.is_modern() {
            fill(&mut params, "", [("_meta", json!({}))]);
            fill(
                &mut params["_meta"],
                META,
                [
                    ("protocolVersion", version),
                    ("clientCapabilities", json!({})),
                    ("clientInfo", client),
                ],
            );
        }
        if let Some(kib) = framing.padding_kib {
            fill(&mut params, "", [("_meta", json!({}))]);
            fill(
                &mut params["_meta"],
                "",
                [("padding", "x".repeat(usize::from(kib.get()) << 10).into())],
            );
        }
        let (mut lines, mut id) = (Vec::new(), Value::Null);
        for _ in 0..framing.copies.map_or(1, u8::from) {
            self.last_id += 1;
            id = framing.id.clone().unwrap_or(self.last_id.into());
            lines.push(
                json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}).to_string(),
            );
            self.journal.record(Event::RequestSent {
                step,
                id: id.clone(),
                method: method.to_owned(),
                params: shown.clone(),
            });
        }
        self.write(lines.join(framing.ending.as_deref().unwrap_or("\n")).into_bytes(), framing)
            .await;
        id
    }

    pub(super) async fn answer(
        &self,
        id: &Value,
        role: Role,
        deadline: Instant,
    ) -> Result<Value, AnswerError> {
        let answer = |history: &[Entry]| {
            let (all, _) = exchanges(history);
            all.iter().rfind(|exchange| exchange.id == id).ok_or(AnswerError::NoReply)?.answer(role)
        };
        self.journal
            .wait_until(deadline, |history| !matches!(answer(history), Err(AnswerError::NoReply)))
            .await;
        self.journal.read(answer)
    }

    pub(super) async fn notify(&self, method: &str, params: Map<String, Value>, framing: &Framing) {
        let mut message = json!({"jsonrpc": "2.0", "method": method});
        if !params.is_empty() {
            message["params"] = params.into();
        }
        self.tell(message.to_string().into_bytes(), framing).await;
    }

    pub(super) async fn tell(&self, line: Vec<u8>, framing: &Framing) {
        self.journal.record(Event::LineWritten { line: clip_bytes(&line, 1000) });
        self.write(line, framing).await;
    }

    async fn write(&self, mut bytes: Vec<u8>, framing: &Framing) {
        bytes.extend(framing.ending.as_deref().unwrap_or("\n").bytes());
        let size = bytes.len().div_ceil(framing.pieces.map_or(1, u8::from).into());
        for (index, piece) in bytes.chunks(size.max(1)).enumerate() {
            if index > 0 {
                sleep(PIECE_PAUSE).await;
            }
            self.driver.write(piece.to_vec());
        }
    }
}

fn fill<const N: usize>(object: &mut Value, prefix: &str, defaults: [(&str, Value); N]) {
    if let Value::Object(fields) = object {
        for (key, value) in defaults {
            fields.entry(format!("{prefix}{key}")).or_insert(value);
        }
    }
}
