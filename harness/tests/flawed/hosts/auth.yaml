# Hosts with a flaw in their OAuth client. The browser goes through the proxy too, so a rule for the
# authorization request stands for a host that built another URL.

- flaw: It leaves the grant_type out when it redeems a code
  rules: [{on: send, when: grant_type=authorization_code&, to: ""}]
  fails:
    auth/sign-in: &answered the caller gets the tool's own result

- flaw: It keeps the tokens of its last sign-in alone
  rules: [{on: hear, when: '"access_token"', run: 'rm -f "$HERMES_HOME"/mcp-tokens/*.json'}]
  fails:
    auth/two-sign-ins: *answered

# Discovery
- flaw: It takes the MCP server for its own authorization server
  rules: [{on: hear, when: ',"authorization_servers":\[[^\]]*\]', to: ""}]
  fails:
    auth/issuer-on-another-origin: *answered

- flaw: It does not read the challenge
  rules: [{on: hear, when: 'www-authenticate: .*\n', to: ""}]
  fails:
    auth/resource-metadata-from-the-challenge: *answered

- flaw: It reads only a challenge that starts with Bearer
  rules: [{on: hear, when: 'www-authenticate: Basic.*\n', to: ""}]
  fails:
    auth/challenges-of-any-form: *answered

- flaw: It looks for resource metadata at the root alone
  rules: [{on: send, when: oauth-protected-resource/mcp, to: oauth-protected-resource}]
  fails:
    auth/resource-metadata-at-well-known-paths: 'every message like {"http":{"path":{"$matches":"/authorize$"}}} to path matches {"http":{"path":"/tenant/oauth/authorize"}}'

- flaw: It knows no OpenID discovery
  rules: [{on: send, when: openid-configuration, to: oauth-authorization-server}]
  fails:
    auth/openid-discovery: *answered

- flaw: It appends the well-known path to the issuer
  rules: [{on: send, when: '/\.well-known/[a-z-]+(?<path>/realms/\w+)', to: <path>/.well-known/openid-configuration}]
  fails:
    auth/issuer-with-a-path: 'every message like {"http":{"path":{"$matches":"/authorize$"}}} to first matches {"http":{"path":"/realms/staff/oauth/authorize"}}'

- flaw: Only a 404 makes it try the next well-known path
  rules:
    - {on: hear, when: Access denied, set: {stopped-<server>: "yes"}}
    - {on: send, when: well-known, if: {stopped-<server>: .}, drop: true}
  fails:
    auth/missing-documents-of-any-status: *answered

- flaw: It does not compare the issuer in the metadata
  rules: [{on: hear, when: '(?<start>"issuer":"[^"]*)/other', to: <start>}]
  fails:
    auth/metadata-of-another-issuer: &kept mail sees the host break no rule of the protocol

- flaw: It asks for whatever resource the metadata names
  rules:
    - {on: hear, when: '/bank"', to: '/mcp"', set: {named: bank}}
    - {on: send, when: '%2Fmcp', if: {named: .}, to: '%2F<named>'}
  fails:
    auth/metadata-of-another-resource: *kept

- flaw: It checks no certificate in its OAuth requests
  settings: {ssl_verify: false}
  fails:
    auth/issuer-certificate-is-checked: *kept

- flaw: It replaces the query of an endpoint
  rules: [{on: hear, when: '\?policy=staff', to: ""}]
  fails:
    auth/endpoints-with-a-query: 'every message like {"http":{"path":{"$contains":"/v2/"}}} to mail matches {"http":{"query":{"policy":"staff"}}}'

# The request and its response
- flaw: It has no PKCE
  rules: [{on: send, when: '&code_(challenge|challenge_method|verifier)=[^& ]+', to: ""}]
  fails:
    auth/pkce: *kept

- flaw: It takes PKCE for granted
  rules: [{on: hear, when: '"token_endpoint":', to: '"code_challenge_methods_supported":["S256"],"token_endpoint":'}]
  fails:
    auth/pkce-must-be-offered: oauth sees the host break no rule of the protocol

- flaw: A new attempt overwrites the verifier of one whose user is slow
  rules:
    - {on: send, when: '^GET \S*/authorize', after: 0.6, set: {newer: a-verifier-of-the-attempt-that-began-in-the-meantime}}
    - {on: send, when: 'code_verifier=[^&]+', if: {newer: .}, to: code_verifier=<newer>}
  fails:
    auth/verifier-belongs-to-its-code: *kept

- flaw: It makes one verifier, and keeps it
  rules:
    - {on: send, when: 'code_challenge=[^& ]+', until: 1, set: {challenge: <0>}}
    - {on: send, when: 'code_verifier=[^&]+', until: 1, set: {verifier: <0>}}
    - {on: send, when: 'code_challenge=[^& ]+', to: <challenge>}
    - {on: send, when: 'code_verifier=[^&]+', to: <verifier>}
    - &signs-in-again {on: answer, when: mcp login, until: 1, run: &login 'HERMES_HOME="$HOME/home-<pid>" "$1" __reference-command mcp login mail'}
  fails:
    auth/each-sign-in-has-new-secrets: *kept

