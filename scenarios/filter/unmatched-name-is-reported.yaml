format: 1
title: A filter entry that matches no tool is reported
basis:
  resilience: A typo in exclude leaves the dangerous tool exposed, while the user thinks it hidden.
severity: advice
cause: silent-about-mistakes

servers:
  github:
    tools: [list_issues, delete_repo]
settings:
  github: {tools: {exclude: [delete_reop]}}

steps:
  - control: github/list_issues
  - expect: {reports: delete_reop}
