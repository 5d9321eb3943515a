format: 1
title: The resource tools can be turned off without the prompt tools
basis:
  hermes: "`tools.resources` and `tools.prompts` each switch their own pair of utility tools."
severity: minor
cause: differs-from-hermes

servers:
  docs:
    capabilities: [tools, resources, prompts]
    tools: [echo]
settings:
  docs: {tools: {resources: false}}

steps:
  - control: docs/echo
  - expect:
      - has_names: [mcp__docs__list_prompts, mcp__docs__get_prompt]
      - lacks_names: [mcp__docs__list_resources, mcp__docs__read_resource]
  - {call: docs/@resources/read, name: mcp__docs__read_resource, expect: [{deliveries: 0}, fails]}
