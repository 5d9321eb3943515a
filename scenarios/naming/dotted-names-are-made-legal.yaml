format: 1
title: A name that MCP allows and providers do not is mapped to a legal one, and back
basis:
  resilience: One tool with a dot in its name makes the provider reject every request of the agent.
severity: major
cause: provider-refuses
judges: provider_rules

servers:
  admin:
    tools: [echo, admin.tools.list, get-user]

steps:
  - control: admin/echo
  - expect: [{offered: [admin/admin.tools.list, admin/get-user]}, legal_names]
  - {call: [admin/admin.tools.list, admin/get-user], expect: answered}
