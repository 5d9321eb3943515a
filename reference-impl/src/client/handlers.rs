//! The callbacks through which a program that embeds a [`crate::Host`] reaches its user, or starts
//! servers itself.

use std::io;
use std::sync::Arc;

use futures::future::BoxFuture;
use rmcp::model::{ElicitRequestParams, ElicitResult};
use tokio::io::{AsyncRead, AsyncWrite};
use url::Url;

use crate::config::StdioConfig;

pub(super) type AskUser =
    Arc<dyn Fn(&str, ElicitRequestParams) -> BoxFuture<'static, ElicitResult> + Send + Sync>;
/// Takes the server's name, the page, and in the device flow the code to type there.
pub(crate) type OpenBrowser = Arc<dyn Fn(&str, &Url, Option<&str>) + Send + Sync>;
/// A stdio server's stdout.
pub(super) type Input = Box<dyn AsyncRead + Send + Unpin>;
/// A stdio server's stdin.
pub(super) type Output = Box<dyn AsyncWrite + Send + Unpin>;
pub(super) type Launch =
    Arc<dyn Fn(&str, &StdioConfig) -> io::Result<(Input, Output)> + Send + Sync>;

/// What the program around a [`crate::Host`] does for it, such as reaching its user. By default
/// it does nothing.
#[derive(Clone, Default)]
pub struct Handlers {
    pub(super) elicitation: Option<AskUser>,
    pub(super) sign_in: Option<OpenBrowser>,
    pub(super) launch: Option<Launch>,
}

impl Handlers {
    /// Answers a form that the named server puts to the user. Without it, a bridge is asked.
    /// The fields that an accepted answer leaves out get the form's defaults.
    pub fn on_elicitation<F>(
        mut self,
        handler: impl Fn(&str, ElicitRequestParams) -> F + Send + Sync + 'static,
    ) -> Self
    where
        F: Future<Output = ElicitResult> + Send + 'static,
    {
        self.elicitation = Some(Arc::new(move |server, form| Box::pin(handler(server, form))));
        self
    }

    /// Sends the user to the page at which they sign in to the named server. It must not block.
    /// Without it, a server that needs a sign-in fails with a message that says so.
    pub fn on_sign_in(mut self, handler: impl Fn(&str, &Url) + Send + Sync + 'static) -> Self {
        // The device flow, which has a code, is started by `mcp login` alone.
        self.sign_in = Some(Arc::new(move |server, page, _| handler(server, page)));
        self
    }

    /// Starts the named stdio server in place of the host, say in a sandbox or as a task, and returns
    /// what it writes and what it reads. It must not block. The server is taken for dead when either
    /// stream ends, and must end when both have been dropped.
    pub fn on_launch<R, W>(
        mut self,
        handler: impl Fn(&str, &StdioConfig) -> io::Result<(R, W)> + Send + Sync + 'static,
    ) -> Self
    where
        R: AsyncRead + Send + Unpin + 'static,
        W: AsyncWrite + Send + Unpin + 'static,
    {
        self.launch = Some(Arc::new(move |server, config| {
            let (input, output) = handler(server, config)?;
            Ok((Box::new(input), Box::new(output)))
        }));
        self
    }
}
