//! `hermes-ref mcp serve` on a home that the real Hermes wrote. What any bridge should do is in the
//! scenarios; these tests hold what is particular to this one.

mod approvals;
mod events;
mod fixture;
mod grants;
mod own_requests;
mod reads;
mod rewrites;
