format: 1
title: A key that the host does not know is reported
basis:
  resilience: The user believes that the timeout is set, and the default applies.
severity: advice
cause: silent-about-mistakes

servers:
  search:
    tools: [echo]
  healthy:
    tools: [echo]
settings:
  search: {raw: {timeot: 5}}

steps:
  - control: healthy/echo
  - expect: {reports: timeot}
