format: 1
name: mastra
description: Mastra's MCPClient and Agent, unmodified, behind a small adapter
version: 2.11.0
usage: >-
  Its static tools: one MCPClient holds all servers, and `listTools()` is called once, for an Agent of @mastra/core 1.85.0. Each request
  is a `generate`, with `activeTools` as the filter. Its one timeout is `timeout`, or else `connect_timeout`.
  The model is of no provider that it knows, so none of its repairs of schemas for a provider applies.
adapter_decides: listing

install:
  npm: {packages: ["@mastra/mcp@2.11.0", "@mastra/core@1.85.0", "zod@4.6.7"], node: 22}

command:
  - "{{ install_dir }}/bin/node"
  - --import
  - "{{ subject_dir }}/../installed.mjs"
  - "{{ subject_dir }}/adapter.mjs"
cwd: "{{ home }}"
env:
  INSTALL_DIR: "{{ install_dir }}"
  NODE_EXTRA_CA_CERTS: "{{ servers | items | map('last') | map(attribute='ssl_verify') | select | first | default('') }}"
  # Compiling the library is a good part of every scenario's cost.
  NODE_COMPILE_CACHE: "{{ install_dir }}/compiled"
  MASTRA_TELEMETRY_DISABLED: "1"
files:
  sign-ins.json: "{{ sign_ins | tojson }}"

transports: [stdio, http]
revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25, 2026-07-28]
# Its filter is a list of what to keep. It registers no client, as most sign-ins here need.
features: [call_timeout, connect_timeout, include, parallel_calls, cwd, cancellation, private_ca, oauth]
profile: spec,resilience

# It makes no pause of its own that is longer than `recovery`.
timings:
  # It gives a server 60 s to answer `server/discover`, and lists no tool until then.
  startup: 90s
  timeout: 5s
  # Unused, but the shortest of the timings decides what counts as a stall of the machine.
  idle: 5s
  retries: 2s
  probe: 1s
  discovery: 5s
