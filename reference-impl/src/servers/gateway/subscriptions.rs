//! Tells clients of changes: a legacy one from its handshake on, and a modern one on each of its
//! `subscriptions/listen` streams.

use std::sync::{Arc, Mutex};

use futures::future::join_all;
use serde_json::json;
use tokio::sync::broadcast::{self, error::RecvError};
use touchstone_support::lock;

use super::client::Held;
use super::exchange::Exchange;
use super::replies::{self, Answer};
use super::request::Request;
use super::sink::Sink;
use super::state::Gateway;
use super::{handshake, resources};
use crate::client::Host;
use crate::client::clients::{Audience, Change};
use crate::client::server::{Server, Utility};
use crate::client::subscriptions::{Source, Topic};
use crate::client::wire;
use crate::config::Era;
use crate::json::{self, RawJson};
use crate::registry::NoResult;
use crate::rpc::names::*;
use crate::rpc::{ClientId, Downstream, Frame, RpcError};

/// For one legacy client, or one stream.
const MAX_SUBSCRIPTIONS: usize = 1000;

/// One client's stream of changes.
struct Listener {
    client: ClientId,
    sink: Sink,
    /// The id of its `subscriptions/listen`, as JSON text. A legacy client has none.
    id: Option<String>,
    /// The `list_changed` notifications that it takes.
    lists: Vec<&'static str>,
}

/// Starts to serve a legacy client outside its requests.
pub(super) fn follow_changes(gateway: &Gateway, handshake: &Exchange) {
    let client = Arc::clone(&handshake.client);
    let Some(sink) = client.sink.clone().filter(|_| client.state().offer.is_none()) else { return };
    let standing: Arc<dyn Downstream> = Arc::new(Exchange {
        client: Arc::clone(&client),
        tasks: Arc::clone(&gateway.tasks),
        capabilities: handshake.capabilities.clone(),
        is_modern: false,
        info: String::new(),
        round: Mutex::default(),
        questions: None,
        roots: Default::default(),
    });
    let host = gateway.host.clone();
    host.clients().set_sole(Arc::downgrade(&standing));
    tokio::spawn(client.left.clone().run_until_cancelled_owned(async move {
        let _standing = standing;
        client.initialized.cancelled().await;
        let offer = client.state().offer.unwrap_or_default();
        let lists = [
            (TOOLS_CHANGED, true),
            (PROMPTS_CHANGED, offer.prompts),
            (RESOURCES_CHANGED, offer.resources),
        ];
        let lists = lists
            .into_iter()
            .filter_map(|(method, is_offered)| is_offered.then_some(method))
            .collect();
        let listener = Listener { client: client.id, sink, id: None, lists };
        listener
            .run(&host, host.clients().changes(), || client.state().subscriptions.clone())
            .await;
    }));
}

pub(super) async fn subscribe(gateway: &Gateway, request: &Request) -> Answer {
    let client = &request.exchange.client;
    {
        let mut state = client.state();
        if state.subscriptions.len() + state.subscribing.len() >= MAX_SUBSCRIPTIONS {
            return Err(too_many());
        }
        state.subscribing.insert(Arc::clone(&request.id), request.target.clone());
    }
    let _pending = Pending(request);
    let outcome = hold_resource(gateway, request, &request.target).await.map(|(held, result)| {
        let mut state = client.state();
        if state.subscribing.contains_key(&request.id) {
            state.subscriptions.retain(|earlier| earlier.name != request.target);
            state.subscriptions.extend(held);
        }
        result
    });
    replies::relayed(request, outcome)
}

/// A `resources/subscribe` that has no answer yet.
struct Pending<'a>(&'a Request);

impl Drop for Pending<'_> {
    fn drop(&mut self) {
        self.0.exchange.client.state().subscribing.remove(&self.0.id);
    }
}

pub(super) fn unsubscribe(request: &Request) -> Answer {
    let mut state = request.exchange.client.state();
    state.subscribing.retain(|_, uri| *uri != request.target);
    state.subscriptions.retain(|held| held.name != request.target);
    replies::empty(request)
}

