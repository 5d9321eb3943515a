//! The implementation under test. A [`Subject`] is what its file says: what it claims, and how it is
//! configured. A [`Scratch`] launches it, as a [`SubjectProcess`].

mod address;
mod browser;
mod claims;
mod describe;
mod entries;
mod install;
mod known;
mod log;
pub(crate) mod log_files;
mod on_http;
mod port;
mod process;
mod reaper;
mod redact;
#[cfg(feature = "reference")]
mod reference;
mod scratch;
mod scratch_folder;
mod sign_in;
mod starter;
mod template;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::process::ExitCode;

use schemars::JsonSchema;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use serde_saphyr::Spanned;
use touchstone_fixtures::Revision;
use touchstone_fixtures::shorthand::Many;
use touchstone_fixtures::timing::Timings;
use touchstone_support::suggest;

pub(crate) use self::address::{Address, AddressTemplate, refuse_url};
use self::browser::SignInPage;
pub(crate) use self::entries::server_entries;
use self::install::Install;
pub(crate) use self::known::BASELINES;
use self::known::{KNOWN, Known};
pub(crate) use self::process::SubjectProcess;
pub(crate) use self::redact::Redactor;
pub(crate) use self::scratch::{Builtin, PROMPT, Scratch, ServerEntries, Setup};
pub(crate) use self::scratch_folder::scratch_folder;
pub(crate) use self::starter::{Language, Starter};
use self::template::{LaunchTemplates, Template};
use crate::scenario::or_default;
use crate::types::{
    AdapterChoice, Feature, Format, InputError, Pair, Profile, Role, Source, Transport,
};

const NAME_RULE: &str =
    "a name starts with a letter or digit and holds only those, spaces, `-`, `_` and `.`";

/// How to start a program under test, and what it claims to support.
///
/// The values of `command`, `sign_in`, `cwd`, `env` and `files` are MiniJinja templates.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Subject file")]
pub(crate) struct File {
    #[serde(rename = "format")]
    #[schemars(with = "Format")]
    _format: IgnoredAny,
    /// Its name in reports. It starts with a letter or digit, and has only those, spaces, `-`, `_`
    /// and `.`.
    #[schemars(with = "String")]
    name: Spanned<String>,
    /// What it is, for reports.
    #[serde(default)]
    description: String,
    /// Its version, for reports.
    version: Option<String>,
    /// For an adapter: which of the library's documented usages it follows. Every report shows
    /// this.
    usage: Option<String>,
    /// For an adapter: what it decides because the library does not. The scenarios about that are
    /// `unsupported`.
    #[serde(default)]
    adapter_decides: Many<AdapterChoice>,
    /// The kind of program, which decides the scenarios that it runs. Default: `host`.
    #[serde(default)]
    role: Role,
    /// For a server or a bridge: the tools that scenarios may call. For an agent: a harmless tool
    /// of its own that the model calls to pass a turn, with `$TURN` in its arguments. Default: none
    /// is called.
    #[serde(default)]
    tool: Option<Many<NamedTool>>,
    /// Files inside the scratch home that count as its stderr.
    #[serde(default)]
    #[schemars(with = "Many<String>")]
    logs: Many<Spanned<String>>,
    /// The program and its arguments. Required, except for a server that is already running at
    /// `url`.
    #[schemars(with = "Option<Vec<String>>")]
    command: Option<Spanned<Vec<Spanned<String>>>>,
    /// The command by which its user signs in to `{{ server }}`. It has the host's `cwd`, `env` and
    /// template variables, and needs the feature `sign_in`. Default: the host signs in by itself
    /// after a 401.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    sign_in: Vec<Spanned<String>>,
    /// How it shows its user the sign-in page. Default: `opened`.
    #[serde(default)]
    sign_in_page: SignInPage,
    /// Its Streamable HTTP endpoint. With a `command`, it must contain `{{ port }}`. Without one,
    /// the subject is a server that is already running. An agent has none. Default: it speaks on
    /// stdio.
    #[schemars(with = "Option<String>")]
    url: Option<Spanned<String>>,
    /// HTTP headers for every request to `url`. `${NAME}` is a variable of your environment.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, String>")]
    headers: BTreeMap<String, Spanned<String>>,
    /// Its working directory. Default: the subject file's folder.
    #[schemars(with = "Option<String>")]
    cwd: Option<Spanned<String>>,
    /// Environment variables to set.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, String>")]
    env: BTreeMap<String, Spanned<String>>,
    /// The names of your own environment variables to pass on. No report shows their values.
    #[serde(default)]
    pass_env: Many<String>,
    /// Files to write before it starts, by path inside the scratch home.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, String>")]
    files: BTreeMap<String, Spanned<String>>,
    /// Keys to add to each server's config entry. A scenario's own value for a key replaces the
    /// whole value given here.
    #[serde(default)]
    server_settings: Map<String, Value>,
    /// The features that it claims. Default: all but `builtin_tools`, `reload`, `sign_in` and
    /// `registered_client`.
    features: Option<Vec<Feature>>,
    /// The transports that a host can speak to its servers. A server or a bridge is tested on the
    /// one by which it is reached. Default: `stdio`.
    #[serde(default)]
    transports: Many<Transport>,
    /// The protocol revisions that it speaks. Default: `2025-11-25`.
    #[serde(default)]
    revisions: Many<Revision>,
    /// Transports and revisions that it speaks, but not together.
    #[serde(default)]
    except: Vec<Pair>,
    /// Its default profile. Default: `all`.
    #[serde(default)]
    profile: Profile,
    /// Its deadlines and pauses, where they differ from the defaults.
    #[serde(default)]
    timings: Timings,
    /// With the feature `reload`: how it learns of a new config. Default: `method`.
    #[serde(default)]
    reload_by: ReloadBy,
    /// What `touchstone subjects install` installs for it.
    install: Option<Install>,
    /// The name of its folder in the cache. Subjects with the same `install` can share one.
    /// Default: its `name`.
    #[schemars(with = "Option<String>")]
    install_as: Option<Spanned<String>>,
}

