//! Builds a stdio server's environment. It gets only a few of the host's variables, so that it sees
//! no other server's secrets.

use std::env;
use std::ffi::OsString;

use crate::config::StdioConfig;
use crate::config::variables::network;

/// With `XDG_*` and the network's settings, all of the host's environment that a server sees.
const INHERITED: [&str; 8] = ["PATH", "HOME", "USER", "LANG", "LC_ALL", "TERM", "SHELL", "TMPDIR"];

/// Of two values for one name, the later counts.
pub(super) fn of(config: &StdioConfig) -> Vec<(OsString, OsString)> {
    let inherits = |name: &str| INHERITED.contains(&name) || name.starts_with("XDG_");
    let inherited = env::vars_os().filter(|(name, _)| name.to_str().is_some_and(inherits));

    let ambient = env::vars_os()
        .filter_map(|(name, value)| network::inherit(name.to_str()?, value.to_str()?));
    // Most programs prefer `https_proxy` to `HTTPS_PROXY`, so the entry's value goes into both.
    let overridden = |(name, value): (String, String)| {
        let own = config.env.iter().rfind(|(own, _)| own.eq_ignore_ascii_case(&name));
        (name, own.map_or(value, |(_, value)| value.clone()))
    };
    let network = ambient.chain(config.network.iter().cloned()).map(overridden);
    let added = network.chain(config.env.iter().cloned());
    inherited.chain(added.map(|(name, value)| (name.into(), value.into()))).collect()
}
