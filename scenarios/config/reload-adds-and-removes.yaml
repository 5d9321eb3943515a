format: 1
title: A reload starts the servers that were added and ends those that were removed
basis:
  hermes: "`/reload-mcp` applies the config as it is now."
severity: major
cause: ignores-settings

servers:
  old:
    tools: [echo]
  new:
    tools: [echo]
settings:
  new: {absent: true}

steps:
  - control: old/echo
  - twice:
      - reload: {settings: {old: {absent: true}, new: {}}}
        expect: [{offered: new/echo}, {not_offered: old/echo}, {running: {server: old, exactly: 0}}]
      - {call: new/echo, expect: answered}
      - reload: {}
        expect: [{offered: old/echo}, {not_offered: new/echo}, {running: {server: new, exactly: 0}}]
      - {call: old/echo, expect: answered}
