//! Prepares one launch of a subject: its scratch home, its config and its environment.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::{env, fs, io};

use minijinja::value::Serde;
use minijinja::{Environment, ErrorKind, UndefinedBehavior};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use serde_saphyr::Spanned;
use touchstone_fixtures::Revision;
use touchstone_support::suggest;

use super::{Folder, Subject};
use crate::types::{InputError, Source};

/// Names the tools that a subject with `builtin_tools` must have before it discovers any.
pub(super) const BUILTINS_VARIABLE: &str = "TOUCHSTONE_BUILTINS";

/// The fake model takes any key. Scenarios look for this one where it must not be.
const MODEL_KEY: &str = "model-key-for-touchstone";

/// What an agent is asked to do. Its model does not read it.
pub(crate) const PROMPT: &str = "go";

/// What a template can refer to.
const VARIABLES: [&str; 14] = [
    "servers",
    "sign_ins",
    "model",
    "endpoint",
    "prompt",
    "revision",
    "environment",
    "timings",
    "home",
    "hermes_home",
    "config_json",
    "subject_dir",
    "install_dir",
    "touchstone",
];

/// How a subject is started.
#[derive(Clone, Debug, Default)]
pub(super) struct Recipe {
    pub(super) command: Vec<Template>,
    pub(super) cwd: Option<Template>,
    pub(super) env: Vec<(String, Template)>,
    pub(super) pass_env: Vec<String>,
    pub(super) files: Vec<(String, Template)>,
    pub(super) logs: Vec<String>,
    pub(super) server_settings: Map<String, Value>,
}

#[derive(Clone, Debug)]
pub(super) enum Template {
    Literal(String),
    /// `file` and `line` are where it starts.
    Jinja {
        text: String,
        file: String,
        line: u64,
    },
}

impl Template {
    pub(super) fn parse(text: Spanned<String>, source: &Source) -> Result<Self, InputError> {
        let engine = engine();
        let template = engine.template_from_str(&text.value).map_err(|error| {
            let line = text.value.lines().nth(lines_before(&error)).unwrap_or_default();
            source.error_near(text.defined, line.trim(), explain(&error))
        })?;
        let is_known = |name: &String| {
            VARIABLES.contains(&name.as_str()) || engine.globals().any(|(global, _)| global == name)
        };
        if let Some(unknown) =
            template.undeclared_variables(false).into_iter().filter(|name| !is_known(name)).min()
        {
            let error = source.error_near(
                text.defined,
                &unknown,
                format!("unknown template variable `{unknown}`"),
            );
            return Err(error.with_help(suggest::hint(&unknown, VARIABLES)));
        }
        Ok(Self::Jinja {
            text: text.value.clone(),
            file: source.name.clone(),
            line: text.defined.line(),
        })
    }

    fn render(&self, context: &Value) -> io::Result<String> {
        match self {
            Self::Literal(text) => Ok(text.clone()),
            Self::Jinja { text, file, line } => {
                engine().render_str(text, Serde(context)).map_err(|error| {
                    let line = line + lines_before(&error) as u64;
                    io::Error::other(format!("{file}:{line}: {}", explain(&error)))
                })
            }
        }
    }
}

fn lines_before(error: &minijinja::Error) -> usize {
    error.line().unwrap_or_default().saturating_sub(1)
}

fn explain(error: &minijinja::Error) -> String {
    let advice = match error.kind() {
        ErrorKind::UndefinedError => "; put `{% if ... %}` around a key that may be absent",
        ErrorKind::UnknownMethod => "; use a filter, as in `servers | items`",
        _ => "",
    };
    let detail = error.detail().map(|detail| format!(": {detail}")).unwrap_or_default();
    format!("bad template: {}{detail}{advice}", error.kind())
}

fn engine() -> Environment<'static> {
    let mut engine = Environment::new();
    // `{% if server.timeout %}` may test a setting that is absent, but printing one is a mistake.
    engine.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    // Without this, an error of a release build does not say which value is undefined.
    engine.set_debug(true);
    engine
}

