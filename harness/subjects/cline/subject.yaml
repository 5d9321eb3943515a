format: 1
name: cline
description: The Cline CLI, with one prompt
version: 3.0.76
role: agent
usage: >-
  In act mode, with its OpenAI-compatible provider and no hub daemon. Its one timeout is `timeout`, or else `connect_timeout`.

install:
  npm: {packages: ["cline@3.0.76"], node: 22}

# The program itself and not npm's launcher, so that signals reach the host. By default it would
# stop after three turns in a row whose calls fail.
command:
  - sh
  - -c
  - exec "$0"/node_modules/@cline/cli-*/bin/cline --act --auto-approve true --retries 1000 "$1"
  - "{{ install_dir }}"
  # It takes a single word for a command.
  - "Now {{ prompt }}"
cwd: "{{ home }}"
env:
  CLINE_NO_AUTO_UPDATE: "1"
  CLINE_TELEMETRY_DISABLED: "1"
  # Or else the session may run in a daemon that outlives the command.
  CLINE_SESSION_BACKEND_MODE: local
  NODE_EXTRA_CA_CERTS: "{{ servers | items | map('last') | map(attribute='ssl_verify') | select | first | default('') }}"
logs: [.cline/data/logs/cline.log]

files:
  .cline/data/settings/providers.json: |
    {"version": 1, "lastUsedProvider": "openai-compatible", "providers": {"openai-compatible": {
      "settings": {"provider": "openai-compatible", "model": "fake", "apiKey": "dummy", "baseUrl": "{{ endpoint }}/v1"},
      "updatedAt": "2026-01-01T00:00:00.000Z", "tokenSource": "manual"} } }
  .cline/data/settings/cline_mcp_settings.json: |
    {"mcpServers": { {% for name, server in servers | items %}
      {{ name | tojson }}: {
      "transport": {
        {% for key in ["command", "args", "env", "cwd", "url", "headers"] if key in server %}
        "{{ key }}": {{ server[key] | tojson }},
        {% endfor %}
        "type": "{{ "stdio" if server.command else server.transport | default("streamableHttp") }}"},
      {% if server.timeout or server.connect_timeout %}"timeout": {{ server.timeout or server.connect_timeout }},{% endif %}
      {% if name in sign_ins %}
      "oauth": {{ {"tokens": sign_ins[name].tokens, "clientInformation": sign_ins[name].client} | tojson }},
      {% endif %}
      "disabled": {{ (not server.enabled | default(true)) | tojson }} }{{ "," if not loop.last }}
    {% endfor %} } }

transports: [stdio, http, sse]
revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25]
features: [call_timeout, connect_timeout, disabled_servers, parallel_calls, cwd, private_ca, oauth]
profile: spec,resilience
# It makes no pause of its own that is longer than `recovery`.
timings: {startup: 90s, grace: 8s, timeout: 5s, idle: 5s, retries: 5s, probe: 5s, discovery: 20s}
