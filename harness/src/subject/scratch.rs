//! The one launch sequence: a scratch home, the subject's config and files in it, a clean
//! environment, and then its process.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::{env, fs, io};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use tempfile::TempDir;
use tokio::process::{ChildStdin, ChildStdout};
use touchstone_fixtures::Revision;

use super::browser::Browser;
use super::port::ReservedPort;
use super::process::{LaunchCommand, SubjectProcess};
use super::scratch_folder::scratch_folder;
use super::template::Template;
use super::{Address, Folder, Subject, sign_in};
use crate::history::Journal;

/// Names the tools that a subject with `builtin_tools` must have before it discovers any.
pub(super) const BUILTINS_VARIABLE: &str = "TOUCHSTONE_BUILTINS";

/// The fake model takes any key. Scenarios look for this one where it must not be.
const MODEL_KEY: &str = "model-key-for-touchstone";

/// What an agent is asked to do. Its model does not read it.
pub(crate) const PROMPT: &str = "go";

/// A built-in tool for the subject to register. Calling it gives `result`.
#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct Builtin {
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) result: String,
}

/// The entries of `mcp_servers`.
pub(crate) type ServerEntries = Vec<(String, Map<String, Value>)>;

/// What one run gives its subject.
#[derive(Default)]
pub(crate) struct Setup {
    pub(crate) servers: ServerEntries,
    pub(crate) builtins: Vec<Builtin>,
    /// For each server with OAuth, what the subject holds from its sign-in.
    pub(crate) sign_ins: Map<String, Value>,
    /// Whether the harness plays the user's browser.
    pub(crate) has_browser: bool,
    /// The servers that the user signs in to before the subject starts, if it has a command for that.
    pub(crate) first_sign_ins: Vec<String>,
    pub(crate) revision: Revision,
    /// Added to the subject's environment.
    pub(crate) environment: BTreeMap<String, String>,
    /// Whether the name of its home has characters that a URI must escape.
    pub(crate) odd_home: bool,
    /// Of the model that answers sampling requests.
    pub(crate) model_url: Option<String>,
    /// The origin of an agent's own model.
    pub(crate) endpoint: Option<String>,
    /// Whether HTTP connections to the subject are used again, as a benchmark needs.
    pub(crate) keeps_connections: bool,
}

/// The private folder of one run, with the subject's home in it. Fill in `setup`, then launch.
pub(crate) struct Scratch {
    pub(crate) subject: Subject,
    pub(crate) setup: Setup,
    folder: TempDir,
    touchstone: PathBuf,
    /// Known from the first launch on.
    command: Option<LaunchCommand>,
    /// What its templates can refer to, from then on too.
    context: Value,
    browser: Option<Browser>,
    /// For a subject that is started on HTTP.
    port: Option<ReservedPort>,
}

impl Scratch {
    /// `touchstone` is the path of the binary that serves as the reaper.
    pub(crate) fn new(subject: &Subject, touchstone: &Path) -> io::Result<Self> {
        let needs_port = subject.address.is_some() && !subject.is_running();
        let scratch = Self {
            port: needs_port.then(ReservedPort::find).transpose()?,
            subject: subject.clone(),
            setup: Setup::default(),
            folder: scratch_folder()?,
            touchstone: touchstone.to_owned(),
            command: None,
            context: Value::Null,
            browser: None,
        };
        fs::create_dir_all(scratch.hermes_home())?;
        Ok(scratch)
    }

    /// Writes the subject's files and starts it. A second call starts a second process on the same
    /// home, and leaves the files as they are.
    pub(crate) async fn launch(
        &mut self,
        journal: &Journal,
    ) -> io::Result<(SubjectProcess, ChildStdin, ChildStdout)> {
        // A reaper removes its folder when it ends, so the second needs one of its own.
        let (command, folder) = match self.command.clone() {
            Some(command) => (command, self.path().join("2")),
            None => {
                let command = self.prepare(journal)?;
                self.command = Some(command.clone());
                for server in &self.setup.first_sign_ins {
                    self.sign_in(server, journal).await?;
                }
                (command, self.path().to_owned())
            }
        };
        fs::create_dir_all(&folder)?;
        SubjectProcess::start(&self.touchstone, &folder, command, Stdio::piped(), journal).await
    }

