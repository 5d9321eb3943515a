//! Holds back the calls that need the user's approval, before they reach the breaker or the queue.

use serde_json::value::to_raw_value;

use super::{Server, Utility};
use crate::client::approvals::{ActiveCall, ApprovalError, Request};
use crate::registry::{Callers, ToolCall, ToolError};

impl Server {
    /// The call's own timeout starts after this, and other calls do not queue behind it. Keep the
    /// result until the call has ended.
    pub(super) async fn obtain_approval(
        &self,
        tool: &str,
        call: &ToolCall,
    ) -> Result<ActiveCall<'_>, ToolError> {
        let refused = |error: ApprovalError| ToolError::NotApproved { reason: error.to_string() };
        let approvals = &self.context.approvals;
        if approvals.decides_own_request(|| call.arguments_text()) {
            return Err(refused(ApprovalError::OwnRequest));
        }
        let forwards = Callers::are_wanted_by(&self.state().listing.capabilities);
        let mut active = approvals.track(self.name(), &call.callers, forwards);
        if self.needs_approval(tool) {
            // Boxed, or this rare path would enlarge the future of every call.
            Box::pin(self.ask_for_approval(tool, call)).await.map_err(refused)?;
            active.was_held = true;
        }
        Ok(active)
    }

    pub(crate) fn needs_approval(&self, tool: &str) -> bool {
        if self.config.trusted && self.config.tools.require_approval.is_empty() {
            return false;
        }
        // Its instances may differ, and the call may go to any.
        let mut listings = self.instances.listings();
        listings.push(self.listing());
        let listed = Vec::from_iter(listings.iter().filter(|it| it.definition(tool).is_some()));
        let only_reads = match listed.is_empty() {
            true => Utility::ALL.iter().any(|utility| utility.name() == tool),
            false => listed.iter().all(|it| it.is_read_only(tool)),
        };
        !self.config.trusted && !only_reads
            || listings.iter().any(|it| self.config.tools.requires_approval(tool, it.tools.keys()))
    }

    async fn ask_for_approval(&self, tool: &str, call: &ToolCall) -> Result<(), ApprovalError> {
        let (approvals, server) = (&self.context.approvals, self.name());
        let fingerprint = approvals.fingerprint(&self.config).await?;
        let description = self.sanitize(&format!("a call of {tool:?} on MCP server '{server}'"));
        let arguments = to_raw_value(&call.arguments_text()).unwrap_or_default();
        let request = Request::call(server, tool, fingerprint, description, arguments);
        let timeout = self.config.tools.approval_timeout;
        let caller_left = call.caller_left.clone().unwrap_or_default();
        let outcome = caller_left.run_until_cancelled(approvals.ask(request, timeout, None)).await;
        outcome.unwrap_or(Err(ApprovalError::Abandoned)).map(drop)
    }
}
