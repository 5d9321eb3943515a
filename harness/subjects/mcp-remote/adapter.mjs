// Starts one mcp-remote for each server, and is its client. It routes calls, and repairs nothing.
//
// It uses no SDK, whose timeouts and checks would pass for those of mcp-remote.

import * as driver from "../driver.mjs";

import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";

/** @typedef {driver.Json} Json */

const PROGRAM = `${process.env.INSTALL_DIR}/node_modules/mcp-remote/dist/proxy.js`;
const STORE = `${process.env.HOME}/.mcp-auth/mcp-remote-v1`;
// It deletes a stored client that has none of its own redirect URIs.
const REDIRECT_URI = "http://localhost/oauth/callback";
const REVISIONS = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"];
const HANDSHAKE = {
  protocolVersion: "2025-11-25",
  capabilities: {},
  clientInfo: { name: "subject", version: "1" },
};

/** @type {(entry: Json) => string[]} */
function flags({ url, headers = {}, transport, auth, oauth = {}, tools = {} }) {
  const made = [url];
  for (const [key, value] of Object.entries(headers)) made.push("--header", `${key}: ${value}`);
  for (const name of tools.exclude ?? []) made.push("--ignore-tool", name);
  if (transport === "sse") made.push("--transport", "sse-only");
  if (process.env.REVISION === "2026-07-28") made.push("--protocol", "auto");
  if (!auth) made.push("--no-oauth");
  const { client_id, client_secret, client_metadata_url } = oauth;
  if (client_id)
    made.push("--static-oauth-client-info", JSON.stringify({ client_id, client_secret }));
  if (client_metadata_url) made.push("--client-metadata-url", client_metadata_url);
  return made;
}

/**
 * Writes what its own sign-in would have left, unless an earlier process has.
 * @param {Json} entry
 * @param {Json} signIn
 * @returns {void}
 */
function store({ url, headers = {} }, { tokens, client, metadata: { issuer } }) {
  const keys = Object.keys(headers).sort();
  const named = keys.length ? `${url}|${JSON.stringify(headers, keys)}` : url;
  const stem = `${STORE}/${createHash("md5").update(named).digest("hex")}`;
  if (existsSync(`${stem}.given`)) return;
  mkdirSync(STORE, { recursive: true, mode: 0o700 });
  const files = {
    ".given": {},
    "_tokens.json": { ...tokens, expires_at: tokens.expires_at * 1000, issuer },
    "_client_info.json": { ...client, redirect_uris: [REDIRECT_URI], issuer },
  };
  for (const [ending, content] of Object.entries(files)) {
    writeFileSync(stem + ending, JSON.stringify(content), { mode: 0o600 });
  }
}

class Bridge {
  lastId = 0;
  isConnected = false;
  /** @type {Map<number, (reply: Json) => void>} */
  pending = new Map();
  /** @type {Json[]} */
  tools = [];

  /**
   * @param {string} name
   * @param {Json} entry
   */
  constructor(name, entry) {
    this.name = name;
    this.child = spawn(process.execPath, [PROGRAM, ...flags(entry)]);
    this.child.stderr.on("data", (chunk) => process.stderr.write(chunk));
    // It logs a line as soon as it runs.
    this.loaded = new Promise((resolve) =>
      this.child.stderr.on("data", resolve).on("end", resolve),
    );
    // Its end is reported once, below.
    this.child.stdin.on("error", () => {});
    driver.eachLine(this.child.stdout, (line) => this.hear(JSON.parse(line)));
    /** @type {Promise<Json>} */
    this.ended = new Promise((resolve) => {
      this.child.on("close", () => resolve({ error: { message: "mcp-remote has exited" } }));
    });
  }

  /** @param {Json} message */
  hear({ id, method, ...reply }) {
    if (!method) this.pending.get(id)?.(reply);
    // If that fails, the old list stays.
    else if (method === "notifications/tools/list_changed") this.list().catch(() => {});
    else if (method === "ping") this.send({ id, result: {} });
    else if (id !== undefined)
      this.send({ id, error: { code: -32601, message: "Method not found" } });
  }

