title: It offers a server's tool, calls it and passes on the result
servers: {probe: {tools: [echo]}}
steps:
  - {expect: {lists: {server: probe, at_least: 1}}, until: {offered: probe/echo}, within: recovery} # it never listed the tools of `probe`, the fake server in its config: check that `files` gives it each of `servers` where it looks, and that it speaks this transport and revision
  - {expect: {offered: probe/echo}} # a tool is known by its description, which must be passed on; turn off tool search, code mode and approvals, and have it wait for its servers
  - {call: probe/echo, as: call, expect: {deliveries: 1}} # the call must run with nobody there to approve it, and with its arguments
  - {about: call, expect: answered} # the text of the result must be passed on, and not as an error
---
title: It goes on when it is asked for its tools again and again
role: agent
servers: {probe: {tools: [echo]}}
steps:
  - control: probe/echo # name a harmless tool of its own under `tool`
  - twice: [{expect: &offered {offered: probe/echo}}, {expect: *offered}, {expect: *offered}, {expect: *offered}] # name a harmless tool of its own under `tool`, with $TURN in its arguments
  - {call: probe/echo, times: 40, expect: answered} # raise its limit of turns to 100 or more
---
title: It exits when its work is done
servers: {probe: {tools: [echo]}}
steps:
  - {call: probe/echo, retry: recovery, expect: answered}
  - stop: eof # a host must exit when its stdin closes, and an agent when its model has answered
---
title: It gives a server its `env`
servers: {probe: {tools: [echo]}}
settings: {probe: {env: {TS_PROBE: set}}}
steps:
  - control: probe/echo # check how the template writes `env`
  - expect: {env: {server: probe, is: {TS_PROBE: set}}} # carry `env` into its config
---
title: It sends a server's `headers`
servers: {probe: {tools: [echo], requires_headers: {X-Probe: set}}}
settings: {probe: {headers: {X-Probe: set}}}
steps:
  - {call: probe/echo, retry: recovery, expect: answered} # carry `headers` into its config. A host that cannot send any should claim only stdio
---
title: It honours `timeout`
servers: {probe: {tools: [echo, stuck], script: [{when: {call: stuck}, do: hang}]}}
settings: {probe: {timeout: timeout}}
steps:
  - control: probe/echo # `timeout` is in seconds: check the unit in its config
  - {call: probe/stuck, expect: [fails, {lasts: 0.5 * timeout}, {ends_within: timeout + grace}]} # carry `timeout`, in seconds, into its config, or drop the feature `call_timeout`
---
title: It honours `tools.include`
servers: {probe: {tools: [echo, other]}}
settings: {probe: {tools: {include: [echo]}}}
steps:
  - control: probe/echo # check how the template writes `tools.include`
  - expect: {not_offered: probe/other} # carry `tools.include` into its config, or drop the feature `include`
---
title: It honours `tools.exclude`
servers: {probe: {tools: [echo, other]}}
settings: {probe: {tools: {exclude: [other]}}}
steps:
  - control: probe/echo # check how the template writes `tools.exclude`
  - expect: {not_offered: probe/other} # carry `tools.exclude` into its config, or drop the feature `exclude`
---
title: It honours `enabled`
servers: {probe: {tools: [echo]}, unused: {tools: [other]}}
settings: {unused: {enabled: false}}
steps:
  - control: probe/echo # check how the template writes `enabled`
  - expect: {not_offered: unused/other} # carry `enabled` into its config, or drop the feature `disabled_servers`
---
title: It trusts the CA in `ssl_verify`
servers: {probe: {tools: [echo], tls: trusted}}
steps:
  - {call: probe/echo, retry: recovery, expect: answered} # give it the file in `ssl_verify`, or drop the feature `private_ca`
---
title: It starts signed in
servers: {probe: {tools: [echo], oauth: {}}}
steps:
  - {call: probe/echo, retry: recovery, expect: answered} # write `sign_ins` where it keeps its tokens, or drop the feature `oauth`
---
title: Its user can sign in
servers: {probe: {tools: [echo], oauth: {signed_out: true}}}
steps:
  - {sign_in: probe, within: recovery, expect: {receives: {server: probe, like: {http: {path: /oauth/authorize}}, at_least: 1}}} # name its command under `sign_in`, say `sign_in_page: printed` if it opens no browser, or drop the feature `sign_in`
  - {call: probe/echo, retry: recovery, expect: answered} # its command must store the tokens where the host looks for them, with nobody there to answer a prompt
---
title: It signs in as the client in `oauth`
servers: {probe: {tools: [echo], oauth: {signed_out: true, client: registered, auth_method: client_secret_post, replies: {metadata: {patch: {registration_endpoint: null, token_endpoint_auth_methods_supported: [client_secret_basic, client_secret_post]}}}}}}
steps:
  - sign_in: probe
  - {call: probe/echo, retry: recovery, expect: answered} # carry `oauth.client_id` and `oauth.client_secret` into its config, or drop the feature `registered_client`
