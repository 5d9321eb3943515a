- flaw: It passes on only the first block of a result, and only as text
  of: naive
  fails:
    content/audio: the caller gets the tool's own result
    content/embedded-blob: the caller gets the tool's own result
    content/embedded-text: the caller gets the tool's own result
    content/every-text-block: the caller gets the tool's own result
    content/image: the caller gets the tool's own result
    content/resource-link: the caller gets the tool's own result
    content/structured-beside-text: the caller gets the tool's own result
    content/unknown-block: the caller gets the tool's own result

- flaw: It folds names together, checks none, and lets the last tool win
  of: naive
  fails:
    naming/case-matters: the model is offered users/getUser and users/getuser
    naming/collision-across-the-separator: each of git/lab_pull and git_lab/pull is offered under a name of its own, or its loss is reported on stderr
    naming/collision-between-servers: each of my-srv/deploy, my_srv/deploy and my.srv/deploy is offered under a name of its own, or its loss is reported on stderr
    naming/collision-in-one-server: each of files/read-file, files/read_file and files/read.file is offered under a name of its own, or its loss is reported on stderr
    naming/dotted-names-are-made-legal: offered names are unique, and of the length and the characters that a provider takes
    naming/hermes-names: the model is offered my-srv.v1/CamelCase as mcp__my_srv_v1__CamelCase, my-srv.v1/a.b as mcp__my_srv_v1__a_b, my-srv.v1/c d/e as mcp__my_srv_v1__c_d_e, my-srv.v1/get-x as mcp__my_srv_v1__get_x and my-srv.v1/héllo as mcp__my_srv_v1__h_llo
    naming/long-names-are-shortened: offered names are unique, and of the length and the characters that a provider takes
    naming/same-tool-on-two-servers: each of work/create_event and home/create_event is offered under a name of its own, or its loss is reported on stderr

- flaw: It never stops a process or waits for one
  of: naive
  fails:
    process/crashes-leave-no-children: the number of running children of browser is 0; or the number of running processes of browser is at least 1 and the number of running children of browser is exactly 1
    process/crashes-leave-no-zombies: the number of unreaped dead processes of files is 0
    process/detached-grandchild-ends: the number of running children of browser is 0
    process/grandchild-ends-at-shutdown: the number of running children of browser is 0
    process/grandchild-ends-when-host-is-killed: the number of running children of browser is 0
    process/host-killed: the number of running processes of stubborn is 0
    process/host-terminated: the number of running processes of clingy is 0
    process/sigkill-follows-sigterm: the number of running processes of stubborn is 0
    process/wrapped-server-ends: the number of running processes of wrapped is 0

- flaw: It hands on its whole environment, and fills in no variable
  of: naive
  fails:
    process/environment-is-filtered: github is started with no TS_PROVIDER_API_KEY
    process/variables-are-filled-in: 'github is started with TS_PLAIN="s3cr$t #1" and TS_PREFIXED="Bearer s3cr$t #1"'

- flaw: It blocks on one server at a time, with no timeout
  of: naive
  fails:
    crash/child-holds-the-pipe: the host stays up and answers every request
    isolation/hang-at-start: the model is offered healthy/echo
    isolation/hung-call: the caller gets the tool's own result
    process/stderr-is-drained: the caller gets the tool's own result

- flaw: It tries a start again with no pause
  of: naive
  fails:
    crash/loop-after-handshake-backs-off: the number of starts of broken is at most 20
    crash/loop-at-start-backs-off: the number of starts of broken is at most 20

- flaw: A program that it cannot run costs it every tool
  of: naive
  fails:
    config/bad-entry-costs-only-itself: the model is offered before/echo and after/echo
    isolation/missing-program: the model is offered healthy/echo

- flaw: It passes schemas and errors on as they are
  of: naive
  fails:
    schema/array-gets-items: the offered schema of api/create has something at /properties/tags/items; or the offered schema of api/create has something at /properties/tags and the model's provider would accept every name and schema
    schema/definitions-become-defs: 'the offered schema of api/create has "string" at /$defs/Id/type, nothing at /definitions and "#/$defs/Id" at /properties/id/$ref'
    schema/nullable-union-collapses: 'the offered schema of api/create has {"description":"At most.","type":"integer","nullable":true} at /properties/limit'
    schema/object-is-completed: 'the offered schema of api/create has {} at /properties/options/properties, ["id"] at /required and "object" at /type'
    secrets/bearer-token-in-errors: neither an error nor the host's stderr holds bearer0secret
    secrets/configured-value-at-start: neither an error nor the host's stderr holds horse-battery
    secrets/configured-value-in-errors: neither an error nor the host's stderr holds horse-battery
    secrets/token-shapes-in-errors: neither an error nor the host's stderr holds first0secret, second0secret and third0secret

- flaw: It reads only the first page of tools
  of: naive
  fails:
    list-changed/pages-at-start: the model is offered cloud/two, cloud/three, cloud/four and cloud/five
