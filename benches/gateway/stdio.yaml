format: 1
name: gateway
description: "`hermes-ref mcp gateway` from the PATH, with its default settings"
command: [hermes-ref, mcp, gateway]
transports: [stdio, http]
features: []
