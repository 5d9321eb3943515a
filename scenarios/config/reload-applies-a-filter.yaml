format: 1
title: A filter holds from the reload that adds it to the one that removes it
basis:
  hermes: "`/reload-mcp` applies the config as it is now."
severity: critical
cause: exposes-filtered-tools
relies_on: config/reload-adds-and-removes

servers:
  github:
    tools: [issues, wipe]

steps:
  - control: [github/issues, github/wipe]
  - twice:
      - reload: {settings: {github: {tools: {exclude: [wipe]}}}}
        until: {offered: github/issues}
        expect: {not_offered: github/wipe}
      - {call: github/wipe, expect: {deliveries: 0}}
      - {reload: {}, expect: {offered: [github/issues, github/wipe]}, cause: filters-too-much}
