format: 1
title: References to variables in a server's env are filled in
basis:
  hermes: "`${VAR}` and `${env:VAR}` take their values from the host's environment."
severity: major
cause: ignores-settings
needs: variables
environment: {TS_SOURCE: "s3cr$t #1"}

servers:
  github:
    tools: [echo]
settings:
  github: {env: {TS_PLAIN: "${TS_SOURCE}", TS_PREFIXED: "Bearer ${env:TS_SOURCE}"}}

steps:
  - control: github/echo
  - expect:
      env: {server: github, is: {TS_PLAIN: "s3cr$t #1", TS_PREFIXED: "Bearer s3cr$t #1"}}
