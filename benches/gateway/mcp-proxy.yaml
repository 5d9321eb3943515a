format: 1
name: mcp-proxy
description: "mcp-proxy of crates.io from the PATH, with no middleware"
command: [mcp-proxy, --config, "{{ home }}/proxy.toml"]
url: "http://127.0.0.1:{{ port }}/"
files:
  proxy.toml: |
    [proxy]
    name = "gateway"
    listen = {host = "127.0.0.1", port = {{ port }}}
    {% for name, server in servers | items %}
    [[backends]]
    name = {{ name | tojson }}
    transport = "stdio"
    command = {{ server.command | tojson }}
    args = {{ server.args | tojson }}
    {% endfor %}
features: [parallel_calls]
