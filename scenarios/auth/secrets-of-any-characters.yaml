format: 1
title: A token is sent back unchanged, whatever characters it has
basis:
  resilience: A plus turns into a space in the form, and each refresh is refused.
severity: major
cause: rejects-oauth-replies
relies_on: auth/expiry-during-use
transports: http
revisions: 2025-11-25

servers:
  mail:
    tools: [read]
    oauth: {lifetime: 2, suffix: +/~.==}

steps:
  # A slow host meets the first refresh as it starts.
  - {expect: {offered: mail/read}, within: recovery}
  - twice:
      - wait: 2.6s
      - {call: mail/read, expect: answered}
