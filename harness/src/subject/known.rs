//! The subject files that are built into the binary.

/// A subject's name, its file, and the files beside that.
pub(super) type Known = (&'static str, &'static str, &'static [(&'static str, &'static str)]);

/// Takes a subject's folder, and the files that it needs by their paths from there.
macro_rules! known {
    ($name:literal $(, $file:literal)*) => {(
        $name,
        include_str!(concat!("../../subjects/", $name, "/subject.yaml")),
        &[$(($file, include_str!(concat!("../../subjects/", $name, "/", $file)))),*],
    )};
}

pub(super) const KNOWN: &[Known] = &[
    #[cfg(feature = "reference")]
    known!("reference"),
    #[cfg(feature = "reference")]
    known!("reference-agent"),
    #[cfg(feature = "reference")]
    known!("reference-bridge"),
    #[cfg(feature = "reference")]
    known!("reference-http"),
    #[cfg(feature = "reference")]
    known!("reference-server"),
    known!("hermes", "adapter.py"),
    known!("hermes-cli"),
    known!("hermes-bridge"),
    known!("codex"),
    known!("codex-gateway"),
    known!("opencode"),
    known!("gemini-cli"),
    known!("qwen-code"),
    known!("fastmcp", "adapter.py", "../sign_in.py"),
    known!("langchain", "adapter.py", "../driver.py"),
    known!("openai-agents", "adapter.py", "../driver.py"),
    known!("pydantic-ai", "adapter.py", "../driver.py", "../sign_in.py"),
    known!("contextforge", "adapter.py"),
    known!("litellm"),
    known!("mcp-proxy"),
];

macro_rules! baselines {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../subjects/", $name, "/baseline.yaml")))),*]
    };
}

/// The other people's subjects that were certified, each with the text of its baseline.
pub(crate) const BASELINES: &[(&str, &str)] = baselines!(
    "codex",
    "contextforge",
    "fastmcp",
    "gemini-cli",
    "hermes",
    "hermes-bridge",
    "hermes-cli",
    "langchain",
    "litellm",
    "mcp-proxy",
    "openai-agents",
    "opencode",
    "pydantic-ai",
    "qwen-code"
);
