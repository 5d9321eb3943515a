format: 1
name: reference-server
description: hermes-ref mcp gateway --http with one tool of its own, judged as a server
role: server
command: ["{{ touchstone }}", __reference, --http, "{{ port }}"]
url: "http://127.0.0.1:{{ port }}/mcp"
headers: {Authorization: Bearer token-for-touchstone}
env:
  HERMES_REF_GATEWAY_TOKEN: token-for-touchstone
  TOUCHSTONE_BUILTINS: '[{"name": "greet", "description": "Says hello.", "result": "Hello."}]'
tool: {name: greet}
revisions: [2025-11-25, 2026-07-28]

timings:
  startup: 20s
  settle: 300ms
  grace: 10s
