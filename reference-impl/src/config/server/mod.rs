//! One entry of `mcp_servers`. [`entry`] finds the entries in the document, and [`ServerConfig`]
//! reads one: its [`guards`] first, then its transport ([`stdio`] or [`http`]) and its timing.

pub(crate) mod entry;
pub(crate) mod guards;
pub(crate) mod http;
pub(crate) mod recovery;
pub(crate) mod server_requests;
pub(crate) mod stdio;

use std::sync::LazyLock;
use std::time::Duration;

use self::guards::Guards;
use self::http::HttpConfig;
use self::recovery::{BreakerConfig, ReconnectConfig};
use self::server_requests::{ElicitationConfig, SamplingConfig};
use self::stdio::{StdioConfig, danger};
use super::ToolFilter;
use super::document::{Field, LineError, Read, Section};
use super::secrets::{self, Redactor};

/// Every key that an entry may have.
pub(crate) static KEYS: LazyLock<Vec<&str>> = LazyLock::new(|| [OTHER_KEYS, TIMING_KEYS].concat());
/// The keys that may be written twice, since neither value can expose anything.
pub(crate) const TIMING_KEYS: &[&str] = &[
    "timeout",
    "connect_timeout",
    "keepalive_interval",
    "idle_timeout_seconds",
    "max_lifetime_seconds",
    "lifecycle",
    "breaker",
    "reconnect",
];
const OTHER_KEYS: &[&str] = &[
    "command",
    "args",
    "env",
    "envFile",
    "env_file",
    "cwd",
    "workdir",
    "enabled",
    "supports_parallel_tool_calls",
    "shared",
    "tools",
    "url",
    "headers",
    "transport",
    "ssl_verify",
    "client_cert",
    "client_key",
    "auth",
    "oauth",
    "sampling",
    "elicitation",
    "protocol",
    "trust",
    "skip_preflight",
    "serverUrl",
    "httpUrl",
    "type",
    "disabled",
];

/// How one MCP server is reached and treated.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ServerConfig {
    /// Its key under `mcp_servers`.
    pub name: String,
    /// From `command` or `url`.
    pub transport: Transport,
    /// `protocol`. With `None`, the handshake finds it out.
    pub era: Option<Era>,
    /// A server that is not enabled is never started.
    pub enabled: bool,
    /// The deadline of a call, counted from when it is made.
    pub timeout: Duration,
    /// The deadline for starting, shaking hands and listing tools, and for each later listing.
    pub connect_timeout: Duration,
    /// How long a connection may be quiet before it is probed.
    pub keepalive_interval: Duration,
    /// A stdio server that has had no call for this long is stopped until the next one.
    pub idle_timeout: Option<Duration>,
    /// A stdio server that has run for this long is stopped between calls, until it is needed.
    pub max_lifetime: Option<Duration>,
    /// `supports_parallel_tool_calls`: whether a batch may run its tools at once.
    pub parallel_calls: bool,
    /// Whether all of a gateway's clients use one connection to it, whatever it may ask them.
    pub shared: bool,
    /// False for `trust: untrusted`. Then a call waits for approval unless its tool is marked
    /// read-only, and a tool's annotations never make a lost call safe to send again.
    pub trusted: bool,
    /// Which of its tools are offered, and which need approval.
    pub tools: ToolFilter,
    /// When calls to it stop being sent.
    pub breaker: BreakerConfig,
    /// How it is tried again when it is down.
    pub reconnect: ReconnectConfig,
    /// The limits on its `sampling/createMessage` requests.
    pub sampling: SamplingConfig,
    /// The limits on its `elicitation/create` requests.
    pub elicitation: ElicitationConfig,
    /// The variables that were filled into the entry, which may be secrets wherever they went.
    pub(crate) variables: Vec<(String, String)>,
}

/// How a server is reached.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Transport {
    /// As a child process, over its stdin and stdout.
    Stdio(StdioConfig),
    /// At a URL, over Streamable HTTP or HTTP+SSE.
    Http(Box<HttpConfig>),
}

/// One of the two families of protocol revisions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Era {
    /// 2024-11-05 to 2025-11-25, which open with `initialize`.
    Legacy,
    /// 2026-07-28, which has no sessions.
    Modern,
}

impl Era {
    pub(crate) fn other(self) -> Self {
        if self == Self::Legacy { Self::Modern } else { Self::Legacy }
    }
}

impl ServerConfig {
    /// An entry with Hermes' defaults.
    pub fn new(name: impl Into<String>, transport: Transport) -> Self {
        Self {
            name: name.into(),
            transport,
            era: None,
            enabled: true,
            timeout: Duration::from_secs(300),
            connect_timeout: Duration::from_secs(60),
            keepalive_interval: Duration::from_secs(180),
            idle_timeout: None,
            max_lifetime: None,
            parallel_calls: false,
            shared: false,
            trusted: true,
            tools: ToolFilter::default(),
            breaker: BreakerConfig::default(),
            reconnect: ReconnectConfig::default(),
            sampling: SamplingConfig::default(),
            elicitation: ElicitationConfig::default(),
            variables: Vec::new(),
        }
    }