/// The variables by which the providers' own libraries find their API.
pub(super) fn provider_variables() -> Vec<(String, Template)> {
    let variables = [
        ("OPENAI_BASE_URL", "{{ endpoint }}/v1"),
        ("ANTHROPIC_BASE_URL", "{{ endpoint }}"),
        ("GOOGLE_GEMINI_BASE_URL", "{{ endpoint }}"),
        ("OPENAI_API_KEY", "dummy"),
        ("ANTHROPIC_API_KEY", "dummy"),
        ("GEMINI_API_KEY", "dummy"),
    ];
    Vec::from_iter(variables.map(|(name, text)| {
        (name.to_owned(), Template::Jinja { text: text.to_owned(), file: name.to_owned(), line: 1 })
    }))
}

pub(super) fn stays_inside(path: &str) -> bool {
    !path.is_empty()
        && Path::new(path)
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

/// A built-in tool for the subject to register. Calling it gives `result`.
#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct Builtin {
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) result: String,
}

/// The entries of `mcp_servers`.
pub(crate) type ServerEntries = Vec<(String, Map<String, Value>)>;

/// A subject's place in one run's scratch folder.
pub(crate) struct Scratch<'a> {
    pub(crate) subject: &'a Subject,
    pub(crate) folder: &'a Path,
    pub(crate) touchstone: &'a Path,
    /// For each server with OAuth, what the subject holds from its sign-in.
    pub(crate) sign_ins: Map<String, Value>,
    pub(crate) revision: Revision,
    /// The scenario's variables for the subject.
    pub(crate) environment: &'a BTreeMap<String, String>,
    /// Of the model that answers sampling requests.
    pub(crate) model_url: Option<&'a str>,
    /// The origin of an agent's own model.
    pub(crate) endpoint: Option<String>,
}

/// A command that is ready to run. `env` is its whole environment.
#[derive(Clone, Debug)]
pub(crate) struct Launch {
    pub(crate) program: PathBuf,
    pub(crate) args: Vec<String>,
    pub(crate) cwd: PathBuf,
    pub(crate) env: BTreeMap<OsString, OsString>,
}

