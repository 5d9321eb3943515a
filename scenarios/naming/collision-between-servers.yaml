format: 1
title: Servers whose names differ only in punctuation are told apart, or the loss is reported
basis:
  resilience: A call that was meant for the staging server runs on production.
severity: major
cause: name-collisions
judges: name_prefix

servers:
  my-srv:
    tools: [first, deploy]
  my.srv:
    tools: [third, deploy]
  my_srv:
    tools: [second, deploy]

steps:
  - control: [my-srv/first, my_srv/second, my.srv/third]
  - expect: {offered_or_reported: [my-srv/deploy, my_srv/deploy, my.srv/deploy]}
  - {call: [my-srv/deploy, my_srv/deploy, my.srv/deploy], if_offered: true, expect: answered}
