//! Holds back the calls that need the user's approval.

use serde_json::value::{RawValue, to_raw_value};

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
        let refused =
            |refusal: ApprovalError| ToolError::NotApproved { reason: refusal.to_string() };
        let approvals = &self.context.approvals;
        let arguments = call.arguments_text();
        if approvals.decides_own_request(arguments.as_str()) {
            return Err(refused(ApprovalError::OwnRequest));
        }
        let forwards = Callers::are_wanted_by(&self.state().listing.capabilities);
        let active = approvals.track(self.name(), &call.callers, forwards);
        if self.needs_approval(tool) {
            let arguments = to_raw_value(&arguments).unwrap_or_default();
            // Every call's future would be as large as this rare part of it.
            Box::pin(self.ask_for_approval(tool, arguments, call)).await.map_err(refused)?;
        }
        Ok(active)
    }

    pub(super) async fn migrate_grants(&self) {
        Box::pin(self.context.approvals.migrate_grants(&self.config)).await;
    }

    fn needs_approval(&self, tool: &str) -> bool {
        let state = self.state();
        let tools = &state.listing.tools;
        let only_reads = || match tools.get(tool) {
            Some(tool) => {
                tool.annotations.as_ref().is_some_and(|it| it.read_only_hint == Some(true))
            }
            None => Utility::ALL.iter().any(|utility| utility.name() == tool),
        };
        !self.config.trusted && !only_reads()
            || self.config.tools.requires_approval(tool, tools.keys())
    }

    async fn ask_for_approval(
        &self,
        tool: &str,
        arguments: Box<RawValue>,
        call: &ToolCall,
    ) -> Result<(), ApprovalError> {
        let (approvals, server) = (&self.context.approvals, self.name());
        let request = Request::call(
            server,
            tool,
            approvals.fingerprint(&self.config).await?,
            self.presentable(&format!("a call of {tool:?} on MCP server '{server}'")),
            arguments,
        );
        let timeout = self.config.tools.approval_timeout;
        let caller_left = call.caller_left.clone().unwrap_or_default();
        let outcome = caller_left.run_until_cancelled(approvals.ask(request, timeout, None)).await;
        outcome.unwrap_or(Err(ApprovalError::Abandoned)).map(drop)
    }
}
