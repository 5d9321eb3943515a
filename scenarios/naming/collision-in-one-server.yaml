format: 1
title: Tools that differ only in punctuation are told apart, or the loss of one is reported
basis:
  resilience: A tool vanishes without a word, and its name runs a different one.
severity: major
cause: name-collisions

servers:
  files:
    tools: [echo, read-file, read_file, read.file]

steps:
  - control: files/echo
  - expect: {offered_or_reported: [files/read-file, files/read_file, files/read.file]}
  - {call: [files/read-file, files/read_file, files/read.file], if_offered: true, expect: answered}
