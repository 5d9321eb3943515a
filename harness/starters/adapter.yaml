# `config` in the adapter has the servers. Each scenario gets a fresh process, an empty {{ home }} and a
# cleared environment, but for PATH.
# env: {LOG_LEVEL: warn}

# How the adapter uses your library, above all how long a session lasts. Every report shows it.
usage: Servers are connected once, at the start.
# What your library leaves to the adapter is not judged: name_prefix (how it tells two servers' tools
# apart), listing (when it lists the tools again), provider_rules (making names and schemas fit a model).
adapter_decides: []

# What it can speak to its servers. Also http and sse; also 2026-07-28.
transports: [stdio]
revisions: [2025-11-25]

# Every host must pass on a server's `env`, and on HTTP its `headers`.
# Name all else that it claims, and pass each on in the adapter. Scenarios that need others are
# `unsupported`. The commonest: call_timeout (`timeout`, in seconds), connect_timeout,
# include and exclude (`tools.include`, `tools.exclude`), disabled_servers (`enabled`), cancellation.
features: [call_timeout]

# Judge it by the MCP specification and by rules of resilience. `all` adds Hermes Agent's conventions.
profile: spec,resilience

# A deadline costs time only when it is missed. Raise one that your host needs longer for.
timings: {startup: 60s, recovery: 20s, grace: 5s}