impl Scratch<'_> {
    /// Writes the config in every form, and returns what templates can refer to. A `broken` config
    /// has a tail that no format accepts.
    pub(crate) fn write_config(&self, servers: ServerEntries, broken: bool) -> io::Result<Value> {
        let (subject, home) = (self.subject, self.home());
        let save = |path: &Path, text: String| {
            write(
                path,
                &format!("{}\n{}", text.trim_end(), if broken { "}{ \"[: =\n" } else { "" }),
            )
        };
        let with_defaults = |(name, entry): (String, Map<String, Value>)| {
            (
                name,
                Value::Object(
                    subject.recipe.server_settings.clone().into_iter().chain(entry).collect(),
                ),
            )
        };
        let mut config =
            json!({"mcp_servers": servers.into_iter().map(with_defaults).collect::<Map<_, _>>()});
        let model = self.model_url.map(|url| json!({"provider": "custom", "base_url": url, "api_key": MODEL_KEY, "default": "default-model"}));
        if let Some(model) = &model {
            config["model"] = model.clone();
        }
        save(
            &self.hermes_home().join("config.yaml"),
            serde_saphyr::to_string(&config).map_err(io::Error::other)?,
        )?;
        save(&self.config_json(), format!("{config:#}"))?;

        let context = json!({
            "servers": config["mcp_servers"],
            "sign_ins": self.sign_ins,
            "model": model,
            "endpoint": self.endpoint,
            "prompt": PROMPT,
            "revision": self.revision,
        "environment": self.environment,
            "timings": subject.timings,
            "home": home.to_string_lossy(),
            "hermes_home": self.hermes_home().to_string_lossy(),
            "config_json": self.config_json().to_string_lossy(),
            "subject_dir": self.subject_dir().to_string_lossy(),
            "install_dir": subject.install_dir().unwrap_or_default().to_string_lossy(),
            "touchstone": self.touchstone.to_string_lossy(),
        });
        for (path, template) in &subject.recipe.files {
            save(&home.join(path), template.render(&context)?)?;
        }
        Ok(context)
    }

    /// Writes all the subject's files and says how to start it.
    pub(crate) fn prepare(
        &self,
        servers: ServerEntries,
        builtins: &[Builtin],
    ) -> io::Result<Launch> {
        let (recipe, subject_dir, temp) =
            (&self.subject.recipe, self.subject_dir(), self.folder.join("tmp"));
        fs::create_dir(&temp)?;
        if let Folder::Embedded(files) = &self.subject.folder {
            fs::create_dir(&subject_dir)?;
            files.iter().try_for_each(|(name, text)| write(&subject_dir.join(name), text))?;
        }
        let context = self.write_config(servers, false)?;
        self.write_sign_ins()?;

        let mut env: BTreeMap<OsString, OsString> = BTreeMap::from([
            ("LANG".into(), "C.UTF-8".into()),
            ("HOME".into(), self.home().into()),
            ("TMPDIR".into(), temp.into()),
            ("HERMES_HOME".into(), self.hermes_home().into()),
            ("TOUCHSTONE_CONFIG".into(), self.config_json().into()),
        ]);
        let passed = recipe.pass_env.iter().map(String::as_str).chain(["PATH"]);
        env.extend(passed.filter_map(|name| Some((name.into(), env::var_os(name)?))));
        for (name, template) in &recipe.env {
            env.insert(name.into(), template.render(&context)?.into());
        }
        env.extend(self.environment.iter().map(|(name, value)| (name.into(), value.into())));
        if !builtins.is_empty() {
            env.insert(BUILTINS_VARIABLE.into(), json!(builtins).to_string().into());
        }

        let cwd = subject_dir.join(
            recipe.cwd.as_ref().map(|cwd| cwd.render(&context)).transpose()?.unwrap_or_default(),
        );
        if !cwd.is_dir() {
            return Err(io::Error::other(format!("its `cwd`, {}, is not a folder", cwd.display())));
        }
        let mut args = recipe
            .command
            .iter()
            .map(|word| word.render(&context))
            .collect::<io::Result<Vec<_>>>()?;
        let program = args.remove(0);
        let program = which::which_in(&program, env.get(&OsString::from("PATH")), &subject_dir)
            .map_err(|_| {
                io::Error::other(format!(
                    "the program `{program}` was not found or is not executable; correct its command"
                ))
            })?;
        Ok(Launch { program, args, cwd, env })
    }

    /// In Hermes' layout.
    fn write_sign_ins(&self) -> io::Result<()> {
        for (server, sign_in) in &self.sign_ins {
            let stem = server
                .replace(|character: char| !character.is_alphanumeric() && character != '-', "_");
            for (ending, content) in [
                ("json", &sign_in["tokens"]),
                ("client.json", &sign_in["client"]),
                ("meta.json", &sign_in["metadata"]),
            ] {
                write(
                    &self
                        .hermes_home()
                        .join(format!("mcp-tokens/{}.{ending}", stem.trim_matches('_'))),
                    &content.to_string(),
                )?;
            }
        }
        Ok(())
    }

    /// The files to which the subject writes its warnings.
    pub(crate) fn logs(&self) -> Vec<PathBuf> {
        self.subject.recipe.logs.iter().map(|path| self.home().join(path)).collect()
    }

    fn home(&self) -> PathBuf {
        self.folder.join("home")
    }

    pub(crate) fn hermes_home(&self) -> PathBuf {
        self.home().join(".hermes")
    }

    fn config_json(&self) -> PathBuf {
        self.folder.join("config.json")
    }

    fn subject_dir(&self) -> PathBuf {
        match &self.subject.folder {
            Folder::OnDisk(folder) => folder.clone(),
            Folder::Embedded(_) => self.folder.join("subject"),
        }
    }
}

fn write(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, text)
}
