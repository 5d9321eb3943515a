//! Another process of the subject, on the same home.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use tokio::time::{Instant, sleep, timeout_at};

use crate::connect::driver::Driver;
use crate::history::Journal;
use crate::subject::process::SubjectProcess;
use crate::subject::{Launch, Scratch};

pub(super) struct SecondHost {
    pub(super) driver: Driver,
    process: SubjectProcess,
}

impl SecondHost {
    pub(super) async fn start(
        place: &Scratch<'_>,
        launch: Launch,
        journal: &Journal,
    ) -> io::Result<Self> {
        // Its keeper needs a folder of its own.
        let folder: &Path = &place.folder.join("2");
        fs::create_dir(folder)?;
        let (process, stdin, stdout) =
            SubjectProcess::start(place.touchstone, folder, launch, journal).await?;
        Ok(Self {
            driver: Driver::new(stdin, stdout, journal.clone(), place.folder.to_owned()),
            process,
        })
    }

    /// Waits until it offers some tool. If it never does, its calls show that.
    pub(super) async fn warm_up(&self, patience: Duration) {
        let ready = async {
            let _ = self.driver.handshake().await;
            while self.driver.list().await.is_ok_and(|tools| tools.is_empty()) {
                sleep(Duration::from_millis(100)).await;
            }
        };
        let _ = timeout_at(Instant::now() + patience, ready).await;
    }

    pub(super) async fn finish(self) {
        self.process.finish().await;
    }
}