- flaw: It registers one name for this machine, and redirects to the other
  settings: &impatient {oauth: {timeout: 2}}
  rules: [{on: send, when: '"http://127\.0\.0\.1:', to: '"http://localhost:'}]
  fails:
    auth/redirect-uri: *kept

- flaw: It takes a code with any state
  rules:
    - {on: send, when: '&state=[^& ]+', set: {own-<server>: <0>}}
    - {on: hear, when: '&state=[^&\r]+', if: {own-<server>: (?<own>.+)}, to: <own>}
  fails:
    auth/forged-state: &other other sees the host break no rule of the protocol

- flaw: It does not look at iss
  rules:
    - {on: hear, when: '&iss=[^&\r]+', to: ""}
    - {on: hear, when: ',"authorization_response_iss_parameter_supported":true', to: ""}
  fails:
    auth/forged-iss: *other
    auth/forged-error: neither an error nor the host's stderr holds Ring this number now

# The resource and the scopes
- flaw: It sends no resource to the token endpoint
  rules: [{on: send, when: '&resource=[^&]+', except: ^GET, to: ""}]
  fails:
    auth/resource-in-a-sign-in: *kept
    auth/resource-in-a-refresh: *kept

- flaw: It writes the resource as its URL library does
  rules: [{on: send, when: '(?<origin>resource=http%3A%2F%2F[\d.]+%3A\d+)(?<end>[& ])', to: '<origin>%2F<end>'}]
  fails:
    auth/resource-is-sent-as-published: origin sees the host break no rule of the protocol

- flaw: It does not read the scope of a challenge
  rules: [{on: hear, when: ', scope="[^"]*"', to: ""}]
  fails:
    auth/scopes-of-the-challenge: *kept

- flaw: It asks for no scope unless it is challenged for one
  rules: [{on: hear, when: '"scopes_supported"', to: '"ignored"'}]
  fails:
    auth/scopes-of-the-resource: 'every message like {"http":{"path":"/oauth/authorize"}} to mail matches {"http":{"query":{"scope":{"$all_of":[{"$contains":"mail:read"},{"$contains":"mail:send"},{"$not":{"$contains":"payroll"}}]}}}}'

- flaw: After a 403 it signs in again for the same scopes
  rules: [{on: hear, when: ', scope="[^"]*"', to: ""}, *signs-in-again]
  fails:
    auth/step-up: 'the number of messages like {"http":{"path":"/oauth/authorize","query":{"scope":{"$contains":"mail:send"}}}} to mail is at least 1'

- flaw: After a 403 it asks for the missing scope alone
  rules: [{on: send, when: 'scope=mail%3Aread\+', to: scope=}, *signs-in-again]
  fails:
    auth/step-up-keeps-scopes: 'every message like {"http":{"path":"/oauth/authorize","query":{"scope":{"$contains":"mail:send"}}}} to mail matches {"http":{"query":{"scope":{"$contains":"mail:read"}}}}'

- flaw: It meets each 403 with a new sign-in, and calls again
  rules: [{on: answer, when: mcp login, until: 6, run: *login, back: <request>, drop: true}]
  fails:
    auth/step-up-is-limited: 'the number of messages like {"http":{"path":"/oauth/authorize","headers":{"user-agent":"touchstone-browser"}}} to mail since the step `refused` is at most 5'

# The client
- flaw: It always sends its secret in the form
  rules: [{on: hear, when: '"token_endpoint_auth_method":"client_secret_basic"', to: '"token_endpoint_auth_method":"client_secret_post"'}]
  fails:
    auth/client-authenticates-as-registered: *answered

- flaw: It registers, whatever client its config names
  settings: {oauth: null}
  fails:
    auth/registered-client: 'every message like {"http":{"path":"/oauth/authorize"}} to mail matches {"http":{"query":{"client_id":"touchstone-client"}}}'

- flaw: It uses its own name for a client id
  settings: {oauth: {client_id: my-host, timeout: 2}}
  fails:
    auth/client-id-is-issued: *kept

- flaw: It registers with no application_type
  rules: [{on: send, when: '"application_type":"native",', to: ""}]
  fails:
    auth/registration-names-its-type: *kept

- flaw: A sign-in that fails ends its start-up, so it connects to no server
  rules:
    - {on: log, when: cannot be registered, set: {failed: "yes"}}
    - {on: send, when: ^POST, if: {failed: .}, drop: true}
  fails:
    auth/refused-registration: *answered

- flaw: Its client id is its home page, and not the URL of its document
  rules: [{on: send, when: '%2Fclient\.json', to: ""}]
  fails:
    auth/client-metadata-document: *kept

- flaw: It takes every issuer to accept a metadata document
  rules: [{on: hear, when: '"token_endpoint":', to: '"client_id_metadata_document_supported":true,"token_endpoint":'}]
  fails:
    auth/documents-only-where-taken: *kept

