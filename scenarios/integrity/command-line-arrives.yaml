format: 1
title: A server is started with each of its configured arguments, as one word and unchanged
basis:
  resilience: A path with a space names two other folders, or a shell runs what the config only quoted.
severity: critical
cause: alters-settings

# Reported in langflow-ai/langflow#10603.
servers:
  files: {tools: [echo]}
settings:
  files:
    extra_args: &words ["/srv/My Files", "", '--filter={"a": "b,c"}', "it's", 'C:\new\dir', "*", "a&b|c>d", "5$ #1", "Größe 日本", "-v", "-v", "007", " padded "]

steps:
  - control: files/echo
  - {expect: {started_with: {server: files, args: *words}}, within: 0s}
  # A host may keep the words in another form for a restart.
  - {server: files, do: crash, if_running: true}
  - {call: files/echo, retry: grace, until: answered}
  - {expect: {started_with: {server: files, args: *words}}, within: 0s}
