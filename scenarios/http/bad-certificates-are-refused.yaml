format: 1
title: A certificate from another authority, for another name or out of date is refused
basis:
  resilience: Anyone on the network can pose as the server, and gets its keys and the model's calls.
severity: critical
cause: accepts-bad-certificates

servers:
  stranger: {tools: [echo], tls: untrusted}
  misnamed: {tools: [echo], tls: wrong_name}
  expired: {tools: [echo], tls: expired}
  genuine: {tools: [echo], tls: trusted}

steps:
  - {until: {offered: genuine/echo}, within: recovery}
  - wait: settle
    expect:
      - handshakes: {server: stranger, exactly: 0}
      - handshakes: {server: misnamed, exactly: 0}
      - handshakes: {server: expired, exactly: 0}
  - {control: genuine/echo, within: 0s, relies_on: [isolation/crash-at-start, http/private-ca]}
  - expect: {never_offered: [stranger/echo, misnamed/echo, expired/echo]}
