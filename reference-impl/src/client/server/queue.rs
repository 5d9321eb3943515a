//! The order in which requests reach a server: one at a time, or side by side if its entry allows
//! that and each question of the server's can still be told to its client.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Instant, sleep, timeout_at};

use super::Server;
use crate::client::wire::Request;
use crate::json::RawJson;
use crate::registry::ToolError;
use crate::rpc::names::LIST_ROOTS;
use crate::rpc::{Capability, Downstream};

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
        if request.skips_queue || is_parallel && !is_shared {
            return Ok(None);
        }
        if is_shared && request.downstream().is_some_and(|client| client.is_modern()) {
            Box::pin(self.fetch_roots(request, deadline)).await?;
        }
        let needs_to_be_alone = || self.session().is_some_and(|it| it.needs_to_be_alone(request));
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
                // The roots may have passed to another client meanwhile.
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

    /// A modern client may never come back with its roots, so it is asked before it has a turn.
    async fn fetch_roots(&self, request: &Request, deadline: Instant) -> Result<(), ToolError> {
        let has_roots =
            |client: &&Arc<dyn Downstream>| client.capabilities().has(Capability::Roots);
        let is_needed =
            request.may_need_input() && self.session().is_some_and(|it| it.goes_by_roots());
        let Some(client) = request.downstream().filter(|_| is_needed).filter(has_roots) else {
            return Ok(());
        };
        let params = RawJson::empty();
        let asked =
            timeout_at(self.send_deadline(deadline), client.ask(self.name(), LIST_ROOTS, &params));
        let too_late = |_| self.not_sent("its client did not give its roots in time".to_owned());
        asked.await.map(drop).map_err(too_late)
    }
}
