format: 1
name: hermes
description: Hermes Agent's MCP client and tool registry, unmodified, behind a small adapter
version: 0.19.0
usage: >-
  As its agent does: the servers are discovered once, and each request reads the registry.

install:
  python:
    packages: ["hermes-agent[mcp]==0.19.0"]
    versions: ["3.11", "3.12", "3.13"]

command: ["{{ install_dir }}/bin/python", -I, "{{ subject_dir }}/adapter.py"]
cwd: "{{ home }}"

transports: [stdio, http, sse]
revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25]
features:
  - call_timeout
  - connect_timeout
  - breaker
  - idle_stop
  - max_lifetime
  - include
  - exclude
  - disabled_servers
  - utilities
  - parallel_calls
  - serial_calls
  - variables
  - hermes_config
  - keepalive
  - private_ca
  - client_certificates
  - oauth
  - sampling
  - sampling_limits
  - builtin_tools
  - reload

# The cooldown, the backoff and the probe interval are constants in Hermes.
timings:
  startup: 60s
  cooldown: 60s
  retries: 40s
  probe: 300s
