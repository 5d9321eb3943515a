format: 1
name: langchain
description: LangChain's MultiServerMCPClient, unmodified, behind a small adapter
version: 0.3.2
usage: >-
  Its default: `get_tools()` is called once, as for `create_agent`, and each call opens a session of its own.
adapter_decides: name_prefix

install:
  python:
    packages: ["langchain-mcp-adapters==0.3.2", "langchain-core==1.9.6", "mcp==1.30.0"]
    versions: ["3.11", "3.12", "3.13"]

command: ["{{ install_dir }}/bin/python", -I, "{{ subject_dir }}/adapter.py"]
cwd: "{{ home }}"
env:
  # No fake has a public certificate, and loading the system's for each connection is slow.
  SSL_CERT_DIR: "{{ home }}"

transports: [stdio, http, sse]
revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25]
# It fills in variables in `env` alone, and has no OAuth of its own.
features: [call_timeout, parallel_calls, private_ca, client_certificates]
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
