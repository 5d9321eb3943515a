//! The part of Zendesk's REST API that the ticket tools use. Nothing is retried, since most
//! requests write.

use std::env;
use std::time::Duration;

use reqwest::{Client, Method, StatusCode};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};
use touchstone_support::text::clip;
use url::Url;

use crate::client::net::{self, NetError};

const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);
const JOB_TIMEOUT: Duration = Duration::from_secs(60);
const JOB_POLL_INTERVAL: Duration = Duration::from_millis(500);
const MAX_RESPONSE_BYTES: usize = 16 << 20;
/// The API's own limit.
pub(super) const MAX_BULK_TICKETS: usize = 100;
const PAGE_SIZE: &str = "25";

/// Why the server cannot start, or a tool has failed. A `caveat` is empty, or says that the change
/// may have been made.
#[derive(Debug, thiserror::Error)]
pub(crate) enum TicketsError {
    #[error("{0} is not set")]
    Unset(&'static str),
    #[error("TICKETS_URL must start with https://")]
    InsecureUrl,
    #[error(transparent)]
    Client(#[from] NetError),
    #[error("invalid arguments: {0}")]
    Arguments(serde_json::Error),
    #[error("`body` is empty")]
    EmptyBody,
    #[error("`ticket_ids` must hold from 1 to {MAX_BULK_TICKETS} tickets")]
    TicketCount,
    #[error("the call was cancelled")]
    Cancelled,
    #[error("the ticket system did not answer: {}{caveat}", net::cause(.error))]
    NoResponse { error: reqwest::Error, caveat: &'static str },
    #[error("{error}{caveat}")]
    Body { error: NetError, caveat: &'static str },
    #[error("the ticket system did not answer with JSON{caveat}")]
    NotJson { caveat: &'static str },
    #[error("the ticket system answered HTTP {status}{detail}{advice}")]
    Status { status: StatusCode, detail: String, advice: String },
    #[error("the answer has no `results`")]
    NoResults,
    #[error("it has not ended after {JOB_TIMEOUT:?}")]
    JobTimeout,
    #[error("the job was queued, and its outcome is unknown: {0}")]
    JobUnknown(Box<Self>),
}

pub(super) type ApiResult = Result<Value, TicketsError>;

pub(crate) struct Api {
    client: Client,
    origin: Url,
    token: String,
    /// With an email the token is an API token, and without one an OAuth token.
    email: Option<String>,
}

impl Api {
    pub(crate) fn from_env() -> Result<Self, TicketsError> {
        let optional = |name| {
            env::var(name).ok().map(|value| value.trim().to_owned()).filter(|it| !it.is_empty())
        };
        let required = |name| optional(name).ok_or(TicketsError::Unset(name));
        let is_secure =
            |url: &Url| url.scheme() == "https" || url.scheme() == "http" && net::is_loopback(url);
        let origin = Url::parse(&required("TICKETS_URL")?).ok().filter(is_secure);
        let origin = origin.ok_or(TicketsError::InsecureUrl)?;
        Ok(Self {
            client: net::client(&origin)?,
            origin,
            token: required("TICKETS_TOKEN")?,
            email: optional("TICKETS_EMAIL"),
        })
    }

    pub(super) async fn search(&self, query: &str, page: u32) -> ApiResult {
        let (query, number) = (format!("type:ticket {query}"), page.to_string());
        let query = [("query", query.as_str()), ("page", &number), ("per_page", PAGE_SIZE)];
        let answer = self.send(Method::GET, &["search"], &query, None).await?;
        let summary = |ticket: &Value| {
            let fields = ["id", "subject", "status", "priority", "updated_at"];
            let mut summary: Value =
                fields.into_iter().map(|it| (it, ticket[it].clone())).collect();
            summary["description"] = ticket["description"].as_str().map(|it| clip(it, 2000)).into();
            summary
        };
        let results = answer["results"].as_array().ok_or(TicketsError::NoResults)?;
        Ok(json!({
            "count": answer["count"],
            "tickets": results.iter().map(summary).collect::<Value>(),
            "next_page": answer["next_page"].is_string().then(|| page.saturating_add(1)),
        }))
    }

    pub(super) async fn comment(&self, ticket: u64, body: &str, public: bool) -> ApiResult {
        let change = json!({"ticket": {"comment": {"body": body, "public": public}}});
        self.send(Method::PUT, &["tickets", &ticket.to_string()], &[], Some(change)).await?;
        Ok(json!({"ticket_id": ticket, "sent_to_requester": public}))
    }

    /// The API only queues a job, so this waits for what becomes of each ticket.
    pub(super) async fn close(&self, tickets: &[u64]) -> ApiResult {
        let ids = Vec::from_iter(tickets.iter().map(u64::to_string)).join(",");
        let change = Some(json!({"ticket": {"status": "closed"}}));
        let mut answer =
            self.send(Method::PUT, &["tickets", "update_many"], &[("ids", &ids)], change).await?;
        let deadline = Instant::now() + JOB_TIMEOUT;
        let unknown = |error| TicketsError::JobUnknown(Box::new(error));
        while matches!(answer["job_status"]["status"].as_str(), Some("queued" | "working")) {
            if Instant::now() >= deadline {
                return Err(unknown(TicketsError::JobTimeout));
            }
            sleep(JOB_POLL_INTERVAL).await;
            let path = ["job_statuses", answer["job_status"]["id"].as_str().unwrap_or_default()];
            answer = self.send(Method::GET, &path, &[], None).await.map_err(unknown)?;
        }
        let job = &answer["job_status"];
        let result_for = |id: u64| job["results"].as_array()?.iter().find(|it| it["id"] == id);
        let is_closed = |id: &u64| result_for(*id).is_some_and(|it| it["success"] == true);
        let (closed, others): (Vec<u64>, Vec<u64>) = tickets.iter().partition(|id| is_closed(id));
        let failure = |id: u64| {
            let reason = result_for(id).and_then(|it| it.get("details").or(it.get("error")));
            json!({"id": id, "reason": reason.unwrap_or(&job["message"])})
        };
        let not_closed: Value = others.into_iter().map(failure).collect();
        Ok(json!({"closed": closed, "not_closed": not_closed}))
    }

    pub(super) async fn delete(&self, ticket: u64) -> ApiResult {
        self.send(Method::DELETE, &["tickets", &ticket.to_string()], &[], None).await?;
        Ok(json!({"deleted": ticket}))
    }

    async fn send(
        &self,
        method: Method,
        path: &[&str],
        query: &[(&str, &str)],
        body: Option<Value>,
    ) -> ApiResult {
        let mut url = self.origin.clone();
        url.set_path("/api/v2");
        url.set_query(None);
        url.path_segments_mut().map_err(|()| TicketsError::InsecureUrl)?.extend(path);
        if !query.is_empty() {
            url.query_pairs_mut().extend_pairs(query);
        }
        let caveat = if method == Method::GET { "" } else { "; it may have made the change" };
        let mut request = self.client.request(method, url).timeout(REQUEST_TIMEOUT);
        request = match &self.email {
            Some(email) => request.basic_auth(format!("{email}/token"), Some(&self.token)),
            None => request.bearer_auth(&self.token),
        };
        if let Some(body) = body {
            request = request.json(&body);
        }
        let response = request.send().await.map_err(|error| {
            let caveat = if error.is_connect() { "" } else { caveat };
            TicketsError::NoResponse { error, caveat }
        })?;
        let (status, pause) = (response.status(), net::retry_after(response.headers()));
        let bytes = net::body(response, MAX_RESPONSE_BYTES).await;
        let bytes = bytes.map_err(|error| TicketsError::Body { error, caveat })?;
        let answer = serde_json::from_slice::<Value>(&bytes);
        if status.is_success() {
            let no_json = |_| TicketsError::NotJson { caveat };
            return if bytes.is_empty() { Ok(Value::Null) } else { answer.map_err(no_json) };
        }
        let detail = answer.map(|answer| format!(": {}", clip(&answer.to_string(), 500)));
        let advice = match pause {
            Some(pause) => format!("; try again in {pause:.0?}"),
            None if status.is_server_error() => caveat.to_owned(),
            None => String::new(),
        };
        Err(TicketsError::Status { status, detail: detail.unwrap_or_default(), advice })
    }
}
