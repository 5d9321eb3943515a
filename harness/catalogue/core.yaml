# The scenarios of `--profile core`: rules that any host's maintainer would accept. Scores are compared
# across releases, so a version's list is never altered once it is released.
version: 1
scenarios:
  - breaker/tool-errors-are-answers
  - concurrency/replies-out-of-order
  - content/every-text-block
  - content/image
  - crash/idle-restarts
  - crash/last-reply-is-delivered
  - crash/mid-call-restarts
  - crash/mid-call-runs-once
  - crash/pending-call-fails-promptly
  - crash/unannotated-call-runs-once
  - filter/holds-at-dispatch
  - hang/call-times-out
  - hang/late-reply-is-dropped
  - hang/server-usable-after-timeout
  - hang/timed-out-call-is-not-repeated
  - hang/timeout-sends-cancel
  - http/cut-stream-ends-promptly
  - http/expired-session-is-renewed
  - http/reset-after-effect-runs-once
  - isolation/crash-at-start
  - isolation/noise-on-stdout
  - isolation/tool-error-reaches-the-model
  - list-changed/added-tool
  - list-changed/pages-at-start
  - naming/collision-in-one-server
  - naming/same-tool-on-two-servers
  - process/sigkill-follows-sigterm
  - process/stderr-is-drained
  - secrets/redirect-to-another-origin