/// A tool of the subject's own that the harness may call.
#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Callable tool")]
pub(crate) struct NamedTool {
    /// The tool's name.
    pub(crate) name: String,
    /// The arguments to call it with.
    #[serde(default)]
    pub(crate) arguments: Map<String, Value>,
}

/// How a subject is told that its config has changed.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(title = "Reload method")]
pub(crate) enum ReloadBy {
    /// The harness sends the request `touchstone/reload`, which the subject answers once it has
    /// read its config again.
    #[default]
    Method,
    /// The harness sends SIGHUP.
    Sighup,
    /// The subject watches its config files.
    Watching,
}

/// A host or a server to certify.
#[derive(Clone, Debug)]
pub struct Subject {
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) version: Option<String>,
    pub(crate) usage: Option<String>,
    adapter_decides: Vec<AdapterChoice>,
    pub(crate) role: Role,
    pub(crate) tools: Vec<NamedTool>,
    pub(crate) features: BTreeSet<Feature>,
    pub(crate) transports: BTreeSet<Transport>,
    pub(crate) revisions: BTreeSet<Revision>,
    /// Transports and revisions that it speaks, but not together.
    except: Vec<Pair>,
    pub(crate) profile: Profile,
    pub(crate) timings: Timings,
    pub(crate) reload_by: ReloadBy,
    /// The arguments of `touchstone certify` that choose this subject.
    pub(crate) selector: Vec<String>,
    install: Option<Install>,
    /// Its folder in the cache, which subjects with the same `install` can share.
    install_as: String,
    folder: Folder,
    templates: LaunchTemplates,
    /// `None` if it is reached on stdio, or through its model.
    pub(crate) address: Option<AddressTemplate>,
}

