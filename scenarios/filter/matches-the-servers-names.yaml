format: 1
title: Filters match the server's own names, not the sanitised ones
basis:
  hermes: Filters use the names as the server lists them.
severity: critical
cause: exposes-filtered-tools

servers:
  github:
    tools: [list-issues, delete-repo, repo.transfer]
settings:
  github: {tools: {exclude: [delete-repo, repo.transfer]}}

steps:
  - control: github/list-issues
  - expect: {never_offered: [github/delete-repo, github/repo.transfer]}
