format: 1
title: A variable in a header is filled in
basis:
  hermes: "`${VAR}` in an entry comes from the environment."
severity: major
cause: ignores-settings
needs: variables

servers:
  github:
    tools: [echo]
    requires_headers: {Authorization: Bearer correct-horse-battery}
  healthy:
    tools: [echo]
settings:
  github: {headers: {Authorization: "Bearer ${TS_TOKEN}"}}
environment: {TS_TOKEN: correct-horse-battery}

steps:
  - control: healthy/echo
  - {expect: {offered: github/echo}, within: recovery}
  - {call: github/echo, expect: answered}
