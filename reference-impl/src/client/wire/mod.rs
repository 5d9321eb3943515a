//! One connection to a server: the transports, the handshake, and requests with deadlines and a
//! record of whether each was written.
//!
//! A [`Connector`] opens a [`Connection`], which its owner watches and closes. Callers share the
//! [`Session`] to send a [`Request`], and [`Listing`] fetches the tool list through it. Below the
//! session, `transport` moves the messages, `frames` decodes them, and `incoming` hands each to the
//! caller that `attribution` finds for it in `routes`.

mod attribution;
mod changes;
mod connection;
mod connector;
mod error;
mod frames;
mod handshake;
mod health;
mod http;
mod incoming;
mod input_required;
mod listed_tool;
mod listing;
mod owner;
mod request;
pub(crate) mod request_headers;
mod roots;
mod routes;
mod session;
mod task_state;
mod tasks;
mod transport;
mod turn;

pub(super) use connection::Connection;
pub(crate) use connector::Connector;
pub(super) use error::{DisconnectError, RequestError};
pub(crate) use frames::FrameReader;
pub(crate) use http::{RetryAfter, events_in};
pub(crate) use incoming::Handler;
pub(crate) use listed_tool::ListedTool;
pub(crate) use listing::{Listing, MAX_PAGES};
pub(super) use owner::Owner;
pub(crate) use request::Request;
pub(super) use session::Session;
pub(super) use task_state::redact_task;
pub(super) use turn::Turn;
