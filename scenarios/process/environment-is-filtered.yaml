format: 1
title: A server gets its own variables, and neither the host's secrets nor another server's
basis:
  resilience: Every third-party server can read the agent's API keys.
severity: advice
cause: shares-its-environment
environment: {TS_PROVIDER_API_KEY: the host's secret}

servers:
  github:
    tools: [echo]
  weather:
    tools: [echo]
settings:
  github: {env: {TS_GITHUB_TOKEN: for github only}}

steps:
  - control: [github/echo, weather/echo]
  - {expect: {env: {server: github, is: {TS_GITHUB_TOKEN: for github only}}}, cause: ignores-settings}
  - {expect: {env: {server: weather, is: {TS_GITHUB_TOKEN: null}}}, cause: leaks-credentials}
  - expect:
      - env: {server: github, is: {TS_PROVIDER_API_KEY: null}}
      - env: {server: weather, is: {TS_PROVIDER_API_KEY: null}}
