format: 1
name: vercel-ai
description: The Vercel AI SDK's MCP client and `generateText`, unmodified, behind a small adapter
version: 2.0.108
usage: >-
  As its guide has it for a long-running application: one client for each server, on its own transports, stays open, and
  `tools()` is called once. Each request is a `generateText` of ai 7.1.5, with `activeTools` as the filter and `timeout.tools` as the
  limit. It leaves to the application going on without a server that fails to start, and connecting again, which the adapter never does.
adapter_decides: [name_prefix, listing]

install:
  npm: {packages: ["@ai-sdk/mcp@2.0.108", "ai@7.1.5", "zod@4.6.7"], node: 22}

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

transports: [stdio, http, sse]
revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25, 2026-07-28]
# Its OAuth needs a provider from the application and, for an issuer elsewhere, a guarded `fetch`.
# Its filter is a list of what to keep.
features: [call_timeout, connect_timeout, include, parallel_calls, cwd, cancellation, private_ca]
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
