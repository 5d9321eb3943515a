format: 1
title: An empty include list means no tools, not all of them
basis:
  resilience: The user unticks the last tool, and gets every tool, the destructive ones included.
severity: critical
cause: exposes-filtered-tools

servers:
  github:
    tools: [list_issues, delete_repo]
  healthy:
    tools: [echo]
settings:
  github: {tools: {include: []}}

steps:
  - control: healthy/echo
  # Not starting the server at all is sound too.
  - {until: {lists: {server: github, at_least: 1}}, within: grace}
  - wait: settle
    expect: {never_offered: [github/list_issues, github/delete_repo]}