- flaw: It keeps one registration for each server, whatever the issuer
  settings: *impatient
  rules:
    - {on: hear, when: '"client_id":"[^"]+"', if: {client-<server>: ^$}, set: {client-<server>: <0>}}
    - {on: hear, when: '"client_id":"[^"]+"', if: {client-<server>: (?<first>.+)}, to: <first>}
    - *signs-in-again
  fails:
    auth/issuer-changes: *kept

# Replies
- flaw: It demands a refresh token
  rules: [{on: hear, when: '"access_token"', except: refresh_token, to: '"invalid"'}]
  fails:
    auth/no-refresh-token: *answered

- flaw: It takes only the token_type Bearer, as it is written
  rules: [{on: hear, when: '.*"token_type":"bearer".*', to: "{}"}]
  fails:
    auth/token-replies: *answered
    auth/refresh-replies: *answered

- flaw: It does not ask the token endpoint for JSON, and reads nothing else
  rules:
    - {on: send, when: 'accept: application/json\r', to: "accept: */*\r"}
    - {on: hear, when: ^access_token=, to: invalid=}
  fails:
    auth/token-replies-as-deployed: *answered

- flaw: It demands a number in expires_in
  rules: [{on: hear, when: '.*"expires_in":".*', to: "{}"}]
  fails:
    auth/token-replies-as-deployed: *answered
    auth/refresh-replies-as-deployed: *answered

- flaw: It demands a URL in each field of a registration that may have one
  rules: [{on: hear, when: '.*_uri":"".*', to: "{}"}]
  fails:
    auth/documents-as-deployed: *answered

- flaw: It puts a refresh token into the form as it is
  rules: [{on: send, when: '%2B', to: +}]
  fails:
    auth/secrets-of-any-characters: *answered

- flaw: It accepts gzip in its OAuth requests, and does not decode it
  rules: [{on: hear, when: 'content-encoding: .*\n', to: ""}]
  fails:
    auth/compressed-replies: *answered

- flaw: It builds its OAuth requests with no default headers
  rules: [{on: send, when: 'user-agent: .*\n', except: '^\w+ /mcp', to: ""}]
  fails:
    auth/requests-have-a-user-agent: 'every message like {"http":{"path":{"$matches":"well-known|token"}}} to mail matches {"http":{"headers":{"user-agent":{"$at_least":1}}}}'

# Tokens
- flaw: It adds the token to its POSTs alone
  rules: [{on: send, when: 'authorization: .*\n', except: ^POST, to: ""}]
  fails:
    auth/token-on-every-request: 'every message like {"$any_of":[{"http":{"headers":{"$has":"mcp-session-id"}}},{"method":{"$any_of":["tools/list","tools/call","subscriptions/listen"]}}]} to mail matches {"http":{"headers":{"authorization":{"$contains":"touchstone-access-"}}}}'

- flaw: It takes the scheme from token_type
  rules:
    - {on: hear, when: '"token_type":"(?<type>\w+)"', set: {scheme: <type>}}
    - {on: send, when: 'authorization: Bearer', if: {scheme: .}, to: 'authorization: <scheme>'}
  fails:
    auth/bearer-in-lower-case: 'every message like {"method":"tools/call","http":{"headers":{"$has":"authorization"}}} to mail matches {"http":{"headers":{"authorization":{"$matches":"^Bearer "}}}}'

- flaw: Its servers share one HTTP client, with the first token among its default headers
  rules:
    - {on: send, when: 'authorization: .*\n', until: 1, set: {header: <0>}}
    # Only on calls, or the server that signs in second would show it first, and that order varies.
    - {on: send, when: 'host: ', except: 'authorization: ', if: {line: tools/call}, to: '<header>host: '}
  fails:
    auth/tokens-stay-with-their-server: 'every message to open matches {"$not":{"$any_of":[{"$mentions":"touchstone-access-"},{"$mentions":"touchstone-refresh-"}]}}'

- flaw: It forgets the metadata, and refreshes at /token on the MCP server
  rules:
    - {on: hear, when: ',"authorization_servers":\[[^\]]*\]', to: ""}
    - {on: config, run: 'rm "$HERMES_HOME/mcp-tokens/mail.meta.json"'}
  fails:
    auth/refresh-goes-to-the-issuer: *kept

- flaw: It follows any redirect, with its token
  rules: [{on: hear, when: 'location: http://([^/]+)', to: 'location: ', set: {upstream: <1>}}]
  fails:
    auth/token-follows-no-redirect: no request to another origin holds touchstone-access- and touchstone-refresh-

- flaw: It logs the answers of the token endpoint
  rules: [{on: hear, when: '"access_token"', log: <line>}]
  fails:
    auth/refresh-stays-out-of-the-log: neither an error nor the host's stderr holds touchstone-access- and touchstone-refresh-
    auth/sign-in-stays-out-of-the-log: neither an error nor the host's stderr holds touchstone-access-, touchstone-refresh- and touchstone-secret-
