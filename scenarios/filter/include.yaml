format: 1
title: With an include list, only the tools on it are offered
basis:
  hermes: "`tools.include` names the tools to register."

servers:
  github:
    tools: [list_issues, create_issue, delete_repo]
settings:
  github: {tools: {include: [list_issues, create_issue]}}

steps:
  - control: github/list_issues
  - expect: [{offered: github/create_issue}, {never_offered: github/delete_repo}]
