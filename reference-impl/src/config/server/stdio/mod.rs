//! The entry of a server that the host starts as a child process.

pub(super) mod danger;

use std::env;
use std::path::{Path, PathBuf};

use crate::config::Variables;
use crate::config::document::{Field, LineError, Node, Read, Section, Value};
use crate::config::home::expand_tilde;
use crate::config::variables::network;

/// A server that the host starts as a child process.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StdioConfig {
    /// A path, or a name to look up in `PATH`.
    pub command: String,
    /// Passed as they are, with no shell between.
    pub args: Vec<String>,
    /// Those of `envFile`, and then those of `env`.
    pub env: Vec<(String, String)>,
    /// The server's working directory, or `None` for the host's own.
    pub cwd: Option<PathBuf>,
    /// The proxy and certificate variables of the home, which every server gets.
    pub(crate) network: Vec<(String, String)>,
}

/// Why `args` that is one text cannot be split into arguments.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ArgsError {
    #[error("this text begins as a list or a mapping does, and is no list of arguments")]
    NotAList,
    #[error("a quote in this text is not closed")]
    OpenQuote,
}

impl StdioConfig {
    pub(crate) fn read(entry: &Section<'_>) -> Result<Self, LineError> {
        let command = entry.get("command").text()?.unwrap_or_default().trim().to_owned();
        // The arguments of these are read by a shell, which has its own `$NAME` and `~`.
        let is_script = danger::is_shell(&command) || Path::new(&command).ends_with("ssh");
        let args = if is_script { entry.get("args").native() } else { entry.get("args") };

        let mut file = entry.get("envFile");
        // A shared entry often names a file that only some of its users have.
        if let Some(path) = file.filled_text()?.map(|path| expand_tilde(path.trim()))
            && path.try_exists().is_ok_and(|exists| !exists)
        {
            let path = path.display();
            file.warn(format!("there is no file {path} (the server starts without it)"));
            file = file.emptied();
        }
        let from_file = read_env_file(&file)?;
        let mut env = from_file.map(|(_, assigned)| assigned).unwrap_or_default();
        for (name, field) in entry.get("env").section()?.entries() {
            env.retain(|(earlier, _)| earlier != name);
            env.push((name.to_owned(), in_home(&field, field.text()?.unwrap_or_default())));
        }
        let cwd = entry.get("cwd").filled_text()?.or(entry.get("workdir").filled_text()?);
        let variables = args.variables().iter();
        let mut network =
            Vec::from_iter(variables.filter_map(|(name, it)| network::inherit(name, it)));
        network.sort();
        Ok(Self {
            command,
            args: read_args(&args)?.into_iter().map(|word| in_home(&args, word)).collect(),
            env,
            cwd: cwd.map(|folder| expand_tilde(folder.trim())),
            network,
        })
    }

    /// `path` as the server would find it, from its working directory.
    pub(crate) fn resolve(&self, path: impl AsRef<Path>) -> PathBuf {
        let mut folder = env::current_dir().unwrap_or_default();
        folder.extend(&self.cwd);
        folder.join(path)
    }
}

/// Reads the env file that `field` names. Returns the field's variables with the file's laid over
/// them, and the file's alone.
pub(crate) fn read_env_file(field: &Field<'_>) -> Read<(Variables, Vec<(String, String)>)> {
    let Some(path) = field.filled_text()? else { return Ok(None) };
    let (path, mut variables) = (expand_tilde(path.trim()), field.variables().clone());
    let read = variables.read_file(&path);
    let (assigned, problems) =
        read.map_err(|it| field.error(format!("{}: {it}", path.display())))?;
    problems.into_iter().for_each(|problem| field.warn(problem));
    Ok(Some((variables, assigned)))
}

fn read_args(field: &Field<'_>) -> Result<Vec<String>, LineError> {
    let Some(line) = field.written_text() else { return Ok(field.texts()?.unwrap_or_default()) };
    let split = |line: &str| split_args(line).map_err(|error| field.error(error));
    // A variable that stands alone holds the whole line. Any other stays within its argument.
    if line.starts_with("${") && line.find('}') == Some(line.len() - 1) {
        return split(&field.expand(line)?);
    }
    split(line)?.iter().map(|word| field.expand(word)).collect()
}

/// Reads `args` that is one text: a list as JSON or Python writes it, or else a shell's words.
pub(crate) fn split_args(line: &str) -> Result<Vec<String>, ArgsError> {
    if !line.trim_start().starts_with(['[', '{', '(']) {
        // shlex would drop a word that begins with `#`, and all that follow. No argument has a NUL.
        let words = shlex::split(&line.replace('#', "\0")).ok_or(ArgsError::OpenQuote)?;
        return Ok(words.iter().map(|word| word.replace('\0', "#")).collect());
    }
    let Ok(Node { value: Value::List(items), .. }) = Node::parse(line) else {
        return Err(ArgsError::NotAList);
    };
    let word = |item: Node| match item.value {
        Value::Text(word) => Ok(word),
        _ => Err(ArgsError::NotAList),
    };
    items.into_iter().map(word).collect()
}

/// Expands a leading `~/` in pasted JSON only: Hermes passes it on as it is, and other hosts do
/// not.
fn in_home(field: &Field<'_>, text: String) -> String {
    if field.is_pasted() && text.starts_with("~/") {
        return expand_tilde(&text).display().to_string();
    }
    text
}
