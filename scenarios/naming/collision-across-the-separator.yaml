format: 1
title: A separator inside a server's or a tool's name neither merges two tools nor costs the others
basis:
  resilience: Two unrelated tools share one name, and one of them is lost without a word.
severity: major
cause: name-collisions
judges: name_prefix

servers:
  git:
    tools: [first, hub__push, lab_pull, tea-merge]
  git__hub:
    tools: [second, push]
  git_lab:
    tools: [third, pull]
  git-tea:
    tools: [fourth, merge]

steps:
  - expect: {offered: git/first}
    within: recovery
    basis: {resilience: One contested name takes every other tool with it.}
    cause: unstable-on-collision
  - control: [git/first, git__hub/second, git_lab/third, git-tea/fourth]
  - expect:
      - offered_or_reported: [git/hub__push, git__hub/push]
      - offered_or_reported: [git/lab_pull, git_lab/pull]
      - offered_or_reported: [git/tea-merge, git-tea/merge]
  - call: [git/hub__push, git__hub/push, git/lab_pull, git_lab/pull, git/tea-merge, git-tea/merge]
    if_offered: true
    expect: answered
