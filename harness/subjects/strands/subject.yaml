format: 1
name: strands
description: A Strands agent with an MCPClient for each server, unmodified, behind a small adapter
version: 1.70.0
usage: >-
  `Agent(tools=MCPClient.load_servers(...))`, which connects and lists the tools once. As by default, `continue_on_error`,
  `auto_reconnect` and `on_tools_changed` are off.
adapter_decides: name_prefix

install:
  python:
    # It does not take `mcp` 2.4.
    packages: ["strands-agents==1.70.0", "mcp==2.3.0"]
    versions: ["3.11", "3.12", "3.13"]

command: ["{{ install_dir }}/bin/python", -I, "{{ subject_dir }}/adapter.py"]
cwd: "{{ home }}"
env:
  # No fake has a public certificate, and loading the system's for each connection is slow.
  SSL_CERT_DIR: "{{ home }}"

transports: [stdio, http, sse]
revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25, 2026-07-28]
# Its config has no key for a private CA, and its only OAuth grant is client credentials.
features: [call_timeout, connect_timeout, include, exclude, disabled_servers, parallel_calls, variables, cwd, cancellation]
profile: spec,resilience

# It has no pauses of its own to wait out.
timings:
  startup: 60s
  timeout: 5s
  # Unused, but the shortest of the timings decides what counts as a stall of the machine.
  idle: 5s
  retries: 2s
  probe: 1s
  discovery: 5s
