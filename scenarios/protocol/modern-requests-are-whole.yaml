format: 1
title: Each modern request carries its revision and capabilities, and over HTTP its headers
basis:
  spec: {level: MUST, revision: 2026-07-28, section: "basic, _meta; basic/transports/streamable-http, Request Metadata"}
severity: major
cause: malformed-requests
revisions: 2026-07-28

servers:
  modern:
    tools: [echo, héllo]

steps:
  - control: [modern/echo, modern/héllo]
  - {wait: settle, expect: {keeps_to_protocol: modern}}
