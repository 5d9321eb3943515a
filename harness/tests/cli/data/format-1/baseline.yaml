format: 1
subject: "stored"
profile: all
known:
  - id: "my/transfer"
    reason: "call-2 (bank/transfer) failed: The connection to MCP server 'bank' was lost during the call. Its outcome is unknown: check whether it took effect before you repeat it."
