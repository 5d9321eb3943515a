# version: 1.0.0

# A program that speaks MCP on stdin and stdout, and offers the tools of the servers in its config.
# Each scenario gets a fresh process, an empty {{ home }} and a cleared environment.
# It runs in this file's folder.
command: [my-host, --config, "{{ home }}/mcp.json"]
# For one on HTTP, give it {{ port }} and add `url`.
# url: "http://127.0.0.1:{{ port }}/mcp"
# env: {LOG_LEVEL: warn}
