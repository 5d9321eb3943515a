//! The size of a pipe, which only Linux lets a program choose.

use std::os::fd::AsFd;

/// Has the pipe hold 512 KiB. Nothing happens to another kind of file, or past the user's limit.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub fn enlarge(pipe: &impl AsFd) {
    #[cfg(target_os = "linux")]
    let _ = nix::fcntl::fcntl(pipe, nix::fcntl::FcntlArg::F_SETPIPE_SZ(512 << 10));
}
