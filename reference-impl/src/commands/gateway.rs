//! `hermes-ref mcp gateway`: starts a host, and serves all that its servers offer on stdio or HTTP.

use std::io;
use std::net::SocketAddr;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;

use tokio::net::TcpListener;
use touchstone_support::network::parse_listen_address;
use touchstone_support::pipes;

use super::signals::Signals;
use super::{CommandResult, UsageError, gateway_token, notice};
use crate::client::Host;
use crate::config::{Config, Home};
use crate::registry::Registry;
use crate::rpc::Pipe;
use crate::servers::gateway::{self, Access};

#[derive(clap::Parser, Default)]
pub(super) struct Arguments {
    /// Listen on Streamable HTTP and not on stdio: a port on loopback, or IP:PORT. Clients must send
    /// a bearer token: $HERMES_REF_GATEWAY_TOKEN, or else the one in $HERMES_HOME/mcp-gateway-token,
    /// which is made at the first start
    #[arg(long, value_name = "ADDR", value_parser = parse_address)]
    http: Option<SocketAddr>,
    /// A name by which clients reach the gateway, beside localhost and IP addresses
    #[arg(long, value_name = "NAME", requires = "http")]
    allow_host: Vec<String>,
    /// Ask for no token, so that every user of this machine can run the tools. For loopback only
    #[arg(long, requires = "http")]
    no_token: bool,
}

fn parse_address(text: &str) -> Result<SocketAddr, UsageError> {
    parse_listen_address(text).map_err(|_| UsageError::Address)
}

pub(super) async fn serve(registry: Registry, arguments: Arguments) -> CommandResult {
    let signals = Signals::catch()?;
    let home = Home::from_env()?;
    let config = Config::load(&home)?;
    let http = match arguments.http {
        Some(address) => Some(listen(address, arguments, &home).await?),
        None => None,
    };
    let host = Host::start(config, &home, registry);
    let serve = async {
        match http {
            Some((listener, access)) => gateway::serve_http(host.clone(), listener, access).await,
            None => serve_stdio(host.clone()).await,
        }
    };
    // A signal is the usual way for a server to end.
    Ok(signals.run_host(&host, serve).await.unwrap_or(Ok(()))?)
}

async fn serve_stdio(host: Host) -> io::Result<()> {
    // Node gives its children sockets, on which rmcp's handles would use a thread for each transfer.
    if let (Ok(input), Ok(output)) = (socket(io::stdin()), socket(io::stdout())) {
        return gateway::serve(host, nonblocking(input)?, nonblocking(output)?).await;
    }
    let (input, output) = rmcp::transport::stdio_pipes();
    let input = Pipe::new(input, |_| pipes::enlarge(&io::stdin()));
    gateway::serve(host, input, Pipe::new(output, |_| pipes::enlarge(&io::stdout()))).await
}

fn socket(stream: impl AsFd) -> io::Result<UnixStream> {
    let socket = UnixStream::from(stream.as_fd().try_clone_to_owned()?);
    socket.local_addr().map(|_| socket)
}

fn nonblocking(socket: UnixStream) -> io::Result<tokio::net::UnixStream> {
    socket.set_nonblocking(true)?;
    socket.try_into()
}

async fn listen(
    address: SocketAddr,
    arguments: Arguments,
    home: &Home,
) -> CommandResult<(TcpListener, Access)> {
    let token = gateway_token::choose(home, arguments.no_token)?;
    let access =
        Access { token, allow_no_token: arguments.no_token, host_names: arguments.allow_host };
    if !access.is_safe_on(address.ip()) {
        return Err(UsageError::Unprotected(address).into());
    }
    let failed = |error| UsageError::Listen(address, error);
    let listener = TcpListener::bind(address).await.map_err(failed)?;
    notice(&format!("listening on http://{}/mcp", listener.local_addr().map_err(failed)?));
    Ok((listener, access))
}