pub(super) async fn listen(gateway: &Gateway, request: &Request) -> Answer {
    let filter = request.raw.get("notifications").filter(|filter| filter.starts_with('{'));
    let filter =
        filter.ok_or_else(|| RpcError::invalid_params("`notifications` must be an object"))?;
    let names = |key| {
        Vec::from_iter(
            json::items(json::member(filter, key).unwrap_or_default()).filter_map(json::string),
        )
    };
    let (uris, tasks) = (names("resourceSubscriptions"), names("taskIds"));
    if uris.len() + tasks.len() > MAX_SUBSCRIPTIONS {
        return Err(too_many());
    }
    if !uris.is_empty() {
        gateway.ready().await;
    }
    let (changes, offer) = (gateway.host.clients().changes(), handshake::offer(gateway, true));
    let (mut accepted, mut lists) = (json!({}), Vec::new());
    for (key, method, is_offered) in [
        ("toolsListChanged", TOOLS_CHANGED, true),
        ("promptsListChanged", PROMPTS_CHANGED, offer.prompts),
        ("resourcesListChanged", RESOURCES_CHANGED, offer.resources),
    ] {
        if is_offered && json::member(filter, key) == Some("true") {
            accepted[key] = true.into();
            lists.push(method);
        }
    }
    let resources = join_all(
        uris.iter().map(async |uri| Some(hold_resource(gateway, request, uri).await.ok()?.0)),
    );
    let tasks = join_all(tasks.iter().map(async |id| Some(vec![hold_task(gateway, id).await?])));
    let (resources, tasks) = tokio::join!(resources, tasks);
    let mut held = Vec::new();
    for (key, taken) in [("resourceSubscriptions", resources), ("taskIds", tasks)] {
        let taken = Vec::from_iter(taken.into_iter().flatten());
        if !taken.is_empty() {
            accepted[key] = taken.iter().flat_map(|it| it.first()).map(|it| &*it.name).collect();
        }
        held.extend(taken.into_iter().flatten());
    }

    let sink = lock(&request.exchange.round).sink.take();
    if let Some(sink) = sink {
        let listener = Listener {
            client: request.exchange.client.id,
            sink,
            id: Some(request.id.to_string()),
            lists,
        };
        listener.send(ACKNOWLEDGED, &json!({"notifications": accepted}).into());
        let run = listener.run(&gateway.host, changes, || held.clone());
        request.exchange.client.left.run_until_cancelled(run).await;
    }
    let ended =
        format!(r#"{{"resultType":"complete","_meta":{{"{SUBSCRIPTION_ID}":{}}}}}"#, request.id);
    Ok(Frame::new(&ended))
}

/// Subscribes at each server that may have it, since many accept any URI. Also returns the first
/// one's result, or one in its place.
async fn hold_resource(
    gateway: &Gateway,
    request: &Request,
    uri: &str,
) -> Result<(Vec<Held>, RawJson), NoResult> {
    let hold = async |(server, own): (Arc<Server>, String)| {
        let upstream = match request.is_modern() {
            true => wire::Request::about(SUBSCRIBE, own.as_str()),
            false => request.upstream(SUBSCRIBE, &own),
        };
        drop(server.approve(Utility::ReadResource, &upstream, &request.caller).await?);
        let mut subscriber = wire::Request::new(SUBSCRIBE);
        subscriber.relayed.downstream = Some(Arc::clone(&request.exchange) as _);
        let subscription = gateway.host.subscribe(&server, Topic::Resource(own), subscriber);
        let result = match server.era() {
            Some(Era::Modern) if subscription.is_accepted().await => RawJson::empty(),
            Some(Era::Modern) => {
                return Err(server.bad_answer("it has not taken the subscription").into());
            }
            _ => server.relay(upstream).await?,
        };
        Ok((Held { name: uri.to_owned(), subscription }, result))
    };
    let outcomes = join_all(resources::candidates(gateway, uri).await.into_iter().map(hold)).await;
    let held = outcomes.iter().flatten().map(|(held, _): &(Held, RawJson)| held.clone()).collect();
    let first = outcomes.into_iter().reduce(Result::or);
    Ok((held, first.unwrap_or_else(|| Err(resources::not_found(uri)))?.1))
}

async fn hold_task(gateway: &Gateway, id: &str) -> Option<Held> {
    let (server, own) = gateway.tasks.find(id, None)?;
    let server = gateway.host.server(&server)?;
    let subscription =
        gateway.host.subscribe(&server, Topic::Task(own), wire::Request::new(LISTEN));
    subscription.is_accepted().await.then(|| Held { name: id.to_owned(), subscription })
}

fn too_many() -> RpcError {
    RpcError::invalid_params(format!("The limit of {MAX_SUBSCRIPTIONS} subscriptions is reached."))
}

impl Listener {
    async fn run(
        &self,
        host: &Host,
        mut changes: broadcast::Receiver<Change>,
        held: impl Fn() -> Vec<Held>,
    ) {
        let of_tools = async {
            // The changes before the end of discovery are in the first list anyway.
            host.discovered().await;
            let mut tools = host.registry().changes();
            while tools.changed().await.is_ok() {
                self.list_changed(TOOLS_CHANGED, &RawJson::empty());
            }
        };
        let of_others = async {
            loop {
                match changes.recv().await {
                    Ok(change) => self.pass_on(&change, &held),
                    Err(RecvError::Lagged(_)) => self.all_changed(&held()),
                    Err(RecvError::Closed) => return,
                }
            }
        };
        tokio::join!(of_tools, of_others);
    }

    fn pass_on(&self, change: &Change, held: impl Fn() -> Vec<Held>) {
        let Change { instance, audience, method, params } = change;
        let is_addressed = match *audience {
            Audience::All => true,
            Audience::Only(owner) => owner == self.client,
            Audience::Modern => self.id.is_some(),
        };
        let key = match *method {
            RESOURCE_UPDATED => "uri",
            TASK_CHANGED => "taskId",
            _ if !is_addressed => return,
            _ => return self.list_changed(method, params),
        };
        let Some(changed) = params.text(key) else { return };
        let update = |Held { name, subscription }: Held| {
            let rest = match (&subscription.topic, *method) {
                (Topic::Resource(own), RESOURCE_UPDATED) => part_of(own, &changed)?,
                (Topic::Task(own), TASK_CHANGED) if *own == changed => "",
                _ => return None,
            };
            match subscription.source(*instance) {
                Source::Own => Some(params.replaced(&[key], &json::quote(&(name + rest)))),
                // It learns no more than the name that it gave.
                Source::Possible => Some(json!({key: name}).into()),
                Source::Other => None,
            }
        };
        if let Some(params) = held().into_iter().find_map(update) {
            self.send(method, &params);
        }
    }

    /// After changes have come faster than they could be passed on.
    fn all_changed(&self, held: &[Held]) {
        for method in [PROMPTS_CHANGED, RESOURCES_CHANGED] {
            self.list_changed(method, &RawJson::empty());
        }
        for held in held.iter().filter(|held| matches!(held.subscription.topic, Topic::Resource(_)))
        {
            self.send(RESOURCE_UPDATED, &json!({"uri": held.name}).into());
        }
    }

    fn list_changed(&self, method: &str, params: &RawJson) {
        if self.lists.contains(&method) {
            self.send(method, params);
        }
    }

    /// The id of the host's own subscription gives way to the client's.
    fn send(&self, method: &str, params: &RawJson) {
        let meta = json::with_member(
            params.get("_meta").unwrap_or_default(),
            SUBSCRIPTION_ID,
            self.id.as_deref(),
        );
        let params = params.with("_meta", Some(&*meta).filter(|meta| *meta != "{}"));
        self.sink.offer(Frame::notification(method, &params));
    }
}

/// What follows `whole` in `uri`, if that is the same resource or one within it.
fn part_of<'a>(whole: &str, uri: &'a str) -> Option<&'a str> {
    let is_within =
        |rest: &&str| rest.is_empty() || whole.ends_with('/') || rest.starts_with(['/', '?', '#']);
    uri.strip_prefix(whole).filter(is_within)
}
