//! A server on stdio behind an HTTP port. It has one client, so each session gets a process.
//!
//! Requests of the modern era have no session, and share a process unless their ids or progress
//! tokens collide. Giving them other ids would change their bytes. A log message names no request,
//! so two that want logs collide too.

use std::sync::Arc;

use serde_json::Value;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use touchstone_fixtures::standalone::{Forwarded, Standalone, ToServer};
use touchstone_support::lock;

use super::connection::{self, Connection, Pending, Program, Request};
use crate::standalone::say;

/// Many clients never end their sessions. Beyond this many, the idle one used least recently is ended.
const MAX_PROCESSES: usize = 32;

struct Member {
    session: Option<String>,
    orders: UnboundedSender<ToServer>,
    pending: Pending,
}

struct Pool<'a> {
    program: Arc<Program>,
    server: &'a Arc<Standalone>,
    stop: &'a CancellationToken,
    tasks: TaskTracker,
    /// The one used last is at the end.
    members: Vec<Member>,
}

pub(super) async fn run(
    program: Program,
    server: &Arc<Standalone>,
    mut orders: UnboundedReceiver<ToServer>,
    stop: &CancellationToken,
) {
    let mut pool = Pool {
        program: Arc::new(program),
        server,
        stop,
        tasks: TaskTracker::new(),
        members: Vec::new(),
    };
    while let Some(Some(order)) = stop.run_until_cancelled(orders.recv()).await {
        pool.members.retain(|member| !member.orders.is_closed());
        match order {
            ToServer::Message(message) => pool.forward(message),
            ToServer::Closed(exchange) => {
                pool.members.iter().for_each(|it| drop(it.orders.send(ToServer::Closed(exchange))));
            }
            ToServer::SessionEnded(id) => {
                pool.members.retain(|it| it.session.as_ref() != Some(&id))
            }
            ToServer::Eof | ToServer::Sigterm => {}
        }
    }
    pool.tasks.close();
    pool.tasks.wait().await;
}

impl Pool<'_> {
    fn forward(&mut self, message: Box<Forwarded>) {
        let collides = |(id, request): (&Value, &Request)| {
            message.id.as_ref() == Some(id)
                || request.wants_logs && message.wants_logs
                || request.progress_token.is_some()
                    && request.progress_token == message.progress_token
        };
        let fits = |member: &Member| {
            member.session == message.session
                && (member.session.is_some() || !lock(&member.pending).iter().any(collides))
        };
        let member = match self.members.iter().rposition(fits) {
            Some(index) => self.members.remove(index),
            None => self.start(message.session.clone()),
        };
        // Here and not in its task, or a second request could be given the same process meanwhile.
        connection::expect_answer(&member.pending, &message);
        let _ = member.orders.send(ToServer::Message(message));
        self.members.push(member);
        let is_idle = |member: &Member| lock(&member.pending).values().all(|it| it.is_cancelled);
        while self.members.len() > MAX_PROCESSES {
            let older = self.members[..self.members.len() - 1].iter().enumerate();
            let idle = older.filter(|(_, member)| is_idle(member));
            let Some((index, _)) = idle.min_by_key(|(_, member)| member.session.is_some()) else {
                break;
            };
            self.members.remove(index);
        }
    }

    fn start(&self, session: Option<String>) -> Member {
        let ((orders, queue), pending) = (mpsc::unbounded_channel(), Pending::default());
        let member = Member { session: session.clone(), orders, pending: Arc::clone(&pending) };
        let (program, server, stop) =
            (Arc::clone(&self.program), Arc::clone(self.server), self.stop.clone());
        self.tasks.spawn(async move {
            let session = session.as_deref();
            match Connection::start(&program).await {
                Ok(connection) => {
                    connection.run(&server, session, Arc::clone(&pending), queue, &stop).await;
                }
                Err(error) => say(&format!("The server cannot be started: {error}")),
            }
            let unanswered =
                Vec::from_iter(lock(&pending).values().map(|request| request.exchange));
            server.on_server_gone(session, &unanswered);
        });
        member
    }
}
