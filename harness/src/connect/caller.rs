//! The ways into a host, behind one face.

use std::path::Path;
use std::time::Duration;

use serde_json::Value;
use touchstone_fixtures::timing::{Timing, Timings};

use super::agent::Agent;
use super::driver::Driver;
use super::{names, reading};
use crate::history::{Event, Journal, OfferedTool};
use crate::scenario::HostScenario;
use crate::subject::ServerEntries;
use crate::subject::reference::{Library, NO_FOLDER};

/// No method has a deadline. The player sets those.
pub(crate) enum Caller {
    Driver(Driver),
    Model(Agent),
    Library(Library, Journal),
}

impl Caller {
    /// What [`Self::greet`] waits for the host to do.
    pub(crate) fn first_duty(&self) -> &'static str {
        match self {
            Self::Driver(_) => "answer `initialize`",
            Self::Library(..) => "start",
            Self::Model(_) => "send its tools to its model",
        }
    }

    pub(crate) async fn greet(&self) -> Result<(), String> {
        match self {
            Self::Driver(driver) => driver.handshake().await?,
            Self::Model(agent) => agent.await_turn().await,
            Self::Library(..) => {}
        }
        Ok(())
    }

    /// What [`Self::list`] waits for the host to do.
    pub(crate) fn listing_duty(&self) -> &'static str {
        match self {
            Self::Driver(_) | Self::Library(..) => "answer `tools/list`",
            Self::Model(_) => "come back to its model",
        }
    }

    pub(crate) async fn list(&self, scenario: &HostScenario) -> Result<Vec<OfferedTool>, String> {
        Ok(match self {
            Self::Driver(driver) => {
                driver.list().await?.iter().map(|it| names::offer_from(it, scenario)).collect()
            }
            Self::Library(library, _) => {
                library
                    .list(|name, about, schema| names::offer(None, name, about, schema, scenario))
                    .await
            }
            Self::Model(agent) => agent.list().await,
        })
    }

    /// Between two listings. Each costs an agent one of its turns, of which it may have only 100.
    pub(crate) fn shortest_pause(&self, timings: &Timings) -> Duration {
        match self {
            Self::Driver(_) => Duration::from_millis(10),
            Self::Model(_) | Self::Library(..) => timings.get(Timing::Settle) / 8,
        }
    }

    /// The same, during a wait of up to `patience`.
    pub(crate) fn longest_pause(&self, timings: &Timings, patience: Duration) -> Duration {
        let usual = timings.get(Timing::Settle) / 2;
        match self {
            Self::Driver(_) => usual,
            Self::Model(_) | Self::Library(..) => usual.max(patience / 15),
        }
    }

    /// Its end goes into the history as soon as it is known.
    pub(crate) fn call(&self, token: String, name: &str, arguments: Value) {
        match self {
            Self::Driver(driver) => driver.call(token, name, arguments),
            Self::Model(agent) => agent.add_call(token, name, arguments),
            Self::Library(library, journal) => {
                let (call, journal) = (library.call(name, arguments), journal.clone());
                tokio::spawn(async move {
                    journal.record(reading::call_ended(token, call.await, Path::new(NO_FOLDER)));
                });
            }
        }
    }

    /// Follows the calls that are to be made at once.
    pub(crate) fn end_round(&self) {
        if let Self::Model(agent) = self {
            agent.make_calls();
        }
    }

    /// A process reads `entries` from its files. An agent has no method for this, so it needs
    /// `reload_by`.
    pub(crate) async fn reload(&self, entries: ServerEntries) {
        match self {
            Self::Driver(driver) => driver.reload().await,
            Self::Library(library, journal) => {
                if let Err(error) = library.reload(entries).await {
                    journal.record(Event::HarnessError { error });
                }
            }
            Self::Model(_) => {}
        }
    }

    /// For a library, which has no process to end.
    pub(crate) async fn shut_down(&self) {
        if let Self::Library(library, _) = self {
            library.shut_down().await;
        }
    }

    /// Tells the host that its work is done.
    pub(crate) fn end_input(&self) {
        match self {
            Self::Driver(driver) => driver.close_input(),
            Self::Model(agent) => agent.dismiss(),
            Self::Library(..) => {}
        }
    }

    pub(crate) fn output_closed(&self) -> impl Future<Output = ()> + use<> {
        let closed = match self {
            Self::Driver(driver) => Some(driver.output_closed()),
            Self::Model(_) | Self::Library(..) => None,
        };
        async {
            match closed {
                Some(closed) => closed.await,
                None => std::future::pending().await,
            }
        }
    }
}
