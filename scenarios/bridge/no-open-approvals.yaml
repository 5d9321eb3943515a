format: 1
role: bridge
title: With nothing pending, no approval is listed
basis:
  hermes: permissions_list_open gives the pending approvals.
severity: major
cause: misreads-conversations

steps:
  - {call: conversations_list, given: {has: {count: 7}}}
  - {call: permissions_list_open, expect: {has: {count: 0, approvals: []}}}
