//! What a step goes through: the pages of a listing, the items of an earlier answer, or variations
//! on the calls that the user has allowed.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::scenario::Pattern;

/// A paginated list that a server may have.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
#[schemars(title = "Listing")]
pub(crate) enum Listing {
    /// The result of `tools/list`.
    Tools,
    /// The result of `prompts/list`.
    Prompts,
    /// The result of `resources/list`.
    Resources,
    /// The result of `resources/templates/list`.
    Templates,
    /// The result of `tasks/list`.
    Tasks,
}

impl Listing {
    pub(crate) const ALL: [Self; 5] =
        [Self::Tools, Self::Prompts, Self::Resources, Self::Templates, Self::Tasks];

    pub(crate) fn by_method(method: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.method() == method)
    }

    pub(crate) fn method(self) -> &'static str {
        self.facts()[0]
    }

    /// The field of a page that holds its items.
    pub(crate) fn field(self) -> &'static str {
        self.facts()[1]
    }

    /// The field that tells one item from another.
    pub(crate) fn key(self) -> &'static str {
        self.facts()[2]
    }

    /// A JSON pointer into the server's capabilities.
    pub(crate) fn capability(self) -> &'static str {
        self.facts()[3]
    }

    fn facts(self) -> [&'static str; 4] {
        match self {
            Self::Tools => ["tools/list", "tools", "name", "/tools"],
            Self::Prompts => ["prompts/list", "prompts", "name", "/prompts"],
            Self::Resources => ["resources/list", "resources", "uri", "/resources"],
            Self::Templates => {
                ["resources/templates/list", "resourceTemplates", "uriTemplate", "/resources"]
            }
            Self::Tasks => ["tasks/list", "tasks", "taskId", "/tasks/list"],
        }
    }
}

/// The items of an earlier answer, for each of which a step makes a request. Of more than 40 items,
/// 40 are taken, spread from first to last. An item whose `size` is over 4 MiB is left out, and the
/// step ends once it has read that much.
///
/// The step's `with` can use these placeholders:
///
/// - `$ITEM` is the item, and `$ITEM/FIELD` a field of it. Either may be part of a longer string.
/// - `$FILLED` is a template's URI or a prompt's required arguments, with `fill` for each value.
/// - `$VARIABLE` is the name of a template's first variable, or of a prompt's first argument.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Each", title = "Request for each item")]
pub(crate) struct Each<Step> {
    /// The label of the step whose results have the items.
    #[serde(rename = "in")]
    pub(crate) step: Step,
    /// A JSON pointer into each of those results, to a list of items or to one item.
    pub(crate) at: String,
    /// Takes only the items that match.
    pub(crate) like: Option<Pattern>,
    /// The value that `$FILLED` gives every variable or argument. `$SUGGESTED` makes one request
    /// for each of the server's first eight completions for the item that contain no `/`. Default:
    /// `1`.
    pub(crate) fill: Option<String>,
}

impl Each<String> {
    pub(super) fn resolve<E>(
        self,
        index_of: impl Fn(String) -> Result<usize, E>,
    ) -> Result<Each<usize>, E> {
        Ok(Each { step: index_of(self.step)?, at: self.at, like: self.like, fill: self.fill })
    }
}

/// How a call differs from the one that the user has named. Arguments are changed only in ways that
/// the tool's input schema refuses, in at most 12 calls for a tool in one step.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
#[schemars(title = "Call variation")]
pub(crate) enum Variation {
    /// No `arguments` key, for a tool that the user has named without arguments.
    Omitted,
    /// One argument is left out.
    Missing,
    /// One argument has a type that cannot be coerced to the right one.
    Mistyped,
    /// One argument is outside its `enum` or a bound on its value or length, or is a fraction for
    /// an integer.
    OutOfRange,
    /// One more argument, where the schema allows no others.
    UnknownKey,
    /// Arguments that only a JSON Schema keyword later than draft-07 refuses.
    NewerKeywords,
    /// A string, a list and a number as `arguments`.
    NotAnObject,
    /// The `Mcp-Name` header is in base64.
    EncodedName,
    /// The `Mcp-Name` header is in base64, between markers that are wrongly in upper case.
    MisencodedName,
    /// Each `Mcp-Param-*` header is left out.
    NoParamHeader,
    /// Each `Mcp-Param-*` header has a value that differs from its argument.
    OtherParamHeader,
    /// Each `Mcp-Param-*` header has a byte that is not ASCII.
    IllegalParamHeader,
    /// The call unchanged, if it lacks an argument that has `x-mcp-header`.
    NoMirroredValue,
}
