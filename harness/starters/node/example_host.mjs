// A small MCP host on stdio, with some of the usual bugs. It stands in for yours.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

/** @typedef {Record<string, any>} Json */

const HANDSHAKE = {
  protocolVersion: "2025-11-25",
  capabilities: {},
  clientInfo: { name: "example-host", version: "1" },
};

class Server {
  lastId = 0;
  isRunning = false;
  /** @type {Map<number, (reply: Json) => void>} */
  pending = new Map();

  /** @param {Json} entry */
  constructor(entry) {
    this.entry = entry;
  }

  /** @returns {Promise<void>} */
  async start() {
    const env = { PATH: process.env.PATH, ...this.entry.env };
    const child = spawn(this.entry.command, this.entry.args, {
      env,
      stdio: ["pipe", "pipe", "inherit"],
    });
    for (const emitter of [child, child.stdin]) emitter.on("error", () => {});
    createInterface({ input: child.stdout })
      .on("line", (line) => this.read(line))
      .on("close", () => {
        this.isRunning = false;
        for (const end of this.pending.values()) end({ error: { message: "the server has exited" } });
      });
    this.child = child;
    this.isRunning = true;
    await this.request("initialize", HANDSHAKE);
    this.send({ method: "notifications/initialized" });
  }

  /** @param {string} line */
  read(line) {
    try {
      const message = JSON.parse(line);
      if (!message.method) this.pending.get(message.id)?.(message);
    } catch {
      // Some servers log to stdout.
    }
  }

  /** @param {Json} message */
  send(message) {
    if (!this.isRunning) throw new Error("the server has exited");
    this.child?.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  }

  /** @type {(method: string, params: Json, seconds?: number) => Promise<Json>} */
  async request(method, params, seconds = 10) {
    const id = ++this.lastId;
    this.send({ id, method, params });
    /** @type {Json} */
    const reply = await new Promise((end) => {
      this.pending.set(id, end);
      setTimeout(end, seconds * 1000, { error: { message: "timed out" } }).unref();
    });
    this.pending.delete(id);
    if (reply.error) throw new Error(reply.error.message);
    return reply.result;
  }

  /** @type {(tool: string, args: Json) => Promise<Json>} */
  async call(tool, args) {
    const params = { name: tool, arguments: args };
    return this.request("tools/call", params, this.entry.timeout ?? 60);
  }
}

export class ExampleHost {
  /** @type {Server[]} */
  servers = [];
  /** @type {Map<string, [Server, Json]>} */
  routes = new Map();

  /** @param {Json} entries */
  async connect(entries) {
    for (const [name, entry] of Object.entries(entries)) {
      const server = new Server(entry);
      this.servers.push(server);
      try {
        await server.start();
        const listed = await server.request("tools/list", {});
        for (const tool of listed.tools) this.routes.set(`${name}__${tool.name}`, [server, tool]);
      } catch {
        // The other servers may still work.
      }
    }
  }

  /** @returns {Json[]} */
  tools() {
    return [...this.routes].map(([name, [, tool]]) => ({ ...tool, name }));
  }

  /** @type {(name: string, args: Json) => Promise<Json>} */
  async call(name, args) {
    const route = this.routes.get(name);
    if (!route) throw new Error(`no tool is named ${name}`);
    const [server, tool] = route;
    return server.call(tool.name, args);
  }

  /** @returns {Promise<void>} */
  async close() {
    for (const server of this.servers) server.child?.kill("SIGKILL");
  }
}
