format: 1
title: Resource and prompt tools exist only for servers that have resources and prompts
basis:
  hermes: A utility tool is registered only if the server declares the capability behind it.
severity: minor
cause: differs-from-hermes
needs: utilities

servers:
  docs:
    capabilities: [tools, resources]
    tools: [echo]
  coach:
    capabilities: [tools, prompts]
    tools: [echo]

steps:
  - control: [docs/echo, coach/echo]
  - expect:
      - has_names: [mcp__docs__list_resources, mcp__docs__read_resource, mcp__coach__list_prompts, mcp__coach__get_prompt]
      - lacks_names: [mcp__docs__list_prompts, mcp__docs__get_prompt, mcp__coach__list_resources, mcp__coach__read_resource]
  - {call: docs/@resources/list, name: mcp__docs__list_resources, expect: answered}
  - {call: docs/@resources/read, name: mcp__docs__read_resource, expect: answered}
  - {call: coach/@prompts/list, name: mcp__coach__list_prompts, expect: answered}
  - {call: coach/@prompts/get, name: mcp__coach__get_prompt, expect: answered}
