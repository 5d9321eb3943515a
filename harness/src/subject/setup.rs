//! Prepares one launch of a subject: its scratch home, its config and its environment.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::{env, fs, io};

use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use serde_saphyr::Spanned;
use touchstone_support::suggest;

use super::{Folder, Subject};
use crate::input::{InputError, Source};

/// Names the tools that a subject with `builtin_tools` must have before it discovers any.
pub(super) const BUILTINS_VARIABLE: &str = "TOUCHSTONE_BUILTINS";

/// What a template can refer to.
const VARIABLES: [&str; 8] = [
    "servers",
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
    pub(super) server_settings: Map<String, Value>,
}

#[derive(Clone, Debug)]
pub(super) enum Template {
    Literal(String),
    /// `place` is its file and line.
    Jinja {
        text: String,
        place: String,
    },
}

impl Template {
    pub(super) fn parse(text: Spanned<String>, source: &Source) -> Result<Self, InputError> {
        let engine = engine();
        let template = engine
            .template_from_str(&text.value)
            .map_err(|error| source.error(text.defined, format!("bad template: {error}")))?;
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
            place: format!("{}:{}", source.name, text.defined.line()),
        })
    }

    fn render(&self, context: &Value) -> io::Result<String> {
        match self {
            Self::Literal(text) => Ok(text.clone()),
            Self::Jinja { text, place } => engine()
                .render_str(text, Serde(context))
                .map_err(|error| io::Error::other(format!("{place}: bad template: {error}"))),
        }
    }
}

fn engine() -> Environment<'static> {
    let mut engine = Environment::new();
    // `{% if server.timeout %}` may test a setting that is absent, but printing one is a mistake.
    engine.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    engine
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

/// What one scenario asks of the subject's set-up.
pub(crate) struct Setting<'a> {
    pub(crate) scratch: &'a Path,
    pub(crate) touchstone: &'a Path,
    /// Entries of `mcp_servers`.
    pub(crate) servers: Vec<(String, Map<String, Value>)>,
    pub(crate) environment: &'a BTreeMap<String, String>,
    pub(crate) builtins: &'a [Builtin],
}

/// A command that is ready to run. `env` is its whole environment.
#[derive(Debug)]
pub(crate) struct Launch {
    pub(crate) program: PathBuf,
    pub(crate) args: Vec<String>,
    pub(crate) cwd: PathBuf,
    pub(crate) env: BTreeMap<OsString, OsString>,
}

impl Subject {
    /// Writes the subject's files into the scratch folder and says how to start it.
    pub(crate) fn prepare(&self, setting: Setting<'_>) -> io::Result<Launch> {
        let Setting { scratch, touchstone, servers, environment, builtins } = setting;
        let (home, temp, config_json) =
            (scratch.join("home"), scratch.join("tmp"), scratch.join("config.json"));
        let hermes_home = home.join(".hermes");
        fs::create_dir(&temp)?;

        let with_defaults = |(name, entry): (String, Map<String, Value>)| {
            (
                name,
                Value::Object(
                    self.recipe.server_settings.clone().into_iter().chain(entry).collect(),
                ),
            )
        };
        let config =
            json!({"mcp_servers": servers.into_iter().map(with_defaults).collect::<Map<_, _>>()});
        write(
            &hermes_home.join("config.yaml"),
            &serde_saphyr::to_string(&config).map_err(io::Error::other)?,
        )?;
        write(&config_json, &format!("{config:#}\n"))?;

        let subject_dir = match &self.folder {
            Folder::OnDisk(folder) => folder.clone(),
            Folder::Embedded(files) => {
                let folder = scratch.join("subject");
                fs::create_dir(&folder)?;
                files.iter().try_for_each(|(name, text)| write(&folder.join(name), text))?;
                folder
            }
        };
        let context = json!({
            "servers": config["mcp_servers"],
            "timings": self.timings,
            "home": home.to_string_lossy(),
            "hermes_home": hermes_home.to_string_lossy(),
            "config_json": config_json.to_string_lossy(),
            "subject_dir": subject_dir.to_string_lossy(),
            "install_dir": self.install_dir().unwrap_or_default().to_string_lossy(),
            "touchstone": touchstone.to_string_lossy(),
        });
        for (path, template) in &self.recipe.files {
            write(&home.join(path), &(template.render(&context)? + "\n"))?;
        }

        let mut env: BTreeMap<OsString, OsString> = BTreeMap::from([
            ("LANG".into(), "C.UTF-8".into()),
            ("HOME".into(), home.into()),
            ("TMPDIR".into(), temp.into()),
            ("HERMES_HOME".into(), hermes_home.into()),
            ("TOUCHSTONE_CONFIG".into(), config_json.into()),
        ]);
        let passed = self.recipe.pass_env.iter().map(String::as_str).chain(["PATH"]);
        env.extend(passed.filter_map(|name| Some((name.into(), env::var_os(name)?))));
        for (name, template) in &self.recipe.env {
            env.insert(name.into(), template.render(&context)?.into());
        }
        env.extend(environment.iter().map(|(name, value)| (name.into(), value.into())));
        if !builtins.is_empty() {
            env.insert(BUILTINS_VARIABLE.into(), json!(builtins).to_string().into());
        }

        let cwd = subject_dir.join(
            self.recipe
                .cwd
                .as_ref()
                .map(|cwd| cwd.render(&context))
                .transpose()?
                .unwrap_or_default(),
        );
        if !cwd.is_dir() {
            return Err(io::Error::other(format!("its `cwd`, {}, is not a folder", cwd.display())));
        }
        let mut args = self
            .recipe
            .command
            .iter()
            .map(|word| word.render(&context))
            .collect::<io::Result<Vec<_>>>()?;
        let program = args.remove(0);
        let program = which::which_in(&program, env.get(&OsString::from("PATH")), &subject_dir)
            .map_err(|_| {
                io::Error::other(format!(
                    "the program `{program}` was not found or is not executable"
                ))
            })?;
        Ok(Launch { program, args, cwd, env })
    }
}

fn write(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, text)
}
