//! The server way in: the harness as the client of a subject that is an MCP server.

mod bridge;
mod player;
mod session;

use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex};

use touchstone_fixtures::home::HomeWriter;
use touchstone_fixtures::signal::Signal;

use self::player::Player;
use self::session::Session;
use super::Runner;
use super::trial::{scratch_folder, watch_for_death};
use crate::connect::driver::Driver;
use crate::history::{Entry, Event, Journal};
use crate::scenario::Case;
use crate::scenario::dialogue::Dialogue;
use crate::subject::Scratch;
use crate::subject::process::SubjectProcess;
use crate::types::Role;

impl Runner {
    /// `turn` is held until the subject is up, since starting is what takes the CPU.
    pub(super) async fn converse(
        &self,
        case: &Case,
        dialogue: &Dialogue,
        journal: &Journal,
        turn: impl Sized,
    ) -> io::Result<(Vec<Entry>, Vec<String>)> {
        let scratch = scratch_folder()?;
        let (is_bridge, recorder) = (self.subject.role == Role::Bridge, journal.clone());
        let on_send = move |message| recorder.record(Event::SignalSent { message });
        let signal = is_bridge.then(|| Signal::start(dialogue.signal, on_send)).transpose()?;
        let environment = BTreeMap::from_iter(signal.iter().flat_map(Signal::environment));
        let place = Scratch {
            subject: &self.subject,
            folder: scratch.path(),
            touchstone: &self.touchstone,
            sign_ins: Default::default(),
            revision: case.revision,
            environment: &environment,
            model_url: None,
            endpoint: None,
        };
        let launch = place.prepare(Vec::new(), &[])?;
        let gateway = is_bridge.then(|| HomeWriter::start(&place.hermes_home())).transpose()?;

        let (mut process, stdin, stdout) =
            SubjectProcess::start(&self.touchstone, scratch.path(), launch, journal).await?;
        let driver =
            Driver::transcribing(stdin, stdout, journal.clone(), scratch.path().to_owned());
        let death = watch_for_death(process.exit(), driver.output_closed(), journal);
        let mut player = Player {
            judge: self.judge(case),
            dialogue,
            tool: self.subject.tool.as_ref(),
            journal,
            session: Session::new(&driver, journal, case.revision),
            process: &mut process,
            gateway: gateway.map(|gateway| Arc::new(Mutex::new(gateway))),
        };
        let history = self.supervise(journal, death, player.play(turn)).await;
        drop(player);
        let stderr_tail = process.stderr_tail().await;
        driver.close_input();
        self.dismiss(process).await;
        Ok((history, stderr_tail))
    }
}
