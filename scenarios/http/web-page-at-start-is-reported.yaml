format: 1
title: A URL that leads to a web page is reported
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
  - control: healthy/echo
  - {expect: {reports: homepage}, within: connect_timeout + retries}
