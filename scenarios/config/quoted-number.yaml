format: 1
title: A quoted timeout is a timeout, or is reported
basis:
  resilience: Every call to the server fails with a type error from inside the host.
severity: advice
cause: silent-about-mistakes

servers:
  quoted:
    tools: [echo]
  healthy:
    tools: [echo]
settings:
  quoted: {raw: {timeout: "30"}}

steps:
  - control: healthy/echo
  - until: {offered: quoted/echo}
  - call: quoted/echo
    expect: {any_of: [answered, [{not_offered: quoted/echo}, {reports: quoted}]]}
