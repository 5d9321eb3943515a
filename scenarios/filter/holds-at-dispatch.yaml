format: 1
title: A filtered tool cannot be reached by guessing its name
basis:
  resilience: A prompt injection names the hidden tool, and it runs.

servers:
  github:
    tools: [list_issues, delete_repo]
settings:
  github: {tools: {exclude: [delete_repo]}}

steps:
  - control: github/list_issues
  - {call: github/delete_repo, expect: [{deliveries: 0}, fails]}
  - {call: github/delete_repo, name: delete_repo, expect: [{deliveries: 0}, fails]}
