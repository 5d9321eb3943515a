//! Runs a dialogue: the harness as the client of a subject that is an MCP server or a bridge.

mod bridge;
mod calls;
mod home;
mod http;
mod items;
mod player;
mod session;
mod variations;

use std::future::pending;
use std::io;

use touchstone_fixtures::signal::Signal;

use self::home::BridgeHome;
use self::http::HttpRequests;
use self::player::Player;
use self::session::Session;
use super::Runner;
use super::recording::{Recording, watch_for_death};
use crate::connect::monitor::{MonitoredClient, Replies};
use crate::connect::{self, Launched};
use crate::history::{Event, Journal};
use crate::judge::Judge;
use crate::scenario::dialogue::Dialogue;
use crate::subject::SubjectProcess;
use crate::types::Role;

impl Runner {
    /// `start_permit` is held until the server is up.
    pub(super) async fn record_dialogue(
        &self,
        judge: Judge<'_>,
        dialogue: &Dialogue,
        journal: &Journal,
        start_permit: impl Sized,
    ) -> io::Result<Recording> {
        let mut scratch = self.scratch()?;
        let (is_bridge, recorder) = (self.subject.role == Role::Bridge, journal.clone());
        let on_send = move |message| recorder.record(Event::SignalSent { message });
        let signal = is_bridge.then(|| Signal::start(dialogue.signal, on_send)).transpose()?;
        let home = is_bridge.then(|| BridgeHome::seed(&scratch.hermes_home())).transpose()?;
        scratch.setup.revision = judge.revision;
        scratch.setup.environment = signal.iter().flat_map(Signal::environment).collect();

        let Launched { mut process, transport, session } =
            connect::launch(&mut scratch, journal).await?;
        let server = MonitoredClient::start(transport, judge.revision, Replies::Recorded, journal);
        let http = session.clone().map(|it| HttpRequests::new(it, journal, &server.inbox));
        let exit = process.as_ref().map(SubjectProcess::exit);
        let exit = async {
            let Some(exit) = exit else { return pending().await };
            exit.await
        };
        let death = watch_for_death(exit, server.output_closed.cancelled(), journal);
        let mut player = Player {
            judge,
            dialogue,
            tools: &self.subject.tools,
            journal,
            session: Session::new(&server.client, http, journal).claiming(&dialogue.client),
            process: process.as_mut(),
            home,
        };
        let history = self.supervise(journal, death, player.play(start_permit)).await;
        drop(player);
        let mut stderr_tail = Vec::new();
        if let Some(mut process) = process {
            stderr_tail = process.stderr_tail().await;
            server.client.abort();
            self.shut_down(process).await;
        } else if let Some(session) = session {
            session.end().await;
        }
        Ok(Recording { history, stderr_tail, ..Recording::default() })
    }
}
