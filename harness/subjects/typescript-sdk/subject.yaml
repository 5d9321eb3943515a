format: 1
name: typescript-sdk
description: The official TypeScript SDK's Client, unmodified, behind a small adapter
version: 2.6.0
usage: >-
  One Client for each server, connected once. The tools are listed once, and then by its `listChanged` option.
  `versionNegotiation` is on only for servers of 2026-07-28. It leaves to the application the names of the tools, the store
  of tokens, going on without a server that fails to start, and connecting again, which the adapter never does.
adapter_decides: [name_prefix, provider_rules]

install:
  npm: {packages: ["@modelcontextprotocol/client@2.6.0"], node: 22}

command:
  - "{{ install_dir }}/bin/node"
  - --import
  - "{{ subject_dir }}/../installed.mjs"
  - "{{ subject_dir }}/adapter.mjs"
cwd: "{{ home }}"
env:
  INSTALL_DIR: "{{ install_dir }}"
  DISCOVERY: "{{ timings.discovery }}"
  NODE_EXTRA_CA_CERTS: "{{ servers | items | map('last') | map(attribute='ssl_verify') | select | first | default('') }}"
  # Compiling the library is a good part of every scenario's cost.
  NODE_COMPILE_CACHE: "{{ install_dir }}/compiled"
  REVISION: "{{ revision }}"
files:
  sign-ins.json: "{{ sign_ins | tojson }}"

transports: [stdio, http, sse]
revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25, 2026-07-28]
# It has no filter and no model, and the browser's way back from a sign-in is the application's.
features: [call_timeout, connect_timeout, parallel_calls, cwd, cancellation, private_ca, oauth]
profile: spec,resilience

# It makes no pause of its own that is longer than `recovery`.
timings:
  startup: 60s
  timeout: 5s
  # Unused, but the shortest of the timings decides what counts as a stall of the machine.
  idle: 5s
  retries: 2s
  probe: 1s
  # How long the adapter waits for the slowest server.
  discovery: 8s