/// Where the files that come with a subject are.
#[derive(Clone, Debug)]
enum Folder {
    OnDisk(PathBuf),
    Embedded(&'static [(&'static str, &'static str)]),
}

impl Subject {
    /// A known subject by name, such as `reference`, or a subject file, or a folder that holds a
    /// `subject.yaml`.
    pub fn find(name_or_path: &str) -> Result<Self, InputError> {
        refuse_url(name_or_path, "a subject's name or file", "--server --url")?;
        let path = Path::new(name_or_path);
        let mut subject = if let Some(known) = KNOWN.iter().find(|(name, ..)| *name == name_or_path)
        {
            Self::embedded(known)?
        } else if path.exists() || name_or_path.contains(['/', '.']) {
            let file = if path.is_dir() { path.join("subject.yaml") } else { path.to_owned() };
            let source = Source::read(&file)?;
            let folder =
                std::path::absolute(&file).ok().and_then(|file| Some(file.parent()?.to_owned()));
            Self::parse(source, Folder::OnDisk(folder.unwrap_or_default()))?
        } else {
            let file = format!("{name_or_path}.yaml");
            let hint = match Path::new(&file).exists() {
                true => format!("did you mean `{file}`?"),
                false if name_or_path.starts_with("reference") && !cfg!(feature = "reference") => {
                    "this build lacks the `reference` feature; name your own subject".to_owned()
                }
                false => suggest::hint(name_or_path, KNOWN.iter().map(|(name, ..)| *name)),
            };
            return Err(InputError::new(format!(
                "there is no subject or subject file named `{name_or_path}`"
            ))
            .with_help(hint));
        };
        if name_or_path != "reference" {
            subject.selector = vec!["--subject".to_owned(), name_or_path.to_owned()];
        }
        Ok(subject)
    }

    /// What its selector may name: its file or folder, or its program and script.
    pub(crate) fn files_named(&self) -> impl Iterator<Item = PathBuf> {
        self.selector.iter().map(PathBuf::from).flat_map(|word| [word.join("subject.yaml"), word])
    }

    /// A command that speaks MCP on stdio and reads a Hermes config, with Hermes' timings.
    pub fn from_command(command: &[String]) -> Result<Self, InputError> {
        let program =
            command.first().ok_or_else(|| InputError::new("the subject's command is empty"))?;
        refuse_url(program, "a command", "--server --url")?;
        let name = Path::new(program).file_name().unwrap_or_default().display().to_string();
        Self::without_file(name, command)
    }

    fn without_file(name: String, command: &[String]) -> Result<Self, InputError> {
        let folder = std::env::current_dir()
            .map_err(|error| InputError::new(format!("the current folder: {error}")))?;
        Ok(Self {
            name,
            address: None,
            description: String::new(),
            version: None,
            usage: None,
            adapter_decides: Vec::new(),
            role: Role::Host,
            tools: Vec::new(),
            features: Feature::assumed(),
            transports: or_default(Many::default()),
            revisions: or_default(Many::default()),
            except: Vec::new(),
            profile: Profile::default(),
            timings: Timings::default(),
            reload_by: ReloadBy::default(),
            selector: ["--".to_owned()].into_iter().chain(command.iter().cloned()).collect(),
            install: None,
            install_as: String::new(),
            folder: Folder::OnDisk(folder),
            templates: LaunchTemplates {
                command: command.iter().cloned().map(Template::Literal).collect(),
                ..LaunchTemplates::default()
            },
        })
    }

    /// A relative path is taken from the current folder, and not from the one in which it runs.
    pub(crate) fn replace_program(&mut self, program: &str) -> Result<(), InputError> {
        let program = if program.contains('/') {
            std::path::absolute(program).map_err(InputError::new)?.display().to_string()
        } else {
            program.to_owned()
        };
        if self.is_running() {
            return Err(InputError::new(format!("--program: {} has no command", self.name)));
        }
        self.templates.command.splice(..1, [Template::Literal(program)]);
        Ok(())
    }

    /// Makes an agent of a subject with no file. It finds its model by the providers' variables.
    pub(crate) fn make_agent(&mut self) {
        self.role = Role::Agent;
        self.templates.env = template::provider_variables();
    }

