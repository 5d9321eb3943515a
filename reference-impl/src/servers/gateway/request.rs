//! A client's request, split into what the gateway routes by and what it passes on.

use std::sync::{Arc, Mutex};

use rmcp::model::{ErrorCode, ProtocolVersion};
use serde_json::json;
use tokio::sync::mpsc;

use super::client::Client;
use super::exchange::{Exchange, Question, Round};
use super::sink::Sink;
use super::state::Gateway;
use crate::client::server::Caller;
use crate::client::wire;
use crate::json::{self, RawJson};
use crate::registry::Callers;
use crate::rpc::names::*;
use crate::rpc::{Capabilities, Capability, LogLevel, Relayed, RpcError};
use crate::servers::transport::rejection::RequestError;
use crate::servers::transport::requests;

/// A server that matches keys in any case could take one of these, spelt otherwise, for the one
/// that the gateway has routed by.
const ROUTING_KEYS: [&str; 6] = ["name", "uri", "taskid", "arguments", "ref", "_meta"];

/// The params of a request, before it is known whose it is.
#[derive(Default)]
pub(super) struct Params {
    /// The tool, prompt, resource or task that it is about. Empty for other methods.
    pub(super) target: String,
    pub(super) arguments: Option<RawJson>,
    /// The revision that its `_meta` names.
    pub(super) version: Option<String>,
    relayed: Relayed,
    hosts: Callers,
    progress_token: Option<String>,
    capabilities: Option<Capabilities>,
    info: String,
    log_level: Option<LogLevel>,
}

pub(super) struct Request {
    /// As JSON text.
    pub(super) id: Arc<str>,
    pub(super) method: String,
    /// All its params.
    pub(super) raw: RawJson,
    pub(super) target: String,
    pub(super) arguments: Option<RawJson>,
    pub(super) relayed: Relayed,
    pub(super) caller: Caller,
    pub(super) exchange: Arc<Exchange>,
    /// What servers ask of a modern client during this request.
    pub(super) questions: Option<mpsc::UnboundedReceiver<Question>>,
}

impl Params {
    pub(super) fn read(method: &str, raw: &RawJson) -> Result<Self, RequestError> {
        let must_be =
            |key: &str, what: &str| RequestError::Params(format!("`{key}` must be {what}").into());
        if !raw.as_str().starts_with('{') {
            return Err(must_be("params", "an object"));
        }
        let (mut params, mut target, target_key) = (Self::default(), None, target_key(method));
        for (key, value) in json::members(raw.as_str()) {
            match &*json::string(key).unwrap_or_default() {
                name if Some(name) == target_key => target = Some(value),
                "_meta" | "arguments" | "task" | "cursor" | "requestState" if value == "null" => {}
                name @ ("_meta" | "arguments" | "task") if !value.starts_with('{') => {
                    return Err(must_be(name, "an object"));
                }
                "inputResponses" if !is_object_of_objects(value) => {
                    return Err(must_be("inputResponses", "an object of results"));
                }
                "_meta" => params.read_meta(value)?,
                "arguments" => params.arguments = Some(raw.part(value)),
                "task" => params.relayed.task = (method == CALL_TOOL).then(|| raw.part(value)),
                "inputResponses" | "requestState" => {
                    params.relayed.round.extend([",", key, ":", value])
                }
                "cursor" if method.ends_with("/list") => requests::refuse_cursor(Some(value))?,
                name if ROUTING_KEYS.contains(&&*name.to_uppercase().to_lowercase()) => {}
                _ => params.relayed.members.extend([",", key, ":", value]),
            }
        }
        if let Some(key) = if params.is_modern() { modern_target_key(method) } else { target_key } {
            let missing = || RequestError::Params(format!("missing field `{key}`").into());
            let target = json::string(target.ok_or_else(missing)?);
            params.target = target.ok_or_else(|| must_be(key, "a string"))?.into_owned();
        }
        Ok(params)
    }

    /// Keeps back the members that are about one connection, since the host sets its own.
    fn read_meta(&mut self, meta: &str) -> Result<(), RequestError> {
        for (key, value) in json::members(meta) {
            match &*json::string(key).unwrap_or_default() {
                "progressToken" => {
                    self.progress_token = (value != "null").then(|| value.to_owned())
                }
                VERSION => {
                    self.version = Some(json::string(value).unwrap_or(value.into()).into_owned())
                }
                CLIENT_CAPABILITIES => {
                    self.capabilities = value.starts_with('{').then(|| Capabilities::new(value))
                }
                LOG_LEVEL => {
                    let unknown =
                        || RequestError::Params(format!("`{LOG_LEVEL}` is no log level").into());
                    self.log_level = Some(LogLevel::read(value).ok_or_else(unknown)?);
                }
                CLIENT_INFO => value.clone_into(&mut self.info),
                SUBSCRIPTION_ID => {}
                name if name.starts_with("hermes-ref/") => {
                    self.hosts =
                        Callers::from_member(name, value).unwrap_or_default().with(&self.hosts);
                }
                _ => self.relayed.meta.extend([",", key, ":", value]),
            }
        }
        Ok(())
    }

