# `config` in the adapter has the servers. Each scenario gets a fresh process, an empty {{ home }} and a
# cleared environment, but for PATH.
# env: {LOG_LEVEL: warn}

# How the adapter uses your library, above all how long a session lasts. Every report shows it.
usage: Servers are connected once, at the start.
# What the adapter decides and your library does not, so that it is not judged: name_prefix, listing.
adapter_decides: []

# What it can speak to its servers. Also http and sse; also 2026-07-28.
transports: [stdio]
revisions: [2025-11-25]

# Name all that it claims, and pass each on in the adapter. Scenarios that need others are
# `unsupported`. The commonest: call_timeout (`timeout`, in seconds), connect_timeout,
# include and exclude (`tools.include`, `tools.exclude`), disabled_servers (`enabled`), cancellation.
features: [call_timeout]

# `all` would also hold it to the names and wording of Hermes.
profile: spec,resilience

# A deadline costs time only when it is missed. Raise one that your host needs longer for.
timings: {startup: 60s, recovery: 20s, grace: 5s}
