format: 1
name: mcp-remote
description: mcp-remote, unmodified, a bridge from stdio to one remote server, behind a small adapter
version: 0.18.3
usage: >-
  One mcp-remote for each server, started once, with `--no-oauth` for a server without OAuth, `--transport sse-only` for HTTP+SSE and
  `--protocol auto` for 2026-07-28. The adapter is its client: it shakes hands, lists the tools at the start and after a change,
  answers pings and routes calls. It has no timeout, never starts a bridge again, and leaves names, schemas and results as they come.
adapter_decides: [name_prefix, listing, provider_rules]

install:
  npm: {packages: ["mcp-remote@0.18.3"], node: 22}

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

transports: [http, sse]
revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25, 2026-07-28]
features: [exclude, parallel_calls, cancellation, private_ca, oauth, sign_in, registered_client]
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
