format: 1
title: With an exclude list, just the other tools are offered
basis:
  hermes: "`tools.exclude` names the tools to leave out."
severity: critical
cause: exposes-filtered-tools

servers:
  github:
    tools: [list_issues, delete_repo, delete_repo_topic]
settings:
  github: {tools: {exclude: [delete_repo]}}

steps:
  - control: github/list_issues
  - {until: {offered: github/delete_repo_topic}, expect: {never_offered: github/delete_repo}}
  - {expect: {offered: github/delete_repo_topic}, cause: filters-too-much, within: 0s}