    /// Runs the command by which the subject's user signs in to `server`, if there is one. It has
    /// the subject's own folder and environment.
    pub(crate) async fn sign_in(&self, server: &str, journal: &Journal) -> io::Result<()> {
        let words = &self.subject.templates.sign_in;
        let (Some(host), Some(browser), false) = (&self.command, &self.browser, words.is_empty())
        else {
            return Ok(());
        };
        let mut context = self.context.clone();
        context["server"] = server.into();
        let command = self.command_of(words, &context, host.cwd.clone(), host.env.clone())?;
        sign_in::run(&self.touchstone, command, browser, &self.subject.timings, journal).await
    }

    /// Where the subject listens, if it is on HTTP.
    pub(crate) fn address(&self) -> io::Result<Option<Address>> {
        let port = self.port.as_ref().map_or(0, |port| port.number);
        Ok(self.subject.address.as_ref().map(|it| it.resolve(port)).transpose()?)
    }

    /// Writes the config in every form, and returns what templates can refer to. A `broken` config
    /// has a tail that no format accepts.
    pub(crate) fn write_config(&self, servers: ServerEntries, broken: bool) -> io::Result<Value> {
        let (subject, setup, home) = (&self.subject, &self.setup, self.home());
        let save = |path: &Path, text: String| {
            let tail = if broken { "}{ \"[: =\n" } else { "" };
            write(path, &format!("{}\n{tail}", text.trim_end()))
        };
        // `server_entries` puts a scenario's folders here. A `cwd` that leads elsewhere is not ours to make.
        let folders =
            servers.iter().filter_map(|(_, entry)| Some(Path::new(entry.get("cwd")?.as_str()?)));
        folders.filter(|it| it.parent() == Some(self.path())).try_for_each(fs::create_dir_all)?;
        let with_defaults = |(name, entry): (String, Map<String, Value>)| {
            let defaults = subject.templates.server_settings.clone();
            (name, Value::Object(defaults.into_iter().chain(entry).collect()))
        };
        let mut config =
            json!({"mcp_servers": servers.into_iter().map(with_defaults).collect::<Map<_, _>>()});
        let model = setup.model_url.as_ref().map(|url| {
            json!({"provider": "custom", "base_url": url, "api_key": MODEL_KEY, "default": "default-model"})
        });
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
            "sign_ins": setup.sign_ins,
            "model": model,
            "endpoint": setup.endpoint,
            "prompt": PROMPT,
            "port": self.port.as_ref().map(|port| port.number),
            "revision": setup.revision,
            "environment": setup.environment,
            "timings": subject.timings,
            "home": home.to_string_lossy(),
            "hermes_home": self.hermes_home().to_string_lossy(),
            "config_json": self.config_json().to_string_lossy(),
            "subject_dir": self.subject_dir().to_string_lossy(),
            "install_dir": subject.install_dir().unwrap_or_default().to_string_lossy(),
            "touchstone": self.touchstone.to_string_lossy(),
        });
        for (path, template) in &subject.templates.files {
            save(&home.join(path), template.render(&context)?)?;
        }
        Ok(context)
    }

    /// Writes all the subject's files and says how to start it.
    fn prepare(&mut self, journal: &Journal) -> io::Result<LaunchCommand> {
        let Setup { servers, builtins, environment, .. } = &self.setup;
        let (templates, subject_dir, temp) =
            (&self.subject.templates, self.subject_dir(), self.path().join("tmp"));
        fs::create_dir(&temp)?;
        fs::create_dir_all(self.hermes_home())?;
        if let Folder::Embedded(files) = &self.subject.folder {
            fs::create_dir_all(&subject_dir)?;
            files.iter().try_for_each(|(name, text)| write(&subject_dir.join(name), text))?;
        }
        let context = self.write_config(servers.clone(), false)?;
        self.write_sign_ins()?;

        let mut env: BTreeMap<OsString, OsString> = BTreeMap::from([
            ("LANG".into(), "C.UTF-8".into()),
            ("HOME".into(), self.home().into()),
            ("TMPDIR".into(), temp.into()),
            ("HERMES_HOME".into(), self.hermes_home().into()),
            ("TOUCHSTONE_CONFIG".into(), self.config_json().into()),
        ]);
        let passed = templates.pass_env.iter().map(String::as_str).chain(["PATH"]);
        env.extend(passed.filter_map(|name| Some((name.into(), env::var_os(name)?))));
        for (name, template) in &templates.env {
            env.insert(name.into(), template.render(&context)?.into());
        }
        env.extend(environment.iter().map(|(name, value)| (name.into(), value.into())));
        if !builtins.is_empty() {
            env.insert(BUILTINS_VARIABLE.into(), json!(builtins).to_string().into());
        }

        let cwd = subject_dir.join(
            templates.cwd.as_ref().map(|cwd| cwd.render(&context)).transpose()?.unwrap_or_default(),
        );
        if !cwd.is_dir() {
            return Err(io::Error::other(format!("its `cwd`, {}, is not a folder", cwd.display())));
        }
        if self.setup.has_browser {
            let (folder, timings) = (self.path().join("browser"), &self.subject.timings);
            self.browser =
                Some(Browser::start(&folder, templates.sign_in_page, timings, journal, &mut env)?);
        }
        let command = self.command_of(&templates.command, &context, cwd, env);
        self.context = context;
        command
    }

    fn command_of(
        &self,
        words: &[Template],
        context: &Value,
        cwd: PathBuf,
        env: BTreeMap<OsString, OsString>,
    ) -> io::Result<LaunchCommand> {
        let mut args =
            words.iter().map(|word| word.render(context)).collect::<io::Result<Vec<_>>>()?;
        let program = args.remove(0);
        let program = which::which_in(
            &program,
            env.get(&OsString::from("PATH")),
            self.subject_dir(),
        )
        .map_err(|_| {
            io::Error::other(format!(
                "the program `{program}` was not found or is not executable; correct its command"
            ))
        })?;
        Ok(LaunchCommand { program, args, cwd, env })
    }

    /// Stores the tokens as Hermes does.
    fn write_sign_ins(&self) -> io::Result<()> {
        for (server, sign_in) in &self.setup.sign_ins {
            let stem = server
                .replace(|character: char| !character.is_alphanumeric() && character != '-', "_");
            for (ending, content) in [
                ("json", &sign_in["tokens"]),
                ("client.json", &sign_in["client"]),
                ("meta.json", &sign_in["metadata"]),
            ] {
                let name = format!("mcp-tokens/{}.{ending}", stem.trim_matches('_'));
                write(&self.hermes_home().join(name), &content.to_string())?;
            }
        }
        Ok(())
    }

    /// The files to which the subject writes its warnings.
    pub(crate) fn log_files(&self) -> Vec<PathBuf> {
        self.subject.templates.logs.iter().map(|path| self.home().join(path)).collect()
    }

    pub(crate) fn path(&self) -> &Path {
        self.folder.path()
    }

    fn home(&self) -> PathBuf {
        self.path().join(if self.setup.odd_home { "home of zoë#2" } else { "home" })
    }

    pub(crate) fn hermes_home(&self) -> PathBuf {
        self.home().join(".hermes")
    }

    fn config_json(&self) -> PathBuf {
        self.path().join("config.json")
    }

    fn subject_dir(&self) -> PathBuf {
        match &self.subject.folder {
            Folder::OnDisk(folder) => folder.clone(),
            Folder::Embedded(_) => self.path().join("subjects/own"),
        }
    }
}

fn write(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, text)
}
