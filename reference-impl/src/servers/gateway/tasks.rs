//! A client's requests about its tasks, each of which goes to the server that runs the task.

use std::collections::HashSet;
use std::sync::Arc;

use futures::future::join_all;
use rmcp::model::ErrorCode;
use serde_json::json;

use super::replies::{self, Answer};
use super::request::Request;
use super::state::Gateway;
use super::tools;
use crate::client::wire;
use crate::json::{self, RawJson};
use crate::registry::NoResult;
use crate::rpc::names::{
    CANCEL_TASK, GET_TASK, LIST_TASKS, TASK_RESULT, TASKS_EXTENSION, UPDATE_TASK,
};
use crate::rpc::{Capability, Frame, RpcError};

pub(super) async fn relay(gateway: &Gateway, request: &Request) -> Answer {
    let (public, owner) = (&request.target, request.exchange.owner());
    if request.is_modern() && !request.exchange.capabilities.has(Capability::TasksExtension) {
        let required = json!({"requiredCapabilities": {"extensions": {TASKS_EXTENSION: {}}}});
        let code = ErrorCode::MISSING_REQUIRED_CLIENT_CAPABILITY;
        return Err(RpcError::new(code, "The client has not declared the tasks extension.")
            .with_data(required));
    }
    let found = gateway
        .tasks
        .find(public, owner)
        .and_then(|(server, own)| Some((gateway.host.server(&server)?, own)))
        .filter(|(server, own)| !server.is_task_of_another(own, owner));
    let (server, own) = found.ok_or_else(|| RpcError::invalid_params("No such task is known."))?;
    let mut methods = [TASK_RESULT, UPDATE_TASK, CANCEL_TASK].into_iter();
    let method = methods.find(|method| *method == request.method).unwrap_or(GET_TASK);
    let outcome = server.relay(request.upstream(method, &own)).await;
    let has_ended = match &outcome {
        Ok(task) if method == GET_TASK => match task.text("status").as_deref() {
            // A legacy client has yet to fetch the result.
            Some("completed" | "failed") => request.is_modern(),
            status => status == Some("cancelled"),
        },
        Ok(_) => method == TASK_RESULT || method == CANCEL_TASK && !request.is_modern(),
        Err(NoResult::Rejected { .. }) => method == TASK_RESULT || method == GET_TASK,
        Err(_) => false,
    };
    if has_ended {
        gateway.tasks.on_ended(public);
    }
    match outcome.map(|result| gateway.tasks.to_public(server.name(), owner, &result)) {
        Ok(result) if method == TASK_RESULT => {
            let outcome = server.read_result(result).await;
            tools::finish(gateway, request, Some(server), outcome).await
        }
        Ok(task) => {
            let task = if *public == own {
                task
            } else {
                task.replaced(&["taskId"], &json::quote(public))
            };
            replies::relayed(request, Ok(server.redact_task(&task)))
        }
        Err(error) => replies::relayed(request, Err(error)),
    }
}

/// The client's own tasks at every server that lists any.
pub(super) async fn list(gateway: &Gateway, request: &Request) -> Answer {
    let (servers, owner) = (gateway.host.servers(), request.exchange.owner());
    let listing = servers.iter().filter(|server| server.listing().has_tasks());
    let lists = join_all(listing.map(async |server| {
        let mut first = wire::Request::new(LIST_TASKS);
        (first.relayed, first.may_skip_queue) = (request.relayed.clone(), true);
        // The target is not sent. It leads to the connection that has this task.
        let earlier = server.task_left_behind(&first).map(Arc::from);
        let earlier = earlier.map(|task| {
            let mut request = first.clone();
            request.target = Some(task);
            request
        });
        let list = async |request| {
            server.pages(request, "tasks", server.deadline()).await.unwrap_or_default()
        };
        let (mut tasks, others) = list(first).await;
        if let Some(earlier) = earlier {
            // Its own connection may have given one of these ids to a later task.
            let id = |task: &RawJson| task.get("taskId").map(str::to_owned);
            let taken: HashSet<_> = tasks.iter().map(id).collect();
            tasks.extend(list(earlier).await.0.into_iter().filter(|it| !taken.contains(&id(it))));
        }
        let as_public = |task: RawJson| {
            let own = task.text("taskId").filter(|own| !server.is_task_of_another(own, owner))?;
            let public = gateway.tasks.public_id(server.name(), &own, owner)?;
            Some(server.redact_task(&task.replaced(&["taskId"], &json::quote(&public))))
        };
        (Vec::from_iter(tasks.into_iter().filter_map(as_public)), others)
    }));
    let (tasks, others): (Vec<_>, Vec<_>) = lists.await.into_iter().unzip();
    let others = if let [only] = &others[..] { only } else { "" };
    replies::list(request, "tasks", Frame::array(tasks.into_iter().flatten()), others)
}
