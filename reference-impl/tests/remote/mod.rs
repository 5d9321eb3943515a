//! The host against mock HTTP servers, and its gateway on HTTP.

mod authority;
mod client_key;
mod device_flow;
mod elicitation;
mod gateway;
mod gateway_token;
mod infrastructure;
mod mock;
mod providers;
mod replies;
mod sampling;
pub(crate) mod setup;
mod sign_in;
mod sign_in_checks;
mod token_endpoints;
mod token_files;
