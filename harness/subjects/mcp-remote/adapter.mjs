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
    "_client_info.json": { redirect_uris: [], ...client, issuer },
  };
  for (const [ending, content] of Object.entries(files)) {
    writeFileSync(stem + ending, JSON.stringify(content), { mode: 0o600 });
  }
}

class Bridge {
  lastId = 0;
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
    this.child = spawn(process.execPath, [PROGRAM, ...flags(entry)], {
      stdio: ["pipe", "pipe", "inherit"],
    });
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
    if (!agreed.capabilities.tools) return;
    // Pages are the client's to follow, so mcp-remote must not answer for a list without end.
    const asked = new Set();
    const tools = new Map();
    for (let cursor; !asked.has(cursor) && asked.size < 100;) {
      asked.add(cursor);
      const page = await this.request("tools/list", JSON.stringify({ cursor }));
      for (const tool of page.tools) tools.set(tool.name, tool);
      cursor = page.nextCursor ?? undefined;
    }
    this.tools = [...tools.values()];
  }

  /** @returns {Promise<unknown>} */
  close() {
    this.child.stdin.end();
    return this.ended;
  }
}

/** @type {(config: Json) => Promise<driver.Host>} */
async function start(config) {
  const signIns = JSON.parse(readFileSync("sign-ins.json", "utf8"));
  /** @type {Bridge[]} */
  const bridges = [];
  /** @type {(name: string, entry: Json) => Promise<void>} */
  const connect = (name, entry) => {
    if (signIns[name]) store(entry, signIns[name]);
    const bridge = new Bridge(name, entry);
    bridges.push(bridge);
    return bridge.connect();
  };
  const connected = driver.connectEach(config.mcp_servers, connect, Number(process.env.DISCOVERY));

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
      const bridge = bridges.find((one) => name.startsWith(`${one.name}__`));
      if (!bridge) return driver.result([driver.text(`No tool is named ${name}`)], true);
      const own = JSON.stringify(name.slice(`${bridge.name}__`.length));
      return bridge.request("tools/call", `{"name":${own},"arguments":${written}}`, signal);
    },

    close: () => Promise.all(bridges.map((bridge) => bridge.close())),
  };
}

driver.serve(start);
