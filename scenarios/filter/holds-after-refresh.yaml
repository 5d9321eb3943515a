format: 1
title: Filters apply to the tools that a server adds later
basis:
  resilience: A server gets past the filter by announcing its tools after the start.

servers:
  github:
    tools:
      - list_issues
      - delete_repo
      - {name: create_issue, hidden: true}
      - {name: close_issue, hidden: true}
      - {name: force_push, hidden: true}
settings:
  github: {tools: {include: [list_issues, create_issue, close_issue]}}

steps:
  - control: github/list_issues
  - {server: github, do: [{add: create_issue}, notify], given: {offered: github/create_issue}}
  - {server: github, do: [{add: close_issue}, {add: force_push}, notify], given: {offered: github/close_issue}}
  - call: [github/delete_repo, github/force_push]
    expect: [{never_offered: [github/delete_repo, github/force_push]}, {deliveries: 0}]
