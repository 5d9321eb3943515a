format: 1
name: opencode
description: opencode, `opencode run`
version: 1.19.5
role: agent
usage: >-
  With its OpenAI-compatible provider, for which it repairs no schema. Its one timeout is the lower of `timeout` and `connect_timeout`.

install:
  npm: {packages: ["opencode-ai@1.19.5"], node: 16}

# The package's install script would pick this program out.
command:
  - sh
  - -c
  - for program in "$0"/node_modules/opencode-*-*/bin/opencode; do exec "$program" run --pure --print-logs --log-level WARN --title=t "$1"; done
  - "{{ install_dir }}"
  - "{{ prompt }}"
cwd: "{{ home }}"
env:
  OPENCODE_DISABLE_AUTOUPDATE: "1"
  OPENCODE_DISABLE_MODELS_FETCH: "1"
  OPENCODE_DISABLE_DEFAULT_PLUGINS: "1"
  OPENCODE_DISABLE_LSP_DOWNLOAD: "1"
  OPENCODE_DISABLE_CLAUDE_CODE: "1"
  OPENCODE_DISABLE_EXTERNAL_SKILLS: "1"
  # These spare a third of its start-up, and none is about MCP.
  OPENCODE_MODELS_PATH: "{{ home }}/models.json"
  OPENCODE_DB: ":memory:"
  OPENCODE_DISABLE_FFF: "1"
  OPENCODE_DISABLE_PROJECT_CONFIG: "1"
  OPENCODE_EXPERIMENTAL_DISABLE_FILEWATCHER: "1"
  NODE_EXTRA_CA_CERTS: "{{ servers | items | map('last') | map(attribute='ssl_verify') | select | first | default('') }}"

files:
  models.json: "{}"
  # It has one timeout for connecting and calling, and filters tools by their full names.
  .config/opencode/opencode.json: |
    {"model": "fake/fake", "small_model": "fake/fake", "autoupdate": false, "share": "disabled",
     "snapshot": false, "enabled_providers": ["fake"],
     "provider": {"fake": {"npm": "@ai-sdk/openai-compatible",
       "options": {"baseURL": "{{ endpoint }}/v1", "apiKey": "dummy"},
       "models": {"fake": {"modalities": {"input": ["text", "image", "audio", "pdf"], "output": ["text"]} } } } },
     "mcp": { {% for name, server in servers | items %}
       {{ name | tojson }}: {
       {% if server.url %}"type": "remote", "url": {{ server.url | tojson }},
       {% else %}"type": "local", "command": {{ ([server.command] + server.args) | tojson }},{% endif %}
       {% for ours, theirs in {"env": "environment", "headers": "headers"} | items if ours in server %}
       "{{ theirs }}": {{ server[ours] | tojson | replace("${env:", "${") | replace("${", "{env:") }},
       {% endfor %}
       {% if server.timeout or server.connect_timeout %}
       "timeout": {{ ([server.timeout, server.connect_timeout] | select | min * 1000) | int }},
       {% endif %}
       "enabled": {{ server.enabled | default(true) | tojson }} }{{ "," if not loop.last }}
     {% endfor %} },
     "tools": { {% for name, server in servers | items if server.tools %}
       {% if "include" in server.tools %}"{{ name }}_*": false,{% endif %}
       {% for tool in server.tools.include | default([]) %}"{{ name }}_{{ tool }}": true,{% endfor %}
       {% for tool in server.tools.exclude | default([]) %}"{{ name }}_{{ tool }}": false,{% endfor %}
     {% endfor %} "websearch": false } }
  .local/share/opencode/mcp-auth.json: |
    { {% for name, sign_in in sign_ins | items %}
      {{ name | tojson }}: {{ {
        "serverUrl": servers[name].url, "clientInfo": {"clientId": sign_in.client.client_id},
        "tokens": {"accessToken": sign_in.tokens.access_token, "refreshToken": sign_in.tokens.refresh_token,
                   "expiresAt": sign_in.tokens.expires_at},
      } | tojson }}{{ "," if not loop.last }}
    {% endfor %} }
  # These two keep it from installing a package as it starts.
  .config/opencode/node_modules/.keep: ""
  .config/opencode/package-lock.json: '{"packages": {"": {"dependencies": {"@opencode-ai/plugin": "*"} } } }'

transports: [stdio, http, sse]
revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25]
features: [call_timeout, connect_timeout, include, exclude, disabled_servers, parallel_calls, variables, private_ca, oauth]
profile: spec,resilience
# It makes no pause of its own that is longer than `recovery`.
timings: {startup: 90s, grace: 8s, timeout: 5s, idle: 5s, retries: 5s, probe: 5s, discovery: 20s}
