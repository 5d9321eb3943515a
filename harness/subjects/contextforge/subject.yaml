format: 1
name: contextforge
description: IBM's ContextForge gateway, unmodified, on Streamable HTTP
version: 1.0.7.post20260921
usage: >-
  Its defaults on SQLite, without authentication or rate limits. Each server is registered once, by `POST /gateways`,
  and all tools are taken from `/mcp`.

install:
  python:
    packages: ["mcp-contextforge-gateway==1.0.7.post20260921"]
    versions: ["3.12", "3.13"]

command: ["{{ install_dir }}/bin/python", -I, "{{ subject_dir }}/adapter.py", "{{ port }}"]
url: "http://127.0.0.1:{{ port }}/mcp/"
cwd: "{{ home }}"
env:
  PORT: "{{ port }}"
  DATABASE_URL: "sqlite:///{{ home }}/mcp.db"
  AUTH_REQUIRED: "false"
  ALLOW_UNAUTHENTICATED_ADMIN: "true"
  CSRF_ENABLED: "false"
  RATE_LIMITING_ENABLED: "false"
  # The fakes are on loopback.
  SSRF_ALLOW_LOCALHOST: "true"
  # It refuses to start with its own defaults for these.
  JWT_SECRET_KEY: key-for-touchstone-Zq8vN3xT6bW1mK5rH9dL2sF7
  AUTH_ENCRYPTION_SECRET: salt-for-touchstone-Yp4cJ7gE2nU9aV6tB3wQ8kM1
  # Its one timeout is for all servers.
  TOOL_TIMEOUT: "{{ servers | items | map('last') | map(attribute='timeout', default=60) | min | round | int }}"

# It starts no server itself.
transports: [http, sse]
revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25]
features: [call_timeout, parallel_calls]
profile: spec,resilience

timings:
  startup: 90s
  recovery: 30s
  timeout: 5s
  # Unused, but the shortest of the timings decides what counts as a stall of the machine.
  idle: 5s
  retries: 2s
  probe: 1s
  discovery: 5s