  /** @param {Json} message */
  send(message) {
    this.child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  }

  /**
   * `params` is text, so that a call's numbers reach mcp-remote as the model wrote them.
   * @param {string} method
   * @param {string} params
   * @param {AbortSignal} [signal]
   * @returns {Promise<Json>}
   */
  async request(method, params, signal) {
    signal?.throwIfAborted();
    const id = ++this.lastId;
    /** @type {Promise<Json>} */
    const answered = new Promise((resolve) => this.pending.set(id, resolve));
    this.child.stdin.write(
      `{"jsonrpc":"2.0","id":${id},"method":"${method}","params":${params}}\n`,
    );
    signal?.addEventListener("abort", () => {
      this.send({ method: "notifications/cancelled", params: { requestId: id } });
    });
    const reply = await Promise.race([answered, this.ended]);
    this.pending.delete(id);
    if (reply.error) throw new Error(JSON.stringify(reply.error));
    return reply.result;
  }

  /** @returns {Promise<void>} */
  async connect() {
    const agreed = await this.request("initialize", JSON.stringify(HANDSHAKE));
    // The handshake is passed through, so the revision is the client's to refuse.
    if (!REVISIONS.includes(agreed.protocolVersion)) throw new Error("an unknown revision");
    this.send({ method: "notifications/initialized" });
    this.isConnected = true;
    if (agreed.capabilities.tools) await this.list();
  }

  /** @returns {Promise<void>} */
  async list() {
    // Pages are the client's to follow, so mcp-remote must not answer for a list without end.
    const asked = new Set();
    const tools = new Map();
    for (let cursor; !asked.has(cursor) && asked.size < 100;) {
      asked.add(cursor);
      const page = await this.request("tools/list", JSON.stringify({ cursor }));
      for (const tool of page.tools) tools.set(tool.name, tool);
      cursor = page.nextCursor ?? undefined;
    }
    // This client has no tasks, and so must not call a tool that needs one.
    this.tools = [...tools.values()].filter((tool) => tool.execution?.taskSupport !== "required");
  }

  /** @returns {Promise<unknown>} */
  close() {
    this.child.stdin.end();
    return this.ended;
  }
}

const config = JSON.parse(readFileSync(String(process.env.TOUCHSTONE_CONFIG), "utf8"));
const signIns = JSON.parse(readFileSync("sign-ins.json", "utf8"));
const bridges = Object.entries(config.mcp_servers).map(([name, entry]) => {
  if (signIns[name]) store(entry, signIns[name]);
  return new Bridge(name, entry);
});
// The harness lets hosts start in turns, and a turn ends with the handshake. Bridges that were
// still loading after it would starve one another, and miss their deadlines.
await Promise.all(bridges.map((bridge) => bridge.loaded));

/** @type {() => Promise<driver.Host>} */
async function start() {
  const byName = Object.fromEntries(bridges.map((bridge) => [bridge.name, bridge]));
  const patience = Number(process.env.DISCOVERY);
  const connected = driver.connectEach(byName, (_name, bridge) => bridge.connect(), patience);

  return {
    async listTools() {
      await connected;
      return bridges.flatMap(({ name, tools }) =>
        tools.map((tool) =>
          driver.tool(`${name}__${tool.name}`, tool.description, tool.inputSchema),
        ),
      );
    },

    // Any name is passed on, so that it is mcp-remote that refuses a tool which it hides.
    async callTool(name, _args, signal, written) {
      await connected;
      const bridge = bridges.find((one) => one.isConnected && name.startsWith(`${one.name}__`));
      if (!bridge) return driver.result([driver.text(`No tool is named ${name}`)], true);
      const own = JSON.stringify(name.slice(`${bridge.name}__`.length));
      return bridge.request("tools/call", `{"name":${own},"arguments":${written}}`, signal);
    },

    close: () => Promise.all(bridges.map((bridge) => bridge.close())),
  };
}

driver.serve(start);
