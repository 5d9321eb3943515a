format: 1
name: google-adk
description: A Google ADK agent with an McpToolset for each server, unmodified, behind a small adapter
version: 2.17.1
usage: >-
  Its default: one `Runner`, whose toolsets keep their sessions open, and each run lists the tools again.
adapter_decides: name_prefix

install:
  python:
    packages: ["google-adk[mcp]==2.17.1", "mcp==2.4.1"]
    versions: ["3.11", "3.12", "3.13"]

command: ["{{ install_dir }}/bin/python", -I, "{{ subject_dir }}/adapter.py"]
cwd: "{{ home }}"
env:
  # No fake has a public certificate, and loading the system's for each connection is slow.
  SSL_CERT_DIR: "{{ home }}"

transports: [stdio, http, sse]
# 2026-07-28 is experimental, and off by default.
revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25]
# Its OAuth is set up by the application, and not by MCP's discovery.
features: [call_timeout, connect_timeout, include, exclude, parallel_calls, private_ca, client_certificates, cwd, cancellation]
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
