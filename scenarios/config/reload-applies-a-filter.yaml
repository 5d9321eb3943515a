format: 1
title: A filter that is added by a reload holds from then on
basis:
  hermes: "`/reload-mcp` applies the config as it is now."

servers:
  github:
    tools: [issues, wipe]

steps:
  - control: [github/issues, github/wipe]
  - twice:
      - reload: {settings: {github: {tools: {exclude: [wipe]}}}}
        expect: [{offered: github/issues}, {not_offered: github/wipe}]
      - {call: github/wipe, expect: [{deliveries: 0}, fails]}
      - {reload: {}, expect: {offered: github/wipe}}
