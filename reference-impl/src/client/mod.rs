//! The MCP client. A [`Host`] keeps one supervised connection to each configured server, and
//! publishes their tools in the registry.
//!
//! A tool call goes from the registry to `server`, and on through `wire`. Each module here uses
//! only those that come after it:
//!
//! | Module | Job |
//! |---|---|
//! | `agent` | A conversation with a model that calls the host's tools |
//! | `host` | Starts and stops servers as the config changes |
//! | `subscriptions` | Keeps up the subscriptions of the gateway's clients, across connections |
//! | `server` | One server: its task, reconnects, breaker, queue and retries |
//! | `wire` | One connection: handshake, stdio and HTTP transports, requests with deadlines |
//! | `server_requests` | Answers a server's sampling and elicitation requests |
//! | `context` | What all the servers of one host share |
//! | `clients` | What the gateway's clients can do, and the changes that they hear of |
//! | `approvals` | Decisions that the user gives through a bridge |
//! | `oauth`, `model` | Tokens and sign-in; the client of the model's endpoint |
//! | `process` | A stdio server's process, its stderr, and the reaper that ends its descendants |
//! | `handlers`, `net`, `secret_file` | The embedding program's callbacks; HTTP clients; key files |

pub mod agent;
pub(crate) mod approvals;
pub(crate) mod clients;
pub(crate) mod context;
pub(crate) mod handlers;
mod host;
mod model;
pub(crate) mod net;
pub(crate) mod oauth;
pub(crate) mod process;
pub(crate) mod secret_file;
pub(crate) mod server;
mod server_requests;
pub(crate) mod subscriptions;
pub(crate) mod wire;

pub use self::handlers::Handlers;
pub use self::host::Host;
