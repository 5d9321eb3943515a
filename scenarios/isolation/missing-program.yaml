format: 1
title: A server whose program does not exist is named, and costs only itself
basis:
  resilience: One uninstalled program keeps the agent from starting, or is missed without a word.
severity: major
cause: one-server-costs-all

servers:
  uninstalled:
    launch: missing
  healthy:
    tools: [echo]

steps:
  - expect: {offered: healthy/echo}
    within: recovery
  - {call: healthy/echo, expect: answered}
  - {expect: {reports: uninstalled}, cause: silent-about-mistakes}
