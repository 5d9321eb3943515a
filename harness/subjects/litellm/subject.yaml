format: 1
name: litellm
description: The MCP gateway of LiteLLM's proxy, unmodified, on Streamable HTTP
version: 1.108.0
usage: Servers under `mcp_servers` in its config file, with no database, reached with its master key.

install:
  python:
    packages: ["litellm[proxy]==1.108.0"]
    versions: ["3.11", "3.12", "3.13"]

command: ["{{ install_dir }}/bin/litellm", --config, "{{ home }}/config.yaml", --host, 127.0.0.1, --port, "{{ port }}"]
url: "http://127.0.0.1:{{ port }}/mcp/"
headers: {Authorization: Bearer sk-key-for-touchstone}
cwd: "{{ home }}"
env:
  LITELLM_MASTER_KEY: sk-key-for-touchstone
  # It follows no server's pages without one.
  LITELLM_SALT_KEY: sk-salt-for-touchstone
  # It would fetch its list of prices at every start.
  LITELLM_LOCAL_MODEL_COST_MAP: "True"
  # It starts only the programs that it is told to allow.
  LITELLM_ENABLE_MCP_STDIO: "true"
  LITELLM_MCP_STDIO_EXTRA_COMMANDS: "{{ touchstone | split('/') | last }}"
files:
  config.yaml: |
    model_list: []
    mcp_servers:
    {% for name, server in servers | items %}
      {{ name | tojson }}:
        {% if server.url %}
        transport: {{ server.transport or "http" }}
        url: {{ server.url | tojson }}
        static_headers: {{ (server.headers or {}) | tojson }}
        {% else %}
        transport: stdio
        command: {{ server.command | tojson }}
        args: {{ server.args | tojson }}
        env: {{ (server.env or {}) | tojson }}
        {% endif %}
        {% if server.timeout %}timeout: {{ server.timeout }}{% endif %}
        {% if server.tools and server.tools.include is defined %}allowed_tools: {{ server.tools.include | tojson }}{% endif %}
        {% if server.tools and server.tools.exclude %}disallowed_tools: {{ server.tools.exclude | tojson }}{% endif %}
    {% endfor %}

transports: [stdio, http, sse]
revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25]
features: [call_timeout, include, exclude, parallel_calls]
profile: spec,resilience

# It has no pauses of its own to wait out.
timings:
  startup: 90s
  recovery: 30s
  timeout: 5s
  # Unused, but the shortest of the timings decides what counts as a stall of the machine.
  idle: 5s
  retries: 2s
  probe: 1s
  discovery: 5s
