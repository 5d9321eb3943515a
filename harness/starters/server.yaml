# version: 1.0.0

# Starts it on stdio. Each scenario gets a fresh process, an empty {{ home }} and a cleared
# environment. It runs in this file's folder.
command: [my-server, --stdio]
# For one on HTTP, give it {{ port }} and add `url`. With no `command`, it is running already.
# url: "http://127.0.0.1:{{ port }}/mcp"
# headers: {Authorization: "Bearer ${MY_TOKEN}"}
# env: {LOG_LEVEL: warn}
# pass_env: [MY_API_KEY]

# The one tool that scenarios may call, many times. Without it they call none.
# tool: {name: search, arguments: {query: test}}

# Also 2026-07-28.
revisions: [2025-11-25]

# A deadline costs time only when it is missed, so be generous.
timings: {startup: 30s, grace: 5s}
