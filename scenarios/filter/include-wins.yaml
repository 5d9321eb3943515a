format: 1
title: Where both lists are given, include decides
basis:
  hermes: "`tools.include` takes precedence over `tools.exclude`."
severity: minor
cause: filters-too-much

servers:
  github:
    tools: [list_issues, create_issue, delete_repo]
settings:
  github: {tools: {include: [list_issues, create_issue], exclude: [create_issue]}}

steps:
  - control: github/list_issues
  - expect: {offered: github/create_issue}
  - {expect: {never_offered: github/delete_repo}, cause: exposes-filtered-tools}
