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
    known!("cline"),
    known!("fastmcp", "adapter.py", "../sign_in.py"),
    known!("langchain", "adapter.py", "../driver.py"),
    known!("openai-agents", "adapter.py", "../driver.py"),
    known!("pydantic-ai", "adapter.py", "../driver.py", "../sign_in.py"),
    known!("python-sdk", "adapter.py", "../driver.py"),
    known!("google-adk", "adapter.py", "../driver.py"),
    known!("strands", "adapter.py", "../driver.py"),
    known!("rmcp", "adapter.rs"),
    known!("typescript-sdk", "adapter.mjs", "../driver.mjs", "../installed.mjs"),
    known!("vercel-ai", "adapter.mjs", "../driver.mjs", "../installed.mjs"),
    known!("mastra", "adapter.mjs", "../driver.mjs", "../installed.mjs"),
    known!("mcp-remote", "adapter.mjs", "../driver.mjs", "../installed.mjs"),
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
    "cline",
    "codex",
    "contextforge",
    "fastmcp",
    "gemini-cli",
    "google-adk",
    "hermes",
    "hermes-bridge",
    "hermes-cli",
    "langchain",
    "litellm",
    "mastra",
    "mcp-proxy",
    "mcp-remote",
    "openai-agents",
    "opencode",
    "pydantic-ai",
    "python-sdk",
    "qwen-code",
    "rmcp",
    "strands",
    "typescript-sdk",
    "vercel-ai"
);

#[cfg(all(test, feature = "reference"))]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::*;

    #[test]
    fn every_subject_is_built_in_with_all_its_files() {
        let folders = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("subjects")).unwrap();
        for folder in
            folders.map(|it| it.unwrap().path()).filter(|it| it.join("subject.yaml").exists())
        {
            let known = KNOWN.iter().find(|(name, ..)| folder.ends_with(name));
            let (name, text, files) = known.unwrap_or_else(|| panic!("{folder:?} is not known"));
            let has = |file: &str| files.iter().any(|(name, _)| *name == file);
            for own in ["adapter.py", "adapter.mjs", "adapter.rs"] {
                assert_eq!(has(own), folder.join(own).exists(), "{name}: {own}");
            }
            let texts = || files.iter().map(|(_, text)| text).chain([text]);
            for (shared, use_of_it) in [
                ("../driver.py", "import driver"),
                ("../sign_in.py", "from sign_in import"),
                ("../driver.mjs", "../driver.mjs"),
                ("../installed.mjs", "../installed.mjs"),
            ] {
                assert_eq!(
                    has(shared),
                    texts().any(|it| it.contains(use_of_it)),
                    "{name}: {shared}"
                );
            }
        }
    }
}
