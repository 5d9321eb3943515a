# What to change in a server.

server-dies:
  severity: major
  title: Dies or stops answering
  harm: The client loses all its tools, and every call under way.
  fix: Catch errors for each message, and never block the reader on a handler.
dies-of-bad-input:
  severity: major
  title: Ends the session over one bad line
  harm: One stray line from a wrapper script takes every tool away.
  fix: Skip the line or answer it with an error, and read on.
misreads-frames:
  severity: major
  title: Does not read its input line by line
  harm: Requests that are large, split or sent together get no reply.
  fix: Buffer the bytes up to each newline, with no small limit, and decode only whole lines.
wrong-replies:
  severity: major
  title: Does not give each request one fitting reply with its id
  harm: The client waits for ever, or gets a reply that it cannot place.
  fix: Echo the id as it came, answer a ping with `{}` and an unknown method with an error, and answer no notification.
malformed-replies:
  severity: major
  title: Its replies lack what the specification demands
  harm: A strict client refuses the server, or cannot tell what it supports.
  fix: Use an SDK's types, or check each result and error code against the revision's schema.
pollutes-stdout:
  severity: major
  title: Writes other things than messages to stdout
  harm: Many clients drop the server at the first such line.
  fix: Log to stderr, and point stdout there while a tool runs.
mishandles-cancellation:
  severity: major
  title: Mishandles a cancellation
  harm: A cancellation breaks the session, or the work goes on for nobody.
  fix: Stop the request if it is still running, send no reply, and ignore an id that is not pending.
confirms-cancellations:
  severity: advice
  title: Answers a request that it has cancelled
  harm: The client gets a reply that it no longer expects, and some log it as a protocol error.
  fix: Send nothing for a request once it is cancelled.
outlives-its-client:
  severity: minor
  title: Keeps running after its stdin closes
  harm: Every client that dies leaves a server behind.
  fix: At the end of input, cancel what is pending and exit.
server-breaks-the-schema:
  severity: major
  title: Sends frames that break the schema of their revision
  harm: A strict client refuses the frame, and often the whole server.
  fix: Build messages from an SDK's types, leave out a field that has no value, and write UTF-8.
ignores-the-agreed-revision:
  severity: major
  title: Does not keep to the revision that its client speaks
  harm: An older client is turned away, or gets content that it cannot read.
  fix: Agree on the client's revision if you have it, and send that client nothing that came later.
serves-less-than-it-declares:
  severity: major
  title: Declares or lists what it does not serve
  harm: A client that trusts the declaration gets an error, and many then drop the server.
  fix: Declare a capability only with all its methods, and list only what can be fetched.
undeclared-features:
  severity: major
  title: Offers a feature that it does not declare
  harm: Clients never ask for it, or refuse its messages.
  fix: Name each feature among the capabilities.
broken-paging:
  severity: major
  title: Its pages do not add up to its list
  harm: The client loops, or misses what is on the later pages.
  fix: Give a cursor only if more follows, make it lead to the next item, and refuse any other with -32602.
ambiguous-listings:
  severity: major
  title: Lists two things under one name
  harm: Only one can be reached, and model providers refuse a request that offers both.
  fix: Refuse a second registration of a name, and let no pages overlap.
unstable-listings:
  severity: minor
  title: Its listings vary with no cause
  harm: A client's cache, or its model's, is wrong or wasted.
  fix: Keep items in a fixed order, the same for every request with the same credentials.
invalid-tool-schemas:
  severity: major
  title: A tool's schema is not valid
  harm: Clients drop the tool, or their provider refuses every request that offers it.
  fix: Check each schema against its metaschema in a test, and keep its `$defs` and `required` in step with it.
unportable-tools:
  severity: minor
  title: Defines tools that some model providers refuse
  harm: With those providers the tool is lost, or all tools are.
  fix: Keep names to letters, digits, `_`, `-` and `.`, and give every array its `items`.
mishandles-bad-calls:
  severity: major
  title: Does not refuse a request for what it does not have
  harm: One slip of a model ends the session, or passes for a success.
  fix: Look the name up and check the parameters first, and answer with an error.
accepts-bad-arguments:
  severity: major
  title: Does not refuse arguments that a tool's schema forbids
  harm: The tool acts on nonsense, and the model is not told what to correct.
  fix: Validate the arguments against the tool's input schema, and set `isError` if they fail.
refuses-sound-requests:
  severity: major
  title: Refuses a request over something that is optional
  harm: Some clients cannot use the server at all.
  fix: Take a missing `arguments` for an empty one, parse media types, and ignore what you do not know in `_meta`.
