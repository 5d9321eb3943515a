
# Its config, as MiniJinja templates, by path inside {{ home }}. Each server has `command` and `args`,
# or `url`. A scenario may add `env`, `headers` and the keys named under `features`.
files:
  mcp.json: |
    {"mcpServers": {{ servers | tojson }} }

# Files inside {{ home }} to which it writes warnings, if not to stderr.
# logs: [my.log]

# What it can speak to its servers. Also http and sse; also 2026-07-28.
transports: [stdio]
revisions: [2025-11-25]

# Name all that it claims, and carry each into its config above. Scenarios that need others are
# `unsupported`. The commonest: call_timeout (`timeout`, in seconds), connect_timeout,
# include and exclude (`tools.include`, `tools.exclude`), disabled_servers (`enabled`).
features: []

# Judge it by the MCP specification and by rules of resilience. `all` adds Hermes Agent's conventions.
profile: spec,resilience

# A deadline costs time only when it is missed, so be generous.
timings: {startup: 60s, recovery: 20s, grace: 5s}
