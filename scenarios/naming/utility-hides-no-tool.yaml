format: 1
title: A server's own tool named list_resources is not hidden by the host's wrapper
basis:
  resilience: A cloud server's inventory tool silently turns into a listing of MCP resources.
severity: major
cause: name-collisions

servers:
  cloud:
    capabilities: [tools, resources, prompts]
    tools: [echo, list_resources, get_prompt]

steps:
  - control: cloud/echo
  - expect: {offered: [cloud/list_resources, cloud/get_prompt]}
  - {call: [cloud/list_resources, cloud/get_prompt], expect: answered}
