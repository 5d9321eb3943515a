//! The flags that reach a subject on Streamable HTTP, which `certify`, `explore` and `bench` share.

use crate::subject::Subject;
use crate::types::InputError;

#[derive(clap::Args)]
pub(super) struct HttpArgs {
    /// A server that is running already. It is sent no flood, and no call unless --tool names one
    #[arg(long, value_name = "URL", conflicts_with_all = ["command", "offline", "agent"])]
    pub(super) url: Option<String>,
    /// Send this with every request. ${NAME} is a variable of your environment. No report shows a value
    #[arg(long, value_name = "NAME: VALUE")]
    header: Vec<String>,
    /// The command speaks Streamable HTTP, on the port that it finds in this variable
    #[arg(long, value_name = "NAME", requires = "command", conflicts_with = "agent")]
    port_env: Option<String>,
    /// The path of its endpoint [default: /mcp]
    #[arg(long, value_name = "PATH", requires = "port_env")]
    path: Option<String>,
}

impl HttpArgs {
    /// The subject at `--url`, or the one that `command` starts. `None` if there is neither.
    pub(super) fn subject(&self, command: &[String]) -> Result<Option<Subject>, InputError> {
        if let Some(url) = &self.url {
            return Subject::from_url(url, &self.header).map(Some);
        }
        let mut subject =
            (!command.is_empty()).then(|| Subject::from_command(command)).transpose()?;
        match subject.as_mut().zip(self.port_env.as_ref()) {
            Some((subject, variable)) => {
                subject.listen_on(variable, self.path.as_deref(), &self.header)?
            }
            None if self.header.is_empty() => {}
            None => {
                let error = InputError::new("--header goes with --url or --port-env");
                return Err(error.with_help("in a subject file, write `headers`"));
            }
        }
        Ok(subject)
    }
}