drops-falsy-arguments:
  severity: critical
  title: Takes 0, false or an empty text for a missing argument
  harm: The tool runs with a default in place of what was asked for.
  fix: Test whether the key is present, and not whether its value is true.
unmarked-tool-failures:
  severity: minor
  title: Does not report a tool's failure as one
  harm: The model never sees the failure, or takes it for an answer.
  fix: Catch the tool's errors, and give their text in a result with `isError`.
breaks-its-output-schema:
  severity: major
  title: A tool's result does not match its output schema
  harm: Clients that validate it turn every call into an error.
  fix: Give `structuredContent` with every success, and validate it, or list no `outputSchema`.
unusable-content:
  severity: major
  title: Sends content that a client cannot use
  harm: The result is refused, or reaches the model empty.
  fix: Send plain base64 with its true media type, encode URIs, and repeat a structured result as text.
misreads-uris:
  severity: minor
  title: Does not decode the values in a URI
  harm: A value with a space or a letter beyond ASCII finds nothing.
  fix: Percent-decode each variable once, after matching the template.
wrong-error-codes:
  severity: minor
  title: Refuses a request with the wrong code
  harm: The client cannot tell what to do about the error.
  fix: Use the code that the revision gives for that fault.
serves-invalid-requests:
  severity: advice
  title: Serves requests that are not JSON-RPC 2.0
  harm: A client's broken envelope goes unnoticed until it meets another server.
  fix: Answer with -32600 unless `jsonrpc` is the text "2.0".
serves-one-at-a-time:
  severity: advice
  title: Reads no request while a tool runs
  harm: Pings and cancellations wait for the slowest call.
  fix: Run each call in a task or a thread of its own.
shows-stack-traces:
  severity: advice
  title: Puts stack traces in its errors
  harm: Paths and code of the server go to the client and its model.
  fix: Log the trace, and send a short message.
crashes-at-shutdown:
  severity: advice
  title: Ends with an error when its stdin closes
  harm: A client or a supervisor reports a crash at every shutdown.
  fix: Treat the end of input as a request to stop, and exit with status 0.
ignores-prompt-arguments:
  severity: advice
  title: Gives the same prompt for any arguments
  harm: What the user has typed never reaches the model.
  fix: Read the values from `params.arguments`, and put them into the messages.
wrong-progress:
  severity: minor
  title: Reports progress that a client cannot place
  harm: Clients log protocol errors, or show the wrong progress.
  fix: Report only with the request's own token, if it gave one, with rising values, and before the reply.
wrong-logs:
  severity: minor
  title: Sends log messages that were not asked for
  harm: The client is flooded, or gets messages that it cannot place.
  fix: Compare each message with the level that the client gave.
wrong-subscriptions:
  severity: major
  title: Does not keep to its subscriptions
  harm: The client cannot tell which changes it will hear of.
  fix: Acknowledge first, tag each notification with the subscription's id, and send only what its filter names.
wrong-tasks:
  severity: major
  title: Does not keep to the course of a task
  harm: The client polls for ever, or gets the wrong result.
  fix: Give each task a random id, let an ended task never change, and answer `tasks/result` only then.
asks-for-undeclared:
  severity: major
  title: Asks a client for what it has not declared
  harm: The call fails, or waits for an answer that never comes.
  fix: Check the client's capabilities before each request, and do without or fail at once.
asks-too-early:
  severity: minor
  title: Makes requests before the handshake is complete
  harm: The client refuses them, or is not yet listening.
  fix: Wait for `notifications/initialized`.
asks-in-the-wrong-form:
  severity: major
  title: Asks its client in a way that the revision does not allow
  harm: The client refuses, or answers the wrong request.
  fix: Give each request a new id, and build it from an SDK's types for that revision.
mishandles-refusals:
  severity: major
  title: Fails when a client declines or does not follow up
  harm: The user who says no is shown a fault, or loses the server.
  fix: Validate only the content of an accepted form, and treat `requestState` as untrusted.
drops-replies-at-exit:
  severity: advice
  title: Exits at the end of input with requests unanswered
  harm: A script that pipes its requests in gets no answer to the last of them.
  fix: Give the requests under way a short time to finish before you exit.
checks-no-token:
  severity: critical
  title: Serves a client that has no valid token
  harm: Anyone who can reach the server can use it.
  fix: Check the whole token on every request, and not only on the first.
wrong-challenges:
  severity: major
  title: Does not tell a client how to sign in
  harm: The client cannot sign in, or does not know that its token has run out.
  fix: Answer 401 with a Bearer challenge, and serve the metadata that it names with no token.
echoes-the-token:
  severity: critical
  title: Repeats the client's token in its messages
  harm: The token ends up in logs, or in the browser's history.
  fix: Keep request headers out of log messages and URLs.
