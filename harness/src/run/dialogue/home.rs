//! The Hermes home that a bridge reads. Writing it takes SQLite, which comes with the `reference`
//! feature.

use std::io;
use std::path::Path;
#[cfg(feature = "reference")]
use std::sync::{Arc, Mutex};

use touchstone_fixtures::home::Change;
#[cfg(feature = "reference")]
use touchstone_fixtures::home::HomeWriter;

/// Writes to the home as Hermes' gateway would.
#[derive(Clone)]
pub(super) struct BridgeHome(#[cfg(feature = "reference")] Arc<Mutex<HomeWriter>>);

#[cfg(feature = "reference")]
impl BridgeHome {
    pub(super) fn seed(home: &Path) -> io::Result<Self> {
        Ok(Self(Arc::new(Mutex::new(HomeWriter::start(home)?))))
    }

    /// It blocks while the bridge has the database locked.
    pub(super) fn apply(&self, change: &Change) -> io::Result<()> {
        touchstone_support::lock(&self.0).apply(change)
    }
}

#[cfg(not(feature = "reference"))]
impl BridgeHome {
    pub(super) fn seed(_: &Path) -> io::Result<Self> {
        Err(io::Error::other("a bridge needs the `reference` feature of mcp-touchstone"))
    }

    pub(super) fn apply(&self, _: &Change) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
