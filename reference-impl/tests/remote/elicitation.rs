//! What a server is told when it asks the user to fill in a form.

use std::future;

use hermes_ref::Handlers;
use hermes_ref::rmcp::model::{ElicitResult, ElicitationAction};
use serde_json::{Value, json};

use crate::remote::mock;
use crate::remote::setup::{Setup, call};

/// What the server is told when it puts a form to the user.
async fn answer(handlers: Handlers, settings: Value) -> Value {
    let server = mock::server().await;
    let setup = Setup::with_server(json!({"url": mock::url(&server), "elicitation": settings}));
    let fields = json!({
        "city": {"type": "string", "default": "Oslo"},
        "nights": {"type": "integer", "default": 2},
        "note": {"type": "string"},
    });
    let form = json!({"message": "Where to?", "requestedSchema": {"type": "object", "properties": fields}});
    let ask = json!({"method": "elicitation/create", "params": form});
    call(&setup.host_with(handlers).await, json!({"ask": ask})).await["result"].take()
}

fn user_who(action: ElicitationAction) -> Handlers {
    Handlers::default().on_elicitation(move |server, form| {
        assert_eq!((server, json!(form)["message"].as_str()), ("s", Some("Where to?")));
        let mut answer = ElicitResult::new(action.clone());
        answer.content = Some(json!({"city": "Lima"}));
        future::ready(answer)
    })
}

#[tokio::test]
async fn an_accepted_form_gets_defaults_for_what_was_left_out() {
    assert_eq!(
        answer(user_who(ElicitationAction::Accept), json!({})).await,
        json!({"action": "accept", "content": {"city": "Lima", "nights": 2}})
    );
}

#[tokio::test]
async fn a_cancelled_form_gives_away_nothing_that_was_typed() {
    assert_eq!(
        answer(user_who(ElicitationAction::Cancel), json!({})).await,
        json!({"action": "cancel"})
    );
}

#[tokio::test]
async fn a_form_is_cancelled_when_nobody_can_be_asked() {
    assert_eq!(answer(Handlers::default(), json!({})).await, json!({"action": "cancel"}));
}

#[tokio::test]
async fn a_form_that_is_never_answered_is_cancelled() {
    let absent = Handlers::default().on_elicitation(|_, _| future::pending());
    assert_eq!(answer(absent, json!({"timeout": 0.01})).await, json!({"action": "cancel"}));
}
