format: 1
name: hermes-cli
description: Hermes Agent's own command, `hermes chat -q`
version: 0.19.0
role: agent

install_as: hermes
install:
  python:
    packages: ["hermes-agent[mcp]==0.19.0"]
    versions: ["3.11", "3.12", "3.13"]

# `hermes -z` would turn its log off. Without `mcp-`, a server called `browser` would mean its own toolset.
command: ["{{ install_dir }}/bin/hermes", chat, -Q, --max-turns, "1000", -t, "todo,mcp-{{ servers | list | join(',mcp-') }}", -q, "{{ prompt }}"]
# These spare a good part of its start-up, and neither is about MCP.
env:
  HERMES_BUNDLED_PLUGINS: "{{ home }}/no-plugins"
  PYTHONPATH: "{{ home }}/python"
cwd: "{{ home }}"
logs: [.hermes/logs/errors.log]
# It stops after three calls of a tool that it does not have.
tool: {name: todo, arguments: {todos: [{id: "1", content: turn $TURN, status: pending}]}}

files:
  .hermes/config.yaml: |
    model: {provider: custom, default: fake, base_url: "{{ endpoint }}/v1", api_key: dummy, context_length: 2000000}
    agent: {environment_probe: false}
    model_catalog: {enabled: false}
    security: {tirith_enabled: false, allow_lazy_installs: false}
    auxiliary:
      title_generation: {enabled: false}
      {% if model %}
      mcp: {provider: custom, base_url: "{{ model.base_url }}", api_key: {{ model.api_key }}, model: {{ model.default }} }
      {% endif %}
    mcp_discovery_timeout: {{ timings.discovery }}
    mcp_servers: {{ servers | tojson }}
  # Python would look for garbage hundreds of times during the imports.
  python/sitecustomize.py: import gc; gc.set_threshold(300_000)
  .hermes/.no-bundled-skills: ""
  # A fresh cache keeps it from fetching a catalogue.
  .hermes/models_dev_cache.json: '{"none": {"models": {} } }'

transports: [stdio, http, sse]
revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25]
features:
  [call_timeout, connect_timeout, breaker, idle_stop, max_lifetime, include, exclude, disabled_servers, utilities,
   parallel_calls, serial_calls, variables, hermes_config, keepalive, private_ca, client_certificates, oauth, sampling,
   sampling_limits]
profile: spec,resilience
timings: {startup: 90s, grace: 8s, discovery: 20s}