    pub(crate) fn known() -> Result<Vec<Self>, InputError> {
        KNOWN.iter().map(|(name, ..)| Self::find(name)).collect()
    }

    fn embedded((name, text, files): &Known) -> Result<Self, InputError> {
        Self::parse(
            Source { name: format!("{name}/subject.yaml"), text: text.to_string() },
            Folder::Embedded(files),
        )
    }

    fn parse(source: Source, folder: Folder) -> Result<Self, InputError> {
        let file: File = source.parse()?;
        let mut names = std::iter::once(&file.name).chain(&file.install_as);
        if let Some(name) = names.find(|name| !is_valid_name(&name.value)) {
            return Err(source.error(name.defined, NAME_RULE));
        }
        if let Some(command) = file.command.as_ref().filter(|command| command.value.is_empty()) {
            return Err(source
                .error(command.defined, "`command` is empty")
                .with_help("give the program and its arguments as a list"));
        }
        let claims_sign_in = file.features.as_ref().is_some_and(|it| it.contains(&Feature::SignIn));
        if let Some(word) = file.sign_in.first().filter(|_| !claims_sign_in) {
            return Err(source
                .error(word.defined, "this command would never run")
                .with_help("add `sign_in` to `features`"));
        }
        let address = on_http::address_in(&file, &source)?;
        let command = file.command.map(|command| command.value).unwrap_or_default();
        let template = |text: Spanned<String>| Template::parse(text, &source);
        let template_map =
            |texts: BTreeMap<String, Spanned<String>>| -> Result<Vec<_>, InputError> {
                texts.into_iter().map(|(key, text)| Ok((key, template(text)?))).collect()
            };
        let mut paths = (file.files.iter().map(|(path, text)| (path, text.defined)))
            .chain(file.logs.iter().map(|path| (&path.value, path.defined)));
        if let Some((path, at)) = paths.find(|(path, _)| !stays_inside(path)) {
            return Err(source.error(at, format!("`{path}` is not a path inside the scratch home")));
        }
        let with_server = |word| Template::parse_with(word, &source, Some("server"));
        let templates = LaunchTemplates {
            sign_in: file.sign_in.into_iter().map(with_server).collect::<Result<_, _>>()?,
            sign_in_page: file.sign_in_page,
            command: command.into_iter().map(template).collect::<Result<_, _>>()?,
            cwd: file.cwd.map(template).transpose()?,
            env: template_map(file.env)?,
            pass_env: file.pass_env.0,
            files: template_map(file.files)?,
            logs: file.logs.iter().map(|path| path.value.clone()).collect(),
            server_settings: file.server_settings,
        };
        let mut subject = Self {
            address,
            install_as: file.install_as.as_ref().unwrap_or(&file.name).value.clone(),
            name: file.name.value,
            role: file.role,
            tools: file.tool.unwrap_or_default().0,
            description: file.description.trim().to_owned(),
            version: file.version,
            usage: file.usage.map(|usage| usage.trim().to_owned()),
            adapter_decides: file.adapter_decides.0,
            features: file.features.map_or_else(Feature::assumed, BTreeSet::from_iter),
            transports: or_default(file.transports),
            revisions: or_default(file.revisions),
            except: file.except,
            profile: file.profile,
            timings: file.timings,
            reload_by: file.reload_by,
            selector: Vec::new(),
            install: file.install,
            folder,
            templates,
        };
        subject.set_role(file.role);
        Ok(subject)
    }
}

/// Acts as a reaper, or as the built-in reference, if this process was started as one.
pub(crate) fn run_if_requested() -> Option<ExitCode> {
    #[cfg(feature = "reference")]
    if let Some(status) = reference::run_if_requested() {
        return Some(status);
    }
    reaper::run_if_requested()
}

/// A name becomes a file, and a folder in the cache.
fn is_valid_name(name: &str) -> bool {
    name.starts_with(char::is_alphanumeric)
        && name.chars().all(|character| character.is_alphanumeric() || "-_. ".contains(character))
}

fn stays_inside(path: &str) -> bool {
    !path.is_empty()
        && Path::new(path)
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}
