format: 1
title: A URL that leads to a web page is reported, and costs only itself
basis:
  resilience: The user gave the address of the product's home page, and is never told.
severity: advice
cause: silent-about-mistakes
relies_on: isolation/crash-at-start

servers:
  homepage:
    tools: [echo]
    script:
      - {when: handshake, do: {http: web_page}}
  healthy:
    tools: [echo]
settings:
  homepage: {connect_timeout: connect_timeout}

steps:
  - given: {faults: {server: homepage, at_least: 1}}
    expect: {offered: healthy/echo}
    within: recovery
    cause: one-server-costs-all
  - control: healthy/echo
  - {expect: {reports: homepage}, within: connect_timeout + retries}
