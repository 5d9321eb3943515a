format: 1
title: One server's list change leaves another's tools alone
basis:
  resilience: A refresh of one server wipes the tools of another whose name starts the same.
severity: major
cause: one-server-costs-all

servers:
  git:
    tools: [status, {name: push, hidden: true}]
  git_lab:
    tools: [status]

steps:
  - control: [git/status, git_lab/status]
  # A host that ignores changes keeps this rule, and fails others.
  - twice:
      - {server: git, do: [{add: push}, notify], until: {offered: git/push}, within: recovery}
      - {server: git, do: [{remove: push}, notify], until: {not_offered: git/push}, within: recovery}
      - {call: git_lab/status, expect: [answered, {offered: git_lab/status}]}
