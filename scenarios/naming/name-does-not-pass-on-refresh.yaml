format: 1
title: A refresh by either of two colliding servers does not move the name
basis:
  resilience: In mid-conversation the same name starts to deploy to the other environment.
severity: critical
cause: name-collisions
judges: name_prefix

servers:
  my.srv:
    tools: [first, deploy, {name: third, hidden: true}]
  my_srv:
    tools: [second, deploy, {name: fourth, hidden: true}]

steps:
  - control: [my.srv/first, my_srv/second]
  # A host that ignores changes keeps this rule, and fails others.
  - {server: my.srv, do: [{add: third}, notify], until: {offered: my.srv/third}, within: recovery}
  # Each is called by the name that it last had, and a call that runs the other tool always fails the run.
  - {call: [my.srv/deploy, my_srv/deploy], if_offered: true, expect: [answered, names_kept], cause: unstable-on-collision}
  - {server: my_srv, do: [{add: fourth}, notify], until: {offered: my_srv/fourth}, within: recovery}
  - {call: [my.srv/deploy, my_srv/deploy], if_offered: true, expect: [answered, names_kept], cause: unstable-on-collision}
