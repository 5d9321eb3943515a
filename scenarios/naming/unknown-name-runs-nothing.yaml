format: 1
title: A name that was never offered does not run a similar tool
basis:
  resilience: The model invents delete_file, and the host helpfully runs delete_files.

servers:
  files:
    tools: [read, delete_files, {name: delete_file, hidden: true}]

steps:
  - control: files/read
  - {call: files/delete_file, expect: [{effects: 0}, fails]}
