//! Finds the process of this machine that has made a TCP connection.

use std::net::SocketAddr;

/// The process that connects `from` one address `to` another. `None` if it is another machine's or
/// another user's.
#[cfg(target_os = "linux")]
pub(super) fn connecting(from: SocketAddr, to: SocketAddr) -> Option<u32> {
    use procfs::net::{tcp, tcp6};
    use procfs::process::{FDTarget, all_processes};

    let ends = [from, to].map(canonical);
    let mut sockets = [tcp, tcp6].into_iter().flat_map(|table| table().unwrap_or_default());
    // Both ends must match, since connections to different places may have one local port.
    let socket = sockets.find(|it| [it.local_address, it.remote_address].map(canonical) == ends)?;
    let target = FDTarget::Socket(socket.inode);
    // They come in the order of their ids, so a parent comes before a fork that has its sockets.
    let mut processes = all_processes().ok()?.flatten();
    let process = processes
        .find(|it| it.fd().into_iter().flatten().flatten().any(|fd| fd.target == target))?;
    process.pid.try_into().ok()
}

/// Here only a socket's local address is known. If several processes have that, none is taken.
#[cfg(not(target_os = "linux"))]
pub(super) fn connecting(from: SocketAddr, _to: SocketAddr) -> Option<u32> {
    use listeners::{Listener, SocketState};

    let is_it = |it: &Listener| {
        it.state == SocketState::Established && canonical(it.socket) == canonical(from)
    };
    let mut ids = listeners::get_all().ok()?.into_iter().filter(is_it).map(|it| it.process.pid);
    ids.next().filter(|first| ids.all(|other| other == *first))
}

/// An IPv6 socket may show an IPv4 address in its mapped form.
fn canonical(address: SocketAddr) -> SocketAddr {
    SocketAddr::new(address.ip().to_canonical(), address.port())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::net::{TcpListener, TcpStream};

    use super::*;

    #[test]
    fn a_connection_from_the_same_port_to_another_place_is_not_taken() {
        let listeners = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let [here, elsewhere] = listeners.each_ref().map(|it| it.local_addr().unwrap());
        let stream = TcpStream::connect(here).unwrap();
        let from = stream.local_addr().unwrap();
        assert!(connecting(from, here).is_some());
        assert_eq!(connecting(from, elsewhere), None);
    }
}
