//! The rules that `obeys` names. They compare a server's messages with one another or with a schema,
//! which a pattern cannot. `judge/rules` applies them.

use std::fmt;

use schemars::JsonSchema;
use serde::Deserialize;

/// A built-in rule that compares a server's messages with one another or with a schema, which a
/// pattern cannot do.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "ServerRule", title = "Rule for obeys")]
pub(crate) enum Rule {
    /// Every frame is UTF-8 and matches the JSON Schema of its revision.
    Frames,
    /// The keys in `_meta` and `extensions` are well formed.
    MetaKeys,
    /// A revision that the server gave one client is agreed on when another client asks for it.
    Versions,
    /// No log message or elicitation URL contains the client's bearer token.
    Secrets,
    /// Each message is on one HTTP stream, and on the right one.
    Streams,
    /// Each listed tool's schemas pass their metaschema, and have no dangling `$ref`.
    ValidSchemas,
    /// Each `required` name in a listed tool's schema has a property.
    RequiredProperties,
    /// Each array in a listed tool's input schema has `items`.
    ArrayItems,
    /// Each `x-mcp-header` of a listed tool is one that a client can send.
    HeaderMarks,
    /// Every tool that answers a call is listed.
    CalledToolsAreListed,
    /// A call that has succeeded succeeds again.
    RepeatedCalls,
    /// Each result matches its tool's output schema.
    OutputSchemas,
    /// A structured result comes with `content`.
    StructuredText,
    /// `0`, `false` and `""` are not reported as missing arguments, nor dropped by a tool with
    /// `echo` in its name.
    FalsyArguments,
    /// All content has valid base64, media types and URIs.
    Content,
    /// A resource is read with the URI and media type that it is listed with.
    ListedResources,
    /// Different arguments give a different prompt.
    PromptArguments,
    /// A ping is answered before an earlier call that goes on for 250 ms more.
    Pings,
    /// Progress increases, and is sent only for the token of a request that is under way.
    Progress,
    /// A subscription is acknowledged first, and carries only what was asked for.
    Subscriptions,
    /// Task ids are unique, the status of a task that has ended does not change, and `tasks/list`
    /// is complete.
    Tasks,
    /// The server sends only requests for which the client has declared the capability.
    ClientCapabilities,
    /// The server's own requests have unique ids.
    OwnRequests,
    /// Each tool use in a sampling request is followed by its result.
    Sampling,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Frames => "every frame is UTF-8 and matches the schema of its revision",
            Self::MetaKeys => "the keys of `_meta` and of `extensions` are well formed",
            Self::Versions => "a revision that the server has is agreed on when it is asked for",
            Self::Secrets => "no log message or elicitation holds the client's token",
            Self::Streams => "each message is on one stream, and on the right one",
            Self::ValidSchemas => "every tool's schemas are valid JSON Schema",
            Self::RequiredProperties => "every required argument is among the properties",
            Self::ArrayItems => "every array in an input schema says what its items are",
            Self::HeaderMarks => "every `x-mcp-header` is one that a client can send",
            Self::CalledToolsAreListed => "every tool that answers is listed",
            Self::RepeatedCalls => "a call that has succeeded does so in this form too",
            Self::OutputSchemas => "every result matches its tool's output schema",
            Self::StructuredText => "a structured result comes with content",
            Self::FalsyArguments => "an argument that is 0, false or empty reaches the tool",
            Self::Content => "all content has a valid URI, media type and encoding",
            Self::ListedResources => "a resource is read as it is listed",
            Self::PromptArguments => "other arguments give another prompt",
            Self::Pings => "a ping is answered before a slow call that came first",
            Self::Progress => "progress rises, and is only for a token of a request under way",
            Self::Subscriptions => "a subscription is acknowledged, and carries what was asked for",
            Self::Tasks => "tasks have their own ids, and change status as they may",
            Self::ClientCapabilities => "the server asks only for what the client has declared",
            Self::OwnRequests => "the server's own requests can be told apart",
            Self::Sampling => "each tool use in a sampling request is followed by its result",
        })
    }
}
