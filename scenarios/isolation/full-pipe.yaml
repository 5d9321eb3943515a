format: 1
title: A server that stops reading does not hold up calls to another
basis:
  resilience: One server that is busy and does not read freezes the calls to all the others.
severity: major
cause: one-server-costs-all

servers:
  deaf:
    tools: [ping, upload]
    script:
      - {when: {call: ping}, do: [stop_reading, reply, hold, resume_reading]}
  healthy:
    tools: [echo]

steps:
  - control: [deaf/upload, healthy/echo]
  # Some hosts have more to ask of the server before they end a call.
  - {call: deaf/ping, background: true, until: answered, given: {deliveries: 1}}
  - {call: deaf/upload, padding_kib: 1024, as: upload, background: true}
  - wait: settle
  - {call: healthy/echo, times: 3, expect: [answered, {ends_within: grace}], relies_on: isolation/hang-at-start}
  - {server: deaf, do: release}
  - {join: upload, given: [answered, {effects: 1}]}
