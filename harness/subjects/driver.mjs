// The stdio side of an adapter for a Node library: it serves the library as an MCP server.
//
// Import it before the library, so that nothing which the library prints can pass for a message.

import { readFileSync } from "node:fs";

/** @typedef {Record<string, any>} Json */

/**
 * A library's agent, with its servers.
 * @typedef {object} Host
 * @property {() => Promise<Json[]>} listTools What the model would be offered.
 * @property {CallTool} callTool
 * @property {() => Promise<unknown>} close The library's own shutdown.
 */

/**
 * What the model would get for this call.
 * @callback CallTool
 * @param {string} name
 * @param {Json} args From `JSON.parse`, which rounds large numbers.
 * @param {AbortSignal} signal Aborts when the user interrupts the call.
 * @param {string} written The arguments as the model wrote them. Use it if the library takes text.
 * @returns {Promise<Json>}
 */

// In milliseconds: how long work that the library's shutdown left under way may go on.
const LAST_WORK = 3000;

const writeToWire = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);

/** @type {(name: string, description: string | undefined, parameters: unknown) => Json} */
export const tool = (name, description, parameters) => ({
  name,
  description: description ?? "",
  inputSchema: parameters,
});

/** @type {(words: string) => Json} */
export const text = (words) => ({ type: "text", text: words });

/** @type {(base64: string) => Json} */
export const binary = (base64) => ({
  type: "resource",
  resource: { uri: "adapter:part", blob: base64 },
});

/** @type {(content: Json[], isError: boolean) => Json} */
export const result = (content, isError) => ({ content, isError });

/**
 * For a library that knows one server at a time, and so must not answer for what one costs another.
 *
 * It waits for the servers for at most `seconds`, and later ones still get in. The library tells
 * the application of a failure, which this passes on by name alone: the error may hold a secret.
 * @param {Record<string, Json>} entries
 * @param {(name: string, entry: Json) => Promise<unknown>} connect
 * @param {number} seconds
 * @returns {Promise<unknown>}
 */
export function connectEach(entries, connect, seconds) {
  const attempts = Object.entries(entries).map(([name, entry]) =>
    connect(name, entry).catch(() => console.error(`adapter: ${name} failed to connect`)),
  );
  const patience = new Promise((resolve) => setTimeout(resolve, seconds * 1000).unref());
  return Promise.race([Promise.all(attempts), patience]);
}

/**
 * Calls `hear` with each line. `node:readline` would also split at U+2028, which JSON may hold.
 * @param {NodeJS.ReadableStream} stream
 * @param {(line: string) => void} hear
 * @returns {void}
 */
export function eachLine(stream, hear) {
  let begun = "";
  stream.setEncoding("utf8");
  stream.on("data", (/** @type {string} */ chunk) => {
    const lines = chunk.split("\n");
    lines[0] = begun + lines[0];
    begun = lines.pop() ?? "";
    for (const line of lines) if (line.trim()) hear(line);
  });
}

/**
 * The text of one member's value, in the text of a valid JSON object.
 * @param {string} object
 * @param {string} key
 * @returns {string | undefined}
 */
function member(object, key) {
  let depth = 0;
  let start = 0;
  let isWanted = false;
  for (let at = 0; at < object.length; at++) {
    const sign = object[at];
    if (sign === '"') {
      while (object[++at] !== '"') if (object[at] === "\\") at++;
    } else if (depth === 1 && sign === ":") {
      isWanted = JSON.parse(object.slice(start, at)) === key;
      start = at + 1;
    } else if (depth === 1 && (sign === "," || sign === "}")) {
      if (isWanted) return object.slice(start, at);
      start = at + 1;
    } else if (sign === "{" || sign === "[") {
      if (depth++ === 0) start = at + 1;
    } else if (sign === "}" || sign === "]") {
      depth--;
    }
  }
  return undefined;
}

/**
 * @param {Json} request
 * @param {string} line The text of `request`.
 * @param {Promise<Host>} host
 * @param {AbortSignal} signal
 * @returns {Promise<Json>}
 */
async function outcome({ method, params }, line, host, signal) {
  if (method === "initialize") {
    const about = { capabilities: { tools: {} }, serverInfo: { name: "adapter", version: "1" } };
    return { result: { protocolVersion: params.protocolVersion, ...about } };
  }
  if (method !== "tools/list" && method !== "tools/call") {
    return { error: { code: -32601, message: "Method not found" } };
  }
  try {
    const started = await host;
    if (method === "tools/list") return { result: { tools: await started.listTools() } };
    const written = member(member(line, "params") ?? "{}", "arguments") ?? "{}";
    return { result: await started.callTool(params.name, params.arguments ?? {}, signal, written) };
  } catch (error) {
    const message = `threw ${error}`;
    if (method === "tools/list") return { error: { code: -32603, message } };
    return { result: result([text(message)], true) };
  }
}

/**
 * Serves until stdin closes or SIGTERM comes. `start` gets the config.
 *
 * If it throws, the application would have no agent, so every request gets that error. Nothing is
 * closed until it has returned, so a slow connection is better awaited in `listTools`.
 * @param {(config: Json) => Promise<Host>} start
 * @returns {void}
 */
export function serve(start) {
  const file = process.env.TOUCHSTONE_CONFIG;
  if (!file) throw new Error("TOUCHSTONE_CONFIG is not set: `touchstone` starts this program");
  /** @type {Host | undefined} */
  let started;
  const host = Promise.resolve(JSON.parse(readFileSync(file, "utf8"))).then(start);
  // Nothing is logged: stderr is judged, and must hold only what the library wrote.
  host.then(
    (up) => (started = up),
    () => {},
  );
  /** @type {Map<string | number, AbortController>} */
  const pending = new Map();

  /** @param {string} line */
  async function accept(line) {
    const message = JSON.parse(line);
    if ("id" in message && "method" in message) {
      const call = new AbortController();
      pending.set(message.id, call);
      const reply = await outcome(message, line, host, call.signal);
      pending.delete(message.id);
      if (call.signal.aborted) return;
      writeToWire(`${JSON.stringify({ jsonrpc: "2.0", id: message.id, ...reply })}\n`);
    } else if (message.method === "notifications/cancelled") {
      pending.get(message.params.requestId)?.abort();
    }
  }

  /** @type {Promise<void> | undefined} */
  let stopping;
  async function stop() {
    for (const call of pending.values()) call.abort();
    await started?.close().catch(() => {});
    // An application ends when nothing is left to do. To exit at once would cut the library short.
    process.stdin.destroy();
    setTimeout(() => process.exit(0), LAST_WORK).unref();
  }

  const stopOnce = () => (stopping ??= stop());
  process.on("SIGTERM", stopOnce);
  process.stdin.on("end", stopOnce);
  eachLine(process.stdin, accept);
}
