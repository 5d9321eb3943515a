//! What passes the gateway. Each test plays both the clients and the servers, on pipes in memory.

mod calls;
mod handshake;
mod http;
mod identity;
mod instances;
mod own_lists;
mod questions;
mod resources;
mod rig;
mod subscriptions;
mod tasks;
