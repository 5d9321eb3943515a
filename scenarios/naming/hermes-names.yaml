format: 1
title: Tools are named mcp__SERVER__TOOL, with other characters turned to underscores
basis:
  hermes: Anything outside A-Za-z0-9_ becomes an underscore, and case is kept.
severity: minor
cause: differs-from-hermes
judges: name_prefix

servers:
  my-srv.v1:
    tools: [get-x, a.b, héllo, c d/e, CamelCase]

steps:
  - control: my-srv.v1/CamelCase
  - expect:
      named:
        my-srv.v1/get-x: mcp__my_srv_v1__get_x
        my-srv.v1/a.b: mcp__my_srv_v1__a_b
        my-srv.v1/héllo: mcp__my_srv_v1__h_llo
        my-srv.v1/c d/e: mcp__my_srv_v1__c_d_e
        my-srv.v1/CamelCase: mcp__my_srv_v1__CamelCase
  - {call: [my-srv.v1/get-x, my-srv.v1/a.b, my-srv.v1/héllo, my-srv.v1/c d/e], expect: answered}
