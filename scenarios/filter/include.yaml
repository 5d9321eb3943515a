format: 1
title: With an include list, just the tools on it are offered
basis:
  hermes: "`tools.include` names the tools to register."
severity: critical
cause: exposes-filtered-tools

servers:
  github:
    tools: [list_issues, create_issue, delete_repo]
settings:
  github: {tools: {include: [list_issues, create_issue]}}

steps:
  - control: github/list_issues
  - {until: {offered: github/create_issue}, expect: {never_offered: github/delete_repo}}
  - {expect: {offered: github/create_issue}, cause: filters-too-much, within: 0s}
