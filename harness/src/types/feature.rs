//! The optional abilities of a host. A subject file claims them, and a scenario that needs one which
//! is not claimed is `unsupported`.

use std::collections::BTreeSet;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use touchstone_fixtures::script::{ConfiguredClient, ServerScript, Tls};

/// An optional ability of a host. Most mean that it honours a key of a server's config entry. A
/// scenario that needs a feature which the subject does not claim is `unsupported`.
///
/// Restarting a dead server and following `list_changed` are not features: every host is judged on
/// them.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema, Serialize,
)]
#[serde(rename_all = "snake_case")]
#[schemars(title = "Feature")]
pub(crate) enum Feature {
    /// It honours `timeout`.
    CallTimeout,
    /// It honours `connect_timeout`.
    ConnectTimeout,
    /// It has a circuit breaker for each server, which opens after three failures.
    Breaker,
    /// It honours `idle_timeout_seconds`.
    IdleStop,
    /// It honours `max_lifetime_seconds`.
    MaxLifetime,
    /// It honours `tools.include`.
    Include,
    /// It honours `tools.exclude`.
    Exclude,
    /// It honours `enabled: false`.
    DisabledServers,
    /// It offers Hermes' four tools for resources and prompts.
    Utilities,
    /// It honours `supports_parallel_tool_calls: true`.
    ParallelCalls,
    /// It sends one call at a time to a server without `supports_parallel_tool_calls`.
    SerialCalls,
    /// It expands `${VAR}` in the config.
    Variables,
    /// It reads Hermes' config format itself, so it can be given a malformed entry.
    HermesConfig,
    /// It honours `keepalive_interval`.
    Keepalive,
    /// It honours `ssl_verify` as the path of a CA certificate.
    PrivateCa,
    /// It honours `client_cert` and `client_key`.
    ClientCertificates,
    /// It honours `auth: oauth`, starting from the tokens that it is given.
    Oauth,
    /// It can do a whole OAuth sign-in to a server whose entry has `auth: oauth`.
    SignIn,
    /// It signs in with the `oauth.client_id` and `oauth.client_secret` of an entry.
    RegisteredClient,
    /// It answers sampling requests through the model that it is given.
    Sampling,
    /// It honours the keys under `sampling`.
    SamplingLimits,
    /// It honours `cwd`.
    Cwd,
    /// It honours `notifications/cancelled` from its caller.
    Cancellation,
    /// It is a gateway, and passes on what a model has no use for: annotations, `outputSchema`,
    /// `_meta` and progress.
    Passthrough,
    /// It registers the tools in `$TOUCHSTONE_BUILTINS` as its own. That is a JSON array of `name`,
    /// `description` and `result`.
    BuiltinTools,
    /// It takes a new config while it runs. The harness rewrites all its config files, then does
    /// what `reload_by` says.
    Reload,
}

impl Feature {
    /// The features of a subject whose file lists none: all that a Hermes config can express, and
    /// what a gateway does.
    /// Built-in tools and reloading are left out, since they need an adapter's help, and so is
    /// signing in, which differs too much from host to host.
    pub(crate) fn assumed() -> BTreeSet<Self> {
        use Feature::*;
        [
            CallTimeout,
            ConnectTimeout,
            Breaker,
            IdleStop,
            MaxLifetime,
            Include,
            Exclude,
            DisabledServers,
            Utilities,
            ParallelCalls,
            SerialCalls,
            Variables,
            HermesConfig,
            Keepalive,
            PrivateCa,
            ClientCertificates,
            Oauth,
            Sampling,
            SamplingLimits,
            Cwd,
            Cancellation,
            Passthrough,
        ]
        .into()
    }

    /// The features that a subject needs in order to use this fake server.
    pub(crate) fn needed_by(script: &ServerScript) -> impl Iterator<Item = Self> {
        let oauth = script.oauth.as_ref();
        let needs = [
            (Self::PrivateCa, script.tls.is_some()),
            (Self::ClientCertificates, script.tls == Some(Tls::Mutual)),
            (Self::Oauth, oauth.is_some_and(|it| !it.signed_out)),
            (Self::SignIn, oauth.is_some_and(|it| it.signed_out)),
            (
                Self::RegisteredClient,
                oauth.is_some_and(|it| it.client == Some(ConfiguredClient::Registered)),
            ),
            (Self::Sampling, script.samples()),
        ];
        needs.into_iter().filter(|(_, is_needed)| *is_needed).map(|(feature, _)| feature)
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(serde_json::json!(self).as_str().unwrap_or_default())
    }
}