    /// What hides this entry's secrets.
    pub(crate) fn redactor(&self) -> Redactor {
        let values = match &self.transport {
            Transport::Stdio(StdioConfig { args, env, .. }) => {
                let before = [""].into_iter().chain(args.iter().map(String::as_str));
                let named =
                    before.zip(args).filter_map(|(before, it)| secrets::in_argument(before, it));
                let named = named.map(|(name, value)| (name.to_owned(), value.to_owned()));
                let inner = args.iter().flat_map(|argument| secrets::within(argument));
                let inner = inner.map(|value| ("secret".to_owned(), value.to_owned()));
                named.chain(inner).chain(env.iter().cloned()).collect()
            }
            Transport::Http(http) => http.sensitive_values(),
        };
        Redactor::new(values.iter().chain(&self.variables))
    }

    /// Whether the entry is switched on. One that is too broken to tell counts as on.
    pub(crate) fn is_enabled(field: &Field<'_>) -> bool {
        let flag = |key| field.peek(key).flag().ok().flatten();
        flag("enabled") != Some(false) && flag("disabled") != Some(true)
    }

    pub(crate) fn read(name: &str, field: &Field<'_>) -> Result<Self, LineError> {
        if name.is_empty() || name.chars().any(char::is_control) {
            return Err(field.error("a server's name must be printable text"));
        }
        if name.starts_with("//") || name.starts_with("/*") {
            return Err(field.error("this is no comment here; in YAML, put `#` before each line"));
        }
        let overlay = stdio::read_env_file(&field.peek("env_file"))?;
        let variables = overlay.as_ref().map_or(field.variables(), |(variables, _)| variables);
        let field = &field.clone().with_variables(variables);
        let entry = field.section()?;
        let Guards { enabled, trusted, tools, sampling, elicitation } =
            Guards::read(field, &entry)?;
        let settings = Self::read_settings(name, field, entry.with_known_keys(&KEYS))?;
        field.warn_of_confusables();
        let variables = field.variables_used();
        Ok(Self { enabled, trusted, tools, sampling, elicitation, variables, ..settings })
    }

    fn read_settings(name: &str, field: &Field<'_>, entry: Section<'_>) -> Result<Self, LineError> {
        let defaults = Self::new(name, read_transport(field, &entry)?);
        let has_process = matches!(defaults.transport, Transport::Stdio(_));
        let eras = [
            ("auto", None),
            ("legacy", Some(Era::Legacy)),
            ("modern", Some(Era::Modern)),
            // Hermes tries `server/discover` first for this and then falls back, as `auto` does here.
            ("stateless", None),
        ];
        let keys = ["idle_timeout_seconds", "max_lifetime_seconds"];
        let lifecycle = entry.get("lifecycle").section()?.with_known_keys(&keys);
        let limit = |key: &str| -> Read<Duration> {
            let limit = entry.get(key).seconds()?.or(lifecycle.get(key).seconds()?);
            Ok(limit.filter(|limit| !limit.is_zero() && has_process))
        };
        let timeout = read_timeout(&entry.get("timeout"))?;
        let connect_timeout = entry.get("connect_timeout").positive_seconds()?;
        let keepalive = entry.get("keepalive_interval").seconds()?.filter(|it| !it.is_zero());
        Ok(Self {
            timeout: timeout.unwrap_or(defaults.timeout),
            connect_timeout: connect_timeout.unwrap_or(defaults.connect_timeout),
            keepalive_interval: keepalive.unwrap_or(defaults.keepalive_interval),
            idle_timeout: limit("idle_timeout_seconds")?,
            max_lifetime: limit("max_lifetime_seconds")?,
            parallel_calls: entry.get("supports_parallel_tool_calls").flag()?.unwrap_or(false),
            shared: entry.get("shared").flag()?.unwrap_or(false),
            breaker: BreakerConfig::read(entry.get("breaker").section()?)?,
            reconnect: ReconnectConfig::read(entry.get("reconnect").section()?)?,
            era: entry.get("protocol").choice(&eras)?.flatten(),
            ..defaults
        })
    }
}

fn read_transport(field: &Field<'_>, entry: &Section<'_>) -> Result<Transport, LineError> {
    let stdio = StdioConfig::read(entry);
    if let Some(why) = stdio.as_ref().ok().and_then(danger::reason) {
        return Err(field.error(format!("refused as dangerous, since {why}")));
    }
    let urls = ["url", "serverUrl", "httpUrl"].map(|key| entry.get(key));
    if let Some(url) = urls.iter().find(|it| it.is_written()).map_or(Ok(None), Field::url)? {
        if entry.get("command").is_written() {
            entry.get("command").warn("this is not used, since the entry has a `url`");
        }
        return Ok(Transport::Http(Box::new(HttpConfig::read(url, entry)?)));
    }
    if entry.get("command").filled_text()?.is_none() {
        return Err(field.error("`command` or `url` is missing"));
    }
    stdio.map(Transport::Stdio)
}

/// Gemini's `timeout` is in milliseconds and Cline's in seconds, so in pasted JSON a large multiple
/// of 1000 is taken for milliseconds.
fn read_timeout(field: &Field<'_>) -> Read<Duration> {
    let is_in_milliseconds = |length: &Duration| {
        field.is_pasted() && length.as_secs() >= 5000 && length.as_secs().is_multiple_of(1000)
    };
    Ok(field.positive_seconds()?.map(|it| if is_in_milliseconds(&it) { it / 1000 } else { it }))
}
