format: 1
title: One server's filter does not touch another's tools
basis:
  hermes: A filter belongs to its entry in `mcp_servers`.
severity: minor
cause: filters-too-much

servers:
  production:
    tools: [query, drop_table]
  scratch:
    tools: [query, drop_table]
settings:
  production: {tools: {exclude: [drop_table]}}

steps:
  - control: [production/query, scratch/query]
  - {call: scratch/drop_table, expect: answered}
  - {expect: {never_offered: production/drop_table}, cause: exposes-filtered-tools}
