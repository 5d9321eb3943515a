//! Enters a new network namespace on Linux, and explains a refusal by the setting that causes it.

use std::os::fd::AsRawFd;
use std::{fs, io};

use nix::errno::Errno;
use nix::libc;
use nix::sched::{CloneFlags, unshare};
use nix::sys::socket::{
    AddressFamily, MsgFlags, SockFlag, SockProtocol, SockType, recv, send, socket,
};
use nix::unistd::{getegid, geteuid};

/// The kernel gives loopback this index in every namespace.
const LOOPBACK_INDEX: i32 = 1;
const HEADER_LENGTH: usize = size_of::<libc::nlmsghdr>();

pub(super) fn confine_to_loopback() -> io::Result<()> {
    // Only the calling thread would move, and the others would keep the network unnoticed.
    let threads = fs::read_dir("/proc/self/task")
        .map_err(|error| explained("/proc/self/task cannot be read", error, ""))?
        .count();
    if threads > 1 {
        return Err(io::Error::other(format!(
            "the process already has {threads} threads, and only one would leave the network"
        )));
    }
    // A container may allow the first step and not the second. A user namespace grants both.
    if unshare(CloneFlags::CLONE_NEWNET).is_ok() && raise_loopback().is_ok() {
        return Ok(());
    }

    // Until they are mapped, the ids read as nobody's in the new namespace.
    let (user, group) = (geteuid(), getegid());
    unshare(CloneFlags::CLONE_NEWUSER | CloneFlags::CLONE_NEWNET).map_err(|errno| {
        explained("no network namespace can be made", errno.into(), why_refused(errno))
    })?;
    // The kernel takes a group map from an ordinary user only once `setgroups` is given up.
    for (file, text) in [
        ("setgroups", "deny".to_owned()),
        ("uid_map", format!("{user} {user} 1")),
        ("gid_map", format!("{group} {group} 1")),
    ] {
        let file = format!("/proc/self/{file}");
        fs::write(&file, text).map_err(|error| {
            explained_in_user_namespace(&format!("{file} cannot be written"), error)
        })?;
    }
    raise_loopback()
        .map_err(|error| explained_in_user_namespace("loopback cannot be brought up", error))
}

/// `ip link set lo up`, by netlink since the ioctl would need `unsafe`.
fn raise_loopback() -> io::Result<()> {
    let (flags, up) = ((libc::NLM_F_REQUEST | libc::NLM_F_ACK) as u16, libc::IFF_UP as u32);
    let link = [
        &[0; 4][..], // any family and type
        &LOOPBACK_INDEX.to_ne_bytes(),
        &up.to_ne_bytes(), // the new flags
        &up.to_ne_bytes(), // which of them to change
    ]
    .concat();
    let request = [
        &((HEADER_LENGTH + link.len()) as u32).to_ne_bytes()[..],
        &libc::RTM_SETLINK.to_ne_bytes(),
        &flags.to_ne_bytes(),
        &[0; 8], // no sequence number or sender, since there is one request
        &link,
    ]
    .concat();

    let kernel = socket(
        AddressFamily::Netlink,
        SockType::Raw,
        SockFlag::SOCK_CLOEXEC,
        SockProtocol::NetlinkRoute,
    )?;
    send(kernel.as_raw_fd(), &request, MsgFlags::empty())?;
    let mut reply = [0; 256];
    let length = recv(kernel.as_raw_fd(), &mut reply, MsgFlags::empty())?;
    // An acknowledgement is a header and then zero, or an errno with a minus.
    let code = reply.get(HEADER_LENGTH..length).and_then(<[u8]>::first_chunk);
    match code.map(|code| i32::from_ne_bytes(*code)) {
        Some(0) => Ok(()),
        Some(code) => Err(io::Error::from_raw_os_error(code.saturating_neg())),
        None => Err(io::Error::other("the kernel's reply is too short")),
    }
}

fn why_refused(errno: Errno) -> &'static str {
    match errno {
        Errno::EPERM | Errno::EACCES if is_set("kernel/unprivileged_userns_clone", "0") => {
            "user namespaces are disabled by the sysctl kernel.unprivileged_userns_clone"
        }
        Errno::EPERM | Errno::EACCES => {
            "user namespaces are forbidden here, as in a chroot or under a container's default \
             seccomp profile; without them it takes CAP_SYS_ADMIN and CAP_NET_ADMIN"
        }
        Errno::ENOSPC | Errno::EUSERS => {
            "namespaces are disabled or used up; see the sysctls user.max_user_namespaces and \
             user.max_net_namespaces"
        }
        Errno::EINVAL | Errno::ENOSYS => "this kernel lacks user or network namespaces",
        _ => "",
    }
}

/// The error of a step in the new user namespace, where Ubuntu withholds every capability.
fn explained_in_user_namespace(what: &str, error: io::Error) -> io::Error {
    let why = if is_set("kernel/apparmor_restrict_unprivileged_userns", "1") {
        "AppArmor restricts user namespaces; see the sysctl \
         kernel.apparmor_restrict_unprivileged_userns"
    } else {
        ""
    };
    explained(&format!("in the new user namespace, {what}"), error, why)
}

fn is_set(sysctl: &str, value: &str) -> bool {
    fs::read_to_string(format!("/proc/sys/{sysctl}")).is_ok_and(|text| text.trim() == value)
}

fn explained(what: &str, error: io::Error, why: &str) -> io::Error {
    let separator = if why.is_empty() { "" } else { ": " };
    io::Error::new(error.kind(), format!("{what}: {error}{separator}{why}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_process_with_threads_is_refused() {
        let error = std::thread::spawn(confine_to_loopback).join().unwrap().unwrap_err();
        assert!(error.to_string().contains("threads"), "{error}");
    }
}
