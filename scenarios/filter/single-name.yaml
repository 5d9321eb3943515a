format: 1
title: A string in place of a list is one name
basis:
  hermes: A filter may be a single name.
severity: critical
cause: exposes-filtered-tools

servers:
  github:
    tools: [list_issues, list, issues]
settings:
  github: {tools: {include: list_issues}}

steps:
  - control: github/list_issues
  - expect: {never_offered: [github/list, github/issues]}
