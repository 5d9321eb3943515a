//! The part of Zendesk's REST API that the tools use. Nothing is retried, since most of it writes.

use std::env;
use std::time::Duration;

use reqwest::{Client, Method};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};
use touchstone_support::text::clip;
use url::Url;

use crate::client::net;

const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);
const JOB_TIMEOUT: Duration = Duration::from_secs(60);
const JOB_POLL_INTERVAL: Duration = Duration::from_millis(500);
const MAX_RESPONSE_BYTES: usize = 16 << 20;
const PAGE_SIZE: &str = "25";

pub(crate) struct Api {
    client: Client,
    origin: Url,
    token: String,
    /// With it the token is an API token, and without it an OAuth one.
    email: Option<String>,
}

impl Api {
    pub(crate) fn from_env() -> Result<Self, String> {
        let optional = |name| {
            env::var(name).ok().map(|value| value.trim().to_owned()).filter(|it| !it.is_empty())
        };
        let required = |name| optional(name).ok_or_else(|| format!("{name} is not set"));
        let is_private =
            |url: &Url| url.scheme() == "https" || url.scheme() == "http" && net::is_loopback(url);
        let origin = Url::parse(&required("TICKETS_URL")?).ok().filter(is_private);
        let origin = origin.ok_or("TICKETS_URL must start with https://")?;
        Ok(Self {
            client: net::client(&origin).map_err(|error| error.to_string())?,
            origin,
            token: required("TICKETS_TOKEN")?,
            email: optional("TICKETS_EMAIL"),
        })
    }

    pub(super) async fn search(&self, query: &str, page: u32) -> Result<Value, String> {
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
        let results = answer["results"].as_array().ok_or("the answer has no `results`")?;
        Ok(json!({
            "count": answer["count"],
            "tickets": results.iter().map(summary).collect::<Value>(),
            "next_page": answer["next_page"].is_string().then(|| page.saturating_add(1)),
        }))
    }

    pub(super) async fn comment(
        &self,
        ticket: u64,
        body: &str,
        public: bool,
    ) -> Result<Value, String> {
        let change = json!({"ticket": {"comment": {"body": body, "public": public}}});
        self.send(Method::PUT, &["tickets", &ticket.to_string()], &[], Some(change)).await?;
        Ok(json!({"ticket_id": ticket, "sent_to_requester": public}))
    }

    /// The API only queues a job, so this waits for what becomes of each ticket.
    pub(super) async fn close(&self, tickets: &[u64]) -> Result<Value, String> {
        let ids = Vec::from_iter(tickets.iter().map(u64::to_string)).join(",");
        let change = Some(json!({"ticket": {"status": "closed"}}));
        let mut answer =
            self.send(Method::PUT, &["tickets", "update_many"], &[("ids", &ids)], change).await?;
        let deadline = Instant::now() + JOB_TIMEOUT;
        let unsettled =
            |why: String| format!("the job was queued, and its outcome is unknown: {why}");
        while matches!(answer["job_status"]["status"].as_str(), Some("queued" | "working")) {
            if Instant::now() >= deadline {
                return Err(unsettled(format!("it has not ended after {JOB_TIMEOUT:?}")));
            }
            sleep(JOB_POLL_INTERVAL).await;
            let path = ["job_statuses", answer["job_status"]["id"].as_str().unwrap_or_default()];
            answer = self.send(Method::GET, &path, &[], None).await.map_err(unsettled)?;
        }
        let job = &answer["job_status"];
        let result_for = |id: u64| job["results"].as_array()?.iter().find(|it| it["id"] == id);
        let is_closed = |id: &u64| result_for(*id).is_some_and(|it| it["success"] == true);
        let (closed, others): (Vec<u64>, Vec<u64>) = tickets.iter().partition(|id| is_closed(id));
        let failure = |id: u64| {
            let reason = result_for(id).and_then(|it| it.get("details").or(it.get("error")));
            json!({"id": id, "reason": reason.unwrap_or(&job["message"])})
        };
        Ok(
            json!({"closed": closed, "not_closed": others.into_iter().map(failure).collect::<Value>()}),
        )
    }

    pub(super) async fn delete(&self, ticket: u64) -> Result<Value, String> {
        self.send(Method::DELETE, &["tickets", &ticket.to_string()], &[], None).await?;
        Ok(json!({"deleted": ticket}))
    }

    async fn send(
        &self,
        method: Method,
        path: &[&str],
        query: &[(&str, &str)],
        body: Option<Value>,
    ) -> Result<Value, String> {
        let mut url = self.origin.clone();
        url.set_path("/api/v2");
        url.set_query(None);
        url.path_segments_mut().map_err(|()| "TICKETS_URL has no host")?.extend(path);
        if !query.is_empty() {
            url.query_pairs_mut().extend_pairs(query);
        }
        let doubt = if method == Method::GET { "" } else { "; it may have made the change" };
        let mut request = self.client.request(method, url).timeout(REQUEST_TIMEOUT);
        request = match &self.email {
            Some(email) => request.basic_auth(format!("{email}/token"), Some(&self.token)),
            None => request.bearer_auth(&self.token),
        };
        if let Some(body) = body {
            request = request.json(&body);
        }
        let response = request.send().await.map_err(|error| {
            let doubt = if error.is_connect() { "" } else { doubt };
            format!("the ticket system did not answer: {}{doubt}", net::cause(&error))
        })?;
        let (status, pause) = (response.status(), net::retry_after(response.headers()));
        let bytes =
            net::body(response, MAX_RESPONSE_BYTES).await.map_err(|it| format!("{it}{doubt}"))?;
        let answer = serde_json::from_slice::<Value>(&bytes);
        if status.is_success() {
            let no_json = |_| format!("the ticket system did not answer with JSON{doubt}");
            return if bytes.is_empty() { Ok(Value::Null) } else { answer.map_err(no_json) };
        }
        let detail = answer.map(|answer| format!(": {}", clip(&answer.to_string(), 500)));
        let advice = match pause {
            Some(pause) => format!("; try again in {pause:.0?}"),
            None if status.is_server_error() => doubt.to_owned(),
            None => String::new(),
        };
        Err(format!(
            "the ticket system answered HTTP {status}{}{advice}",
            detail.unwrap_or_default()
        ))
    }
}
