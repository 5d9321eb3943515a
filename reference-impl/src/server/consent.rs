//! Holds back the calls that need the user's approval.

use sha2::{Digest, Sha256};

use super::Server;
use crate::approvals::{Patience, Refusal, Request};
use crate::config::Transport;
use crate::registry::{ToolCall, ToolError};

impl Server {
    /// The call's own timeout starts after this, and other calls do not queue behind it.
    pub(super) async fn obtain_approval(
        &self,
        tool: &str,
        call: &ToolCall,
    ) -> Result<(), ToolError> {
        let is_listed = |name: &str| self.state().listing.tools.contains_key(name);
        if !self.config.tools.needs_approval(tool, is_listed) {
            return Ok(());
        }
        // Every call's future would be as large as this rare part of it.
        Box::pin(self.ask_for_approval(tool, call)).await
    }

    async fn ask_for_approval(&self, tool: &str, call: &ToolCall) -> Result<(), ToolError> {
        let place = match &self.config.transport {
            Transport::Stdio(stdio) => serde_json::json!([stdio.command, stdio.args]).to_string(),
            Transport::Http(http) => http.url.to_string(),
        };
        let request = Request {
            server: self.name().to_owned(),
            tool: Some(tool.to_owned()),
            fingerprint: Sha256::digest(place).iter().map(|byte| format!("{byte:02x}")).collect(),
            description: self
                .presentable(&format!("a call of {tool:?} on MCP server '{}'", self.name())),
            details: call.arguments.clone().into(),
        };
        let patience = Patience { timeout: self.config.tools.approval_timeout, unattended: None };
        let asking = self.surroundings.approvals.ask(request, patience);
        let outcome = call
            .caller_left
            .clone()
            .unwrap_or_default()
            .run_until_cancelled_owned(asking)
            .await
            .unwrap_or(Err(Refusal::Abandoned));
        outcome.map(drop).map_err(|refusal| ToolError::NotApproved { reason: refusal.to_string() })
    }
}