    /// Whether it is not of a revision that has `initialize`, though it may be of no known one.
    pub(super) fn is_modern(&self) -> bool {
        self.version.as_deref().is_some_and(|version| !is_legacy_version(version))
    }

    pub(super) fn takes_questions(&self) -> bool {
        self.capabilities.as_ref().is_some_and(Capabilities::takes_questions)
    }
}

fn is_object_of_objects(value: &str) -> bool {
    value.starts_with('{') && json::members(value).all(|(_, member)| member.starts_with('{'))
}

pub(super) fn is_legacy_version(version: &str) -> bool {
    ProtocolVersion::KNOWN_VERSIONS.iter().any(|it| it.has_initialize() && it.as_str() == version)
}

impl Request {
    /// Finds out what the request's client can do, or refuses a request that does not say.
    pub(super) fn admit(
        gateway: &Gateway,
        (client, sink): (&Arc<Client>, Sink),
        (id, method, raw): (&str, String, RawJson),
        params: Params,
    ) -> Result<Box<Self>, RpcError> {
        let is_modern = params.is_modern();
        let Params {
            target,
            arguments,
            version,
            mut relayed,
            mut hosts,
            progress_token,
            capabilities,
            info,
            log_level,
        } = params;
        let lacks =
            |key| RequestError::Params(format!("`_meta` lacks `{key}`").into()).report(Some(id));
        let capabilities = match version {
            Some(version) if is_modern && version != MODERN => {
                let error = RpcError::new(
                    ErrorCode::UNSUPPORTED_PROTOCOL_VERSION,
                    "Unsupported protocol version",
                );
                return Err(error.with_data(json!({"supported": [MODERN], "requested": version})));
            }
            _ if is_modern => capabilities.ok_or_else(|| lacks(CLIENT_CAPABILITIES))?,
            _ if method == "initialize" => {
                let unfit = requests::limit_tokens(raw.as_str()).err();
                if let Some(cause) =
                    unfit.or_else(|| requests::explain_params(&method, raw.as_str()))
                {
                    return Err(cause.report(Some(id)));
                }
                let declared = Capabilities::new(raw.get("capabilities").unwrap_or("{}"));
                client.state().capabilities.insert(declared).clone()
            }
            _ => match client.state().capabilities.clone() {
                None if method != "ping" => {
                    let reason =
                        format!("it comes before `initialize`, and its `_meta` lacks `{VERSION}`");
                    return Err(RequestError::Params(reason.into()).report(Some(id)));
                }
                capabilities => capabilities.unwrap_or_default(),
            },
        };
        if is_modern || method == "initialize" {
            gateway.host.declare(&capabilities);
        }
        if is_modern {
            relayed.task = None;
            if log_level.is_some() {
                gateway.host.clients().want_logs(LogLevel::Debug);
            }
        } else {
            relayed.round.clear();
        }
        // A bridge takes a host's word for who calls, and so would not have this client confirm.
        if hosts.is_empty() && capabilities.has(Capability::Forms) {
            hosts = Callers::unknown_agent();
        }
        let is_asked_in_result =
            is_modern && matches!(&*method, CALL_TOOL | GET_PROMPT | READ_RESOURCE);
        let (sender, questions) = (is_asked_in_result && capabilities.can_be_asked())
            .then(mpsc::unbounded_channel)
            .unzip();
        let exchange = Arc::new(Exchange {
            client: Arc::clone(client),
            tasks: Arc::clone(&gateway.tasks),
            capabilities,
            is_modern,
            info,
            round: Mutex::new(Round {
                sink: Some(sink),
                progress_token,
                log_level,
                progress: None,
            }),
            questions: sender,
            roots: Default::default(),
        });
        relayed.downstream = Some(Arc::clone(&exchange) as _);
        let caller = Caller { hosts, left: Some(client.left.clone()) };
        Ok(Box::new(Self {
            id: id.into(),
            method,
            raw,
            target,
            arguments,
            relayed,
            caller,
            exchange,
            questions,
        }))
    }

    pub(super) fn is_modern(&self) -> bool {
        self.exchange.is_modern
    }

    /// The same request for a server, about what that calls `target`.
    pub(super) fn upstream(&self, method: &'static str, target: &str) -> wire::Request {
        let mut request = wire::Request::about(method, target);
        (request.relayed, request.arguments) = (self.relayed.clone(), self.arguments.clone());
        request
    }
}
