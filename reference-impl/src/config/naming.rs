//! The `mcp_tool_naming` setting. The registry's name table shortens these names and settles collisions.

/// How a server's name and a tool's name are joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Naming {
    /// `mcp__SERVER__TOOL`
    #[default]
    Current,
    /// `mcp_SERVER_TOOL`, as in earlier versions of Hermes.
    Legacy,
}

impl Naming {
    pub(crate) fn prefix(self, server: &str) -> String {
        match self {
            Self::Current => format!("mcp__{}__", sanitize(server)),
            Self::Legacy => format!("mcp_{}_", sanitize(server)),
        }
    }

    /// The name that a user would expect, before it is shortened or found taken.
    pub(crate) fn join(self, server: &str, tool: &str) -> String {
        self.prefix(server) + &sanitize(tool)
    }
}

/// `name` with `_` for each character that is not an ASCII letter or digit.
pub(crate) fn sanitize(name: &str) -> String {
    name.chars()
        .map(|character| if character.is_ascii_alphanumeric() { character } else { '_' })
        .collect()
}
