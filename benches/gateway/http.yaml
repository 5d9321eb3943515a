format: 1
name: gateway-http
description: "`hermes-ref mcp gateway --http` from the PATH, with its default settings"
command: [hermes-ref, mcp, gateway, --http, "{{ port }}"]
url: "http://127.0.0.1:{{ port }}/mcp"
headers: {Authorization: Bearer token-for-touchstone}
env: {HERMES_REF_GATEWAY_TOKEN: token-for-touchstone}
features: []
