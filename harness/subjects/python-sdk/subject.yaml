format: 1
name: python-sdk
description: The official Python SDK's Client, unmodified, behind a small adapter
version: 2.4.1
usage: >-
  One `Client` for each server, opened once in a task of its own, and the tools listed once, by the adapter's loop over
  the pages. As by default, `keep_open_on_network_error` is off. It leaves restarts, and fitting tools to a model, to the
  application, and the adapter adds neither.
adapter_decides: [name_prefix, listing, provider_rules]

install:
  python:
    packages: ["mcp==2.4.1"]
    versions: ["3.11", "3.12", "3.13"]

command: ["{{ install_dir }}/bin/python", -I, "{{ subject_dir }}/adapter.py"]
cwd: "{{ home }}"
env:
  # No fake has a public certificate, and loading the system's for each connection is slow.
  SSL_CERT_DIR: "{{ home }}"

transports: [stdio, http, sse]
revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25, 2026-07-28]
# It has no filters. Its OAuth takes a token store and a browser of the application's own, and is not set up here.
features: [call_timeout, connect_timeout, parallel_calls, private_ca, client_certificates, cwd, cancellation]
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
