// Serves the tools of one Client of the TypeScript SDK for each server. It repairs nothing.

import * as driver from "../driver.mjs";

import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";

import {
  Client,
  SSEClientTransport,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

/** @typedef {driver.Json} Json */

/** @type {(seconds: number | undefined) => number | undefined} */
const milliseconds = (seconds) => seconds && seconds * 1000;

/**
 * The provider of the SDK's guide. Its store is a file, so that a second process shares it.
 * @param {string} server
 * @returns {Json}
 */
function authProvider(server) {
  const { tokens, client, metadata } = JSON.parse(readFileSync("sign-ins.json", "utf8"))[server];
  const file = `${server}.oauth.json`;
  // Its own sign-in stamps both with their issuer.
  const { issuer } = metadata;
  const given = { tokens: { ...tokens, issuer }, client: { ...client, issuer } };
  /** @type {() => Json} */
  const load = () => (existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : given);
  /** @type {(key: string) => (value?: unknown) => void} */
  const saver = (key) => (value) => {
    writeFileSync(`${file}.${process.pid}`, JSON.stringify({ ...load(), [key]: value }));
    renameSync(`${file}.${process.pid}`, file);
  };
  const redirectUrl = "http://localhost:8090/callback";
  return {
    redirectUrl,
    clientMetadata: { client_name: "subject", redirect_uris: [redirectUrl] },
    clientInformation: () => load().client,
    saveClientInformation: saver("client"),
    tokens: () => load().tokens,
    saveTokens: saver("tokens"),
    discoveryState: () => load().discovery,
    saveDiscoveryState: saver("discovery"),
    codeVerifier: () => load().verifier,
    saveCodeVerifier: saver("verifier"),
    state: () => crypto.randomUUID(),
    // No user is there to sign in again.
    redirectToAuthorization() {},
    /** @param {string} scope */
    invalidateCredentials(scope) {
      for (const key of scope === "all" ? Object.keys(load()) : [scope]) saver(key)(undefined);
    },
  };
}

/** @type {(name: string, entry: Json) => any} */
function transport(name, entry) {
  const { command, args, env, cwd } = entry;
  if (command) return new StdioClientTransport({ command, args, env, cwd });
  const Kind = entry.transport === "sse" ? SSEClientTransport : StreamableHTTPClientTransport;
  return new Kind(new URL(entry.url), {
    requestInit: { headers: entry.headers },
    authProvider: entry.auth && authProvider(name),
  });
}

/**
 * The SDK takes values, so it must not answer for digits that are lost in making them.
 * @param {string} written
 * @returns {Json}
 */
function unrounded(written) {
  // TypeScript's own declarations lack `rawJSON` and a reviver's third argument.
  const { parse, rawJSON } = /** @type {any} */ (JSON);
  /** @type {(key: string, value: unknown, context: {source: string}) => unknown} */
  const keep = (_key, value, { source }) => {
    if (typeof value !== "number" || String(value) === source) return value;
    return source.length > 15 || !Number.isFinite(value) ? rawJSON(source) : value;
  };
  return parse(written, keep);
}

class Server {
  /** @type {Json[]} */
  tools = [];

  /**
   * @param {string} name
   * @param {Json} entry
   */
  constructor(name, entry) {
    this.name = name;
    this.entry = entry;
    /** @type {(error: Error | null, tools: Json[]) => void} */
    const onChanged = (error, tools) => {
      if (!error) this.tools = tools;
    };
    const isModern = process.env.REVISION === "2026-07-28";
    this.client = new Client(
      { name: "subject", version: "1" },
      {
        listChanged: { tools: { onChanged } },
        versionNegotiation: isModern ? { mode: "auto" } : undefined,
      },
    );
  }

  /** @returns {Promise<void>} */
  async connect() {
    const options = { timeout: milliseconds(this.entry.connect_timeout) };
    this.transport = transport(this.name, this.entry);
    await this.client.connect(this.transport, options);
    this.tools = (await this.client.listTools(undefined, options)).tools;
  }

  /** @returns {Promise<void>} */
  async close() {
    try {
      await this.transport?.terminateSession?.();
    } finally {
      await this.client.close();
    }
  }
}

/** @type {(config: Json) => Promise<driver.Host>} */
async function start(config) {
  /** @type {Server[]} */
  const servers = [];
  /** @type {(name: string, entry: Json) => Promise<void>} */
  const connect = (name, entry) => {
    const server = new Server(name, entry);
    servers.push(server);
    return server.connect();
  };
  const connected = driver.connectEach(config.mcp_servers, connect, Number(process.env.DISCOVERY));

  async function offered() {
    await connected;
    return servers.flatMap((server) =>
      server.tools.map((tool) => ({ name: `${server.name}__${tool.name}`, server, tool })),
    );
  }

  return {
    async listTools() {
      const all = await offered();
      return all.map(({ name, tool }) => driver.tool(name, tool.description, tool.inputSchema));
    },

    async callTool(name, _args, signal, written) {
      const found = (await offered()).find((one) => one.name === name);
      if (!found) return driver.result([driver.text(`No tool is named ${name}`)], true);
      const { server, tool } = found;
      const options = { signal, timeout: milliseconds(server.entry.timeout) };
      return server.client.callTool({ name: tool.name, arguments: unrounded(written) }, options);
    },

    close: () => Promise.allSettled(servers.map((server) => server.close())),
  };
}

driver.serve(start);
