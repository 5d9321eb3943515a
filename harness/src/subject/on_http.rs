//! Subjects on Streamable HTTP: those that the harness starts on a free port, and servers that are
//! running already.

use super::address::PORT;
use super::template::Template;
use super::{AddressTemplate, File, Subject, refuse_url};
use crate::types::{InputError, Role, Source, Transport};

impl Subject {
    /// A server that is running, from `--url` and `--header`.
    pub(crate) fn from_url(url: &str, headers: &[String]) -> Result<Self, InputError> {
        let address = AddressTemplate::from_flags(url, headers)?;
        address.resolve(0).map_err(InputError::new)?;
        let name =
            address.shown().split(['/', '?']).find(|it| !it.is_empty() && !it.ends_with(':'));
        let mut subject = Self::without_file(name.unwrap_or_default().to_owned(), &[])?;
        let flags = ["--url".to_owned(), address.shown().to_owned()];
        subject.selector = flags.into_iter().chain(address.header_flags()).collect();
        subject.address = Some(address);
        subject.set_role(Role::Server);
        Ok(subject)
    }

    /// Has a subject with no file listen on the port that it finds in `variable`.
    pub(crate) fn listen_on(
        &mut self,
        variable: &str,
        path: Option<&str>,
        headers: &[String],
    ) -> Result<(), InputError> {
        if variable.is_empty()
            || !variable.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
        {
            return Err(InputError::new(format!(
                "--port-env: `{variable}` is not the name of a variable"
            ))
            .with_help("name the variable from which the command reads its port, such as PORT"));
        }
        refuse_url(path.unwrap_or_default(), "a path", "--server --url")?;
        let url =
            format!("http://127.0.0.1:{PORT}/{}", path.unwrap_or("mcp").trim_start_matches('/'));
        let address = AddressTemplate::from_flags(&url, headers)?;
        let port = Template::Jinja { text: PORT.to_owned(), file: variable.to_owned(), line: 1 };
        self.templates.env.push((variable.to_owned(), port));
        let path = path.into_iter().flat_map(|path| ["--path", path]);
        let flags = ["--port-env", variable].into_iter().chain(path).map(str::to_owned);
        self.selector.splice(..0, flags.chain(address.header_flags()));
        self.address = Some(address);
        Ok(())
    }

    /// A server claims the transport on which it is reached, and no other.
    pub(crate) fn set_role(&mut self, role: Role) {
        self.role = role;
        if !role.is_host() {
            self.transports = [self.reached_by()].into();
        }
    }

    /// The transport between the harness and the subject.
    pub(crate) fn reached_by(&self) -> Transport {
        if self.address.is_some() { Transport::Http } else { Transport::Stdio }
    }

    /// Whether it is running already. It may then be someone's real server.
    pub(crate) fn is_running(&self) -> bool {
        self.templates.command.is_empty()
    }
}

/// The `url` and `headers` of a subject file, checked against its other keys.
pub(super) fn address_in(
    file: &File,
    source: &Source,
) -> Result<Option<AddressTemplate>, InputError> {
    let Some(url) = &file.url else {
        if let Some(header) = file.headers.values().next() {
            return Err(
                source.error(header.defined, "`headers` are sent to a `url`, and there is none")
            );
        }
        if file.command.is_none() {
            return Err(source.error(file.name.defined, "missing field `command`").with_help(
                "give the program and its arguments as a list, or the `url` of a running server",
            ));
        }
        return Ok(None);
    };
    let mut address =
        AddressTemplate::new(&url.value).map_err(|it| source.error(url.defined, it))?;
    for (name, value) in &file.headers {
        address.add_header(name, &value.value).map_err(|it| source.error(value.defined, it))?;
    }
    let problem = match (file.role, file.command.is_some(), address.shown().contains(PORT)) {
        (Role::Agent, ..) => "an agent is reached through its model, and has no `url`",
        (_, true, false) => {
            "each scenario starts `command` on a port of its own, so `url` needs `{{ port }}`"
        }
        (Role::Host | Role::Bridge, false, _) => {
            "only a server can be running already; give `command`, or `role: server`"
        }
        (Role::Server, false, true) => "`{{ port }}` is for a subject with a `command`",
        (_, true, true) | (Role::Server, false, false) => return Ok(Some(address)),
    };
    Err(source.error(url.defined, problem))
}
