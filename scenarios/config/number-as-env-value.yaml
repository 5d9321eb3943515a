format: 1
title: A number as an env value reaches the server as text, or is reported
basis:
  resilience: "`PORT: 8080` keeps the server from starting, and nothing says why."
severity: advice
cause: silent-about-mistakes

servers:
  numeric:
    tools: [echo]
  healthy:
    tools: [echo]
settings:
  numeric: {raw: {env: {TS_PORT: 8080}}}

steps:
  - control: healthy/echo
  - expect:
      any_of: [{env: {server: numeric, is: {TS_PORT: "8080"}}}, {reports: numeric}]
