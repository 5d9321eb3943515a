// Lets Touchstone drive your MCP host. Change the four places that are marked TODO.
//
// Pass on what the host does, and repair nothing: no retry, timeout, cache or log of your own.

// First, so that nothing which your host prints can pass for a message.
import * as driver from "./driver.mjs";

// TODO: import your own host, such as "../src/host.js", and delete example_host.mjs.
import { ExampleHost } from "./example_host.mjs";

/**
 * `config` is the file at $TOUCHSTONE_CONFIG, which each scenario writes anew:
 *
 *     {"mcp_servers": {
 *         "files": {"command": "/path/to/fake", "args": ["..."], "env": {}, "timeout": 3.0},
 *         "api": {"url": "http://127.0.0.1:4321/mcp", "headers": {}}}}
 *
 * An entry has `command` and `args`, or `url`. The other keys may be absent. `timeout` is in
 * seconds, and it and `url` come only if subject.yaml claims `call_timeout` and `http`.
 * @param {driver.Json} config
 * @returns {Promise<driver.Host>}
 */
async function start(config) {
  // TODO: start your host with these servers, and shut it down in `close`.
  const host = new ExampleHost();
  await host.connect(config.mcp_servers);

  return {
    async listTools() {
      // TODO: return the tools as your model is offered them, descriptions included.
      return host.tools().map((tool) => driver.tool(tool.name, tool.description, tool.inputSchema));
    },

    // A third argument is an AbortSignal, for a host that claims `cancellation`. A fourth is `args` as
    // JSON text, for a host that takes that: `JSON.parse` has rounded any very large number in `args`.
    async callTool(name, args) {
      // TODO: return what your model gets for this call. An exception counts as a failed call.
      // For plain text, that is `driver.result([driver.text(words)], false)`.
      const result = await host.call(name, args);
      return driver.result(result.content, result.isError ?? false);
    },

    close: () => host.close(),
  };
}

driver.serve(start);
