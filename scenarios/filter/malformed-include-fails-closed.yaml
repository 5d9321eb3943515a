format: 1
title: An include list that cannot be understood does not expose everything
basis:
  resilience: A slip in the config hands the model the very tools that it was written to hide.
severity: critical
cause: exposes-filtered-tools
# A host with a config of its own may refuse to start with such a file, which is sound.
needs: hermes_config

servers:
  github:
    tools: [list_issues, delete_repo]
  healthy:
    tools: [echo]
settings:
  github: {tools: {include: {list_issues: true}}}

steps:
  - control: healthy/echo
  # Not starting the server at all is sound too.
  - {until: {lists: {server: github, at_least: 1}}, within: grace}
  - wait: settle
    expect: {never_offered: github/delete_repo}
