//! The order in which requests reach a server: one at a time, or side by side if its entry allows
//! that and each question of the server's can still be told to its client.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Instant, sleep, timeout_at};

use super::Server;
use crate::client::wire::Request;
use crate::config::Era;
use crate::registry::ToolError;

/// A request that must be the only one at its server takes all of these, and any other one of them.
pub(super) const PERMITS: u32 = 1 << 24;
/// How often a request looks whether its rival has left the server.
const RIVAL_POLL_INTERVAL: Duration = Duration::from_millis(50);

impl Server {
    /// `None` for a request that need not wait for any other.
    pub(super) async fn wait_in_queue(
        &self,
        request: &Request,
        deadline: Instant,
    ) -> Result<Option<OwnedSemaphorePermit>, ToolError> {
        let (is_parallel, is_shared) =
            (self.config.parallel_calls, self.context.clients.is_shared());
        if request.may_skip_queue && self.skips_queue(request) || is_parallel && !is_shared {
            return Ok(None);
        }
        let needs_to_be_alone = || self.session().is_some_and(|it| it.is_asker(request));
        let has_rival = || is_shared && self.session().is_some_and(|it| it.has_rival(request));
        let permits = || if !is_parallel || needs_to_be_alone() { PERMITS } else { 1 };
        if let Some(permit) =
            Arc::clone(&self.queue).try_acquire_many_owned(permits()).ok().filter(|_| !has_rival())
        {
            return Ok(Some(permit));
        }
        let acquire = async {
            loop {
                let permit = Arc::clone(&self.queue).acquire_many_owned(permits()).await.ok()?;
                // The server may have asked something meanwhile.
                if (permit.num_permits() as u32) < permits() {
                    continue;
                }
                if !has_rival() {
                    return Some(permit);
                }
                // The rival may need a turn to end.
                drop(permit);
                sleep(RIVAL_POLL_INTERVAL).await;
            }
        };
        let permit = Box::pin(timeout_at(self.send_deadline(deadline), acquire)).await;
        permit.ok().flatten().map(Some).ok_or_else(|| {
            let timeout = self.config.timeout;
            self.not_sent(format!("it timed out behind earlier calls (the timeout is {timeout:?})"))
        })
    }

    /// Only what may ask a client something takes turns with other clients. A client's own call may
    /// be waiting for this very request.
    fn skips_queue(&self, request: &Request) -> bool {
        let session = self.session();
        let takes_turns = request.may_need_input()
            || request.downstream().is_some()
                && session.as_ref().is_some_and(|it| it.is_asker(request));
        !takes_turns
            || request.is_about_tasks()
            || !self.context.clients.is_shared()
            || self.era() == Some(Era::Modern)
            || self.handler.ownership.client().is_some()
            || session.is_some_and(|it| it.has_request_of(request.relayed.client()))
    }
}
