format: 1
title: With an exclude list, all other tools are offered
basis:
  hermes: "`tools.exclude` names the tools to leave out."

servers:
  github:
    tools: [list_issues, delete_repo, delete_repo_topic]
settings:
  github: {tools: {exclude: [delete_repo]}}

steps:
  - control: github/list_issues
  - expect: [{offered: github/delete_repo_topic}, {never_offered: github/delete_repo}]
