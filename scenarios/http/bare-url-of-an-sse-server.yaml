format: 1
title: A URL with no transport that leads to an HTTP+SSE server works, or the host names that server
basis:
  resilience: The tools are missing, and the user cannot guess which entry lacks a setting.
severity: advice
cause: no-second-guess
transports: sse

servers:
  search:
    tools: [echo]
  healthy:
    tools: [echo]
settings:
  search: {url_only: true}

steps:
  - {until: {offered: healthy/echo}, within: recovery}
  - within: recovery
    relies_on: isolation/crash-at-start
    expect:
      any_of: [{offered: search/echo}, {reports: search}]
  - {control: healthy/echo, relies_on: isolation/crash-at-start}
