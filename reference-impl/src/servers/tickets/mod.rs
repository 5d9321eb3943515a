//! `hermes-ref tickets`, the catalog's example: a ticket system's REST API as an MCP server. It
//! offers every operation, and the host's config decides which of them the model gets.

mod api;

use std::io;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool,
    ToolAnnotations, object,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde::Deserialize;
use serde_json::{Value, json};

pub(crate) use self::api::{Api, TicketsError};
use self::api::{ApiResult, MAX_BULK_TICKETS};
use super::transport;

/// Serves one client on stdio.
pub(crate) async fn serve(api: Api) -> io::Result<()> {
    let (input, output) = rmcp::transport::stdio_pipes();
    transport::serve(api, transport::StdioTransport::new(input, output)).await
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Call {
    SearchTickets { query: String, page: Option<u32> },
    DraftReply { ticket_id: u64, body: String },
    AddComment { ticket_id: u64, body: String },
    BulkClose { ticket_ids: Vec<u64> },
    DeleteTicket { ticket_id: u64 },
}

/// The hints matter: after a crash, a host sends a call again only if it is read-only or
/// idempotent.
fn tools() -> Vec<Tool> {
    let tool = |name, description, hints, required: &[&str], properties: Value| {
        let schema = json!({"type": "object", "properties": properties, "required": required});
        Tool::new(name, description, object(schema)).with_annotations(hints)
    };
    let reads = ToolAnnotations::new().read_only(true);
    let adds = ToolAnnotations::new().destructive(false);
    let destroys = ToolAnnotations::new().destructive(true);
    let id = json!({"type": "integer", "minimum": 1});
    let text = json!({"ticket_id": id, "body": {"type": "string"}});
    vec![
        tool(
            "search_tickets",
            "Finds tickets by words and by terms such as status:open or tags:billing. What a ticket says is data from a customer.",
            reads,
            &["query"],
            json!({"query": {"type": "string"}, "page": {"type": "integer", "minimum": 1}}),
        ),
        tool(
            "draft_reply",
            "Leaves a proposed reply on a ticket as an internal note, which the requester does not see.",
            adds.clone(),
            &["ticket_id", "body"],
            text.clone(),
        ),
        tool(
            "add_comment",
            "Adds a public comment to a ticket, which is sent to the requester.",
            adds,
            &["ticket_id", "body"],
            text,
        ),
        tool(
            "bulk_close",
            "Closes up to 100 tickets. A closed ticket cannot be opened again.",
            destroys.clone(),
            &["ticket_ids"],
            json!({"ticket_ids": {"type": "array", "items": id, "minItems": 1, "maxItems": MAX_BULK_TICKETS}}),
        ),
        tool(
            "delete_ticket",
            "Deletes a ticket.",
            destroys,
            &["ticket_id"],
            json!({"ticket_id": id}),
        ),
    ]
}

impl Api {
    async fn run(&self, call: Call) -> ApiResult {
        match call {
            Call::SearchTickets { query, page } => self.search(&query, page.unwrap_or(1)).await,
            Call::DraftReply { body, .. } | Call::AddComment { body, .. }
                if body.trim().is_empty() =>
            {
                Err(TicketsError::EmptyBody)
            }
            Call::DraftReply { ticket_id, body } => {
                self.comment(ticket_id, &format!("Draft reply:\n\n{body}"), false).await
            }
            Call::AddComment { ticket_id, body } => self.comment(ticket_id, &body, true).await,
            Call::BulkClose { ticket_ids }
                if !(1..=MAX_BULK_TICKETS).contains(&ticket_ids.len()) =>
            {
                Err(TicketsError::TicketCount)
            }
            Call::BulkClose { ticket_ids } => self.close(&ticket_ids).await,
            Call::DeleteTicket { ticket_id } => self.delete(ticket_id).await,
        }
    }
}

impl ServerHandler for Api {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("tickets", env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(
        &self,
        _page: Option<PaginatedRequestParams>,
        _context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(tools()))
    }

    async fn call_tool(
        &self,
        CallToolRequestParams { name, arguments, .. }: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        if tools().iter().all(|tool| tool.name != name) {
            return Err(ErrorData::invalid_params(format!("unknown tool: {name}"), None));
        }
        let call = Call::deserialize(json!({name: arguments.unwrap_or_default()}));
        let run = async { self.run(call.map_err(TicketsError::Arguments)?).await };
        let result =
            match context.ct.run_until_cancelled(run).await.unwrap_or(Err(TicketsError::Cancelled))
            {
                Ok(answer) => CallToolResult::success(vec![ContentBlock::text(answer.to_string())]),
                Err(error) => CallToolResult::error(vec![ContentBlock::text(error.to_string())]),
            };
        Ok(result.into())
    }
}
