//! The MCP client: a [`Host`] that keeps one supervised connection to each configured server, and
//! publishes their tools in the registry.

pub mod agent;
pub(crate) mod approvals;
pub(crate) mod context;
pub(crate) mod handlers;
pub(crate) mod host;
pub(crate) mod model;
pub(crate) mod net;
pub(crate) mod oauth;
pub(crate) mod process;
pub(crate) mod secret_file;
pub(crate) mod server;
pub(crate) mod server_requests;
pub(crate) mod wire;

pub use self::handlers::Handlers;
pub use self::host::Host;
