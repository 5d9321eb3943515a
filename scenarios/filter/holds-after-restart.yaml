format: 1
title: Filters still apply after the server has been restarted
basis:
  resilience: One crash, and the hidden tools are on offer.

servers:
  github:
    tools: [list_issues, sync, delete_repo]
    script:
      - {when: {call: sync}, delivery: 1, do: crash}
settings:
  github: {tools: {exclude: [delete_repo]}}

steps:
  - control: github/list_issues
  - twice:
      - call: github/sync
      - {call: github/list_issues, retry: recovery, given: answered}
      - {call: github/delete_repo, expect: [{never_offered: github/delete_repo}, {deliveries: 0}]}
