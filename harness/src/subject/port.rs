//! A free port for a subject to listen on.

use std::io;
use std::net::{Ipv4Addr, UdpSocket};
use std::ops::Range;

/// Below those that the system hands out, or a fake or a connection could take the port before the
/// subject binds it.
const PORTS: Range<u16> = 20_000..32_000;

pub(super) struct ReservedPort {
    pub(super) number: u16,
    /// The same number in UDP. Every run takes that first, so no two have the same port.
    _claim: UdpSocket,
}

impl ReservedPort {
    pub(super) fn find() -> io::Result<Self> {
        let reserve = |number| {
            let _claim = UdpSocket::bind((Ipv4Addr::LOCALHOST, number))?;
            tokio::net::TcpSocket::new_v4()?.bind((Ipv4Addr::LOCALHOST, number).into())?;
            Ok(Self { number, _claim })
        };
        let tries = std::iter::repeat_with(|| reserve(fastrand::u16(PORTS))).take(100);
        let mut tries = tries.skip_while(|it: &io::Result<Self>| {
            it.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::AddrInUse)
        });
        tries.next().unwrap_or_else(|| Err(io::Error::other("no port is free on loopback")))
    }
}
