format: 1
title: A server that stops reading does not hold up calls to another
basis:
  resilience: A blocking write to one full pipe freezes the whole host.

servers:
  deaf:
    tools: [ping, upload]
    script:
      - {when: {call: ping}, do: [stop_reading, reply]}
  healthy:
    tools: [echo]

steps:
  - control: [deaf/ping, healthy/echo]
  - {call: deaf/upload, padding_kib: 1024, as: upload, background: true}
  - wait: settle
  - {call: healthy/echo, times: 3, expect: [answered, {ends_within: grace}]}
  - {server: deaf, do: resume_reading}
  - {join: upload, expect: [answered, {effects: 1}]}
