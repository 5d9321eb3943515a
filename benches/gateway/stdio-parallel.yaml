format: 1
name: gateway
description: "`hermes-ref mcp gateway` from the PATH, with parallel calls"
command: [hermes-ref, mcp, gateway]
features: [parallel_calls]
