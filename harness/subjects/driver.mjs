// The stdio side of an adapter for a Node library: it serves the library as an MCP server.
//
// Import it before the library, so that nothing which the library prints can pass for a message.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

/** @typedef {Record<string, any>} Json */

/**
 * A library's agent, with its servers.
 * @typedef {object} Host
 * @property {() => Promise<Json[]>} listTools What the model would be offered.
 * @property {(name: string, args: Json, signal: AbortSignal) => Promise<Json>} callTool
 *   What the model would get for this call. `signal` aborts when the user interrupts it.
 * @property {() => Promise<unknown>} close The library's own shutdown.
 */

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
 * @param {Json} request
 * @param {Promise<Host>} host
 * @param {AbortSignal} signal
 * @returns {Promise<Json>}
 */
async function outcome({ method, params }, host, signal) {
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
    return { result: await started.callTool(params.name, params.arguments ?? {}, signal) };
  } catch (error) {
    const message = `threw ${error}`;
    if (method === "tools/list") return { error: { code: -32603, message } };
    return { result: result([text(message)], true) };
  }
}

/**
 * Serves until stdin closes or SIGTERM comes. `start` gets the config.
 *
 * If it throws, the application would have no agent, so every request gets that error.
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

  /** @param {Json} message */
  async function accept(message) {
    if ("id" in message && "method" in message) {
      const call = new AbortController();
      pending.set(message.id, call);
      const reply = await outcome(message, host, call.signal);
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
    process.exit(0);
  }

  const stopOnce = () => (stopping ??= stop());
  process.on("SIGTERM", stopOnce);
  createInterface({ input: process.stdin })
    .on("line", (line) => accept(JSON.parse(line)))
    .on("close", stopOnce);
}
