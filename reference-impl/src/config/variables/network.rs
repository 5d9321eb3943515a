//! The proxy and CA variables, which every stdio server inherits because none works behind a
//! company's proxy without them. Their case does not matter.

const PROXIES: [&str; 8] = [
    "ALL_PROXY",
    "FTP_PROXY",
    "GRPC_PROXY",
    "HTTPS_PROXY",
    "HTTP_PROXY",
    "NPM_CONFIG_HTTPS_PROXY",
    "NPM_CONFIG_PROXY",
    "PIP_PROXY",
];
/// None of these turns a check of certificates off.
const SETTINGS: [&str; 20] = [
    "AWS_CA_BUNDLE",
    "CARGO_HTTP_CAINFO",
    "CURL_CA_BUNDLE",
    "DENO_CERT",
    "DENO_TLS_CA_STORE",
    "GIT_SSL_CAINFO",
    "GIT_SSL_CAPATH",
    "GRPC_DEFAULT_SSL_ROOTS_FILE_PATH",
    "NODE_EXTRA_CA_CERTS",
    "NODE_USE_ENV_PROXY",
    "NODE_USE_SYSTEM_CA",
    "NO_PROXY",
    "NPM_CONFIG_CAFILE",
    "NPM_CONFIG_NOPROXY",
    "PIP_CERT",
    "REQUESTS_CA_BUNDLE",
    "SSL_CERT_DIR",
    "SSL_CERT_FILE",
    "UV_NATIVE_TLS",
    "UV_SYSTEM_CERTS",
];

pub(crate) fn is_network_variable(name: &str) -> bool {
    PROXIES.iter().chain(&SETTINGS).any(|known| known.eq_ignore_ascii_case(name))
}

/// The variable as a server gets it, without a proxy's login. `None` if it is not one of these.
pub(crate) fn inherit(name: &str, value: &str) -> Option<(String, String)> {
    let is_proxy = PROXIES.iter().any(|known| known.eq_ignore_ascii_case(name));
    let value = if is_proxy { without_login(value) } else { value.to_owned() };
    is_network_variable(name).then(|| (name.to_owned(), value))
}

/// Removes the password, and the user's name too, since some proxies take a token there. A URL
/// parser would not do: people leave the scheme out, and do not escape a `/` or a `#` in the
/// password.
fn without_login(proxy: &str) -> String {
    let Some((start, address)) = proxy.rsplit_once('@') else { return proxy.to_owned() };
    match start.split_once("://") {
        Some((scheme, _)) if scheme.trim().chars().all(char::is_alphanumeric) => {
            format!("{scheme}://{address}")
        }
        _ => address.to_owned(),
    }
}
