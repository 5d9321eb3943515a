//! The tasks that servers run for the gateway's clients. A task keeps its server's id for it,
//! unless another has that already.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use indexmap::IndexMap;
use touchstone_support::lock;

use crate::client::server::{Hold, KeepAwake, Server};
use crate::json::{self, RawJson};
use crate::rpc::ClientId;
use crate::rpc::names::RELATED_TASK;

const MAX_TASKS: usize = 10_000;
const RELATED_ID: [&str; 3] = ["_meta", RELATED_TASK, "taskId"];

#[derive(Default)]
pub(super) struct TaskTable(Mutex<Table>);

#[derive(Default)]
struct Table {
    /// By public id, the oldest first.
    tasks: IndexMap<String, Task>,
    /// Each instance of a server counts for itself, so the owner is part of the key.
    public_ids: HashMap<(Key, Option<ClientId>), String>,
    renamed: u64,
}

/// A server's name, and its own id for the task.
type Key = (String, String);

struct Task {
    key: Key,
    /// `None` for a modern client.
    owner: Option<ClientId>,
    state: State,
    /// Held until its outcome has been fetched.
    awake: Option<KeepAwake>,
}

#[derive(PartialEq)]
enum State {
    /// Only a status of it has come.
    Early,
    Announced,
    /// Its server has given its id to a later task. Its public id stays taken.
    Retired,
}

impl TaskTable {
    /// Notes the task that an interim result announces, if any, and gives the result its public id.
    pub(super) fn on_created(
        &self,
        server: &Arc<Server>,
        owner: Option<ClientId>,
        result: &RawJson,
    ) -> RawJson {
        let path: &[&str] = if owner.is_some() { &["task", "taskId"] } else { &["taskId"] };
        let Some(own) = json::at(result.as_str(), path).and_then(json::string) else {
            return result.clone();
        };
        let (awake, mut table) =
            (KeepAwake::new(&server.serving(owner), Hold::Task), lock(&self.0));
        let key = (server.name().to_owned(), own.into_owned());
        table.retire(&key, owner);
        let public = table.claim(key, owner);
        if let Some(task) = table.tasks.get_mut(&public) {
            (task.state, task.awake) = (State::Announced, Some(awake));
        }
        drop(table);
        self.to_public(server.name(), owner, &result.replaced(path, &json::quote(&public)))
    }

    /// A task's status may come before the result that announces the task.
    pub(super) fn on_status(
        &self,
        server: &str,
        owner: Option<ClientId>,
        params: &RawJson,
    ) -> Option<RawJson> {
        let public =
            lock(&self.0).claim((server.to_owned(), params.text("taskId")?.into_owned()), owner);
        Some(params.replaced(&["taskId"], &json::quote(&public)))
    }

    /// The server may be stopped again, as far as this task goes.
    pub(super) fn on_ended(&self, public: &str) {
        let _awake = lock(&self.0).tasks.get_mut(public).and_then(|task| task.awake.take());
    }

    /// The server and its own id, if the task is `owner`'s.
    pub(super) fn find(&self, public: &str, owner: Option<ClientId>) -> Option<Key> {
        lock(&self.0)
            .tasks
            .get(public)
            .filter(|task| task.owner == owner && task.state != State::Retired)
            .map(|task| task.key.clone())
    }

    pub(super) fn public_id(
        &self,
        server: &str,
        own: &str,
        owner: Option<ClientId>,
    ) -> Option<String> {
        lock(&self.0).public_ids.get(&((server.to_owned(), own.to_owned()), owner)).cloned()
    }

    /// A server's params or result, with the public id of its related task.
    pub(super) fn to_public(
        &self,
        server: &str,
        owner: Option<ClientId>,
        message: &RawJson,
    ) -> RawJson {
        self.with_related(message, |own| self.public_id(server, own, owner))
    }

    /// A client's result, with the server's own id for its related task.
    pub(super) fn to_own(&self, owner: Option<ClientId>, message: &RawJson) -> RawJson {
        self.with_related(message, |public| Some(self.find(public, owner)?.1))
    }

    pub(super) fn forget_those_of(&self, client: ClientId) {
        lock(&self.0).remove(|_, task| task.owner == Some(client));
    }

    fn with_related(&self, message: &RawJson, other: impl Fn(&str) -> Option<String>) -> RawJson {
        let is_any_renamed = lock(&self.0).renamed > 0;
        let id =
            is_any_renamed.then(|| other(&json::string(json::at(message.as_str(), &RELATED_ID)?)?));
        id.flatten()
            .map_or_else(|| message.clone(), |id| message.replaced(&RELATED_ID, &json::quote(&id)))
    }
}

impl Table {
    /// A legacy server's new process may count anew. The earlier id must not lead to the new task.
    fn retire(&mut self, key: &Key, owner: Option<ClientId>) {
        let key = (key.clone(), owner);
        let earlier = self.public_ids.get(&key).and_then(|public| self.tasks.get_mut(public));
        if let Some(task) = earlier.filter(|it| owner.is_some() && it.state == State::Announced) {
            task.state = State::Retired;
            task.awake = None;
            self.public_ids.remove(&key);
        }
    }

    /// The public id of `owner`'s task with this key, which is added if it is new.
    fn claim(&mut self, key: Key, owner: Option<ClientId>) -> String {
        if let Some(public) = self.public_ids.get(&(key.clone(), owner)) {
            return public.clone();
        }
        if self.tasks.len() >= MAX_TASKS {
            self.remove(|position, _| position < MAX_TASKS / 10);
        }
        let mut public = key.1.clone();
        while self.tasks.contains_key(&public) {
            self.renamed += 1;
            public = format!("{}~{}", key.1, self.renamed);
        }
        self.public_ids.insert((key.clone(), owner), public.clone());
        self.tasks.insert(public.clone(), Task { key, owner, state: State::Early, awake: None });
        public
    }

    fn remove(&mut self, is_over: impl Fn(usize, &Task) -> bool) {
        let mut positions = 0..;
        self.tasks.retain(|_, task| !is_over(positions.next().unwrap_or_default(), task));
        self.public_ids.retain(|_, public| self.tasks.contains_key(public));
    }
}
