// Serves the MCP tools of a Mastra agent. It reports, and never judges or repairs.
//
// Each request is a whole `generate`, with a function for its model.

import * as driver from "../driver.mjs";

import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";

import { Agent } from "@mastra/core/agent";
import { MCPClient, MCPOAuthClientProvider } from "@mastra/mcp";

/** @typedef {driver.Json} Json */

const DONE = { type: "text", text: "Done." };

/**
 * An `OAuthStorage` in files, so that a second process shares it.
 * @param {string} folder
 * @returns {Json}
 */
function storage(folder) {
  mkdirSync(folder, { recursive: true });
  /** @type {(key: string) => string} */
  const file = (key) => `${folder}/${encodeURIComponent(key)}`;
  return {
    /** @type {(key: string) => string | undefined} */
    get: (key) => (existsSync(file(key)) ? readFileSync(file(key), "utf8") : undefined),
    /** @type {(key: string, value: string) => void} */
    set: (key, value) => {
      writeFileSync(`${file(key)}.${process.pid}`, value);
      renameSync(`${file(key)}.${process.pid}`, file(key));
    },
    /** @type {(key: string) => void} */
    delete: (key) => rmSync(file(key), { force: true }),
  };
}

/** @type {(server: string) => Promise<any>} */
async function authProvider(server) {
  const { tokens, client, metadata } = JSON.parse(readFileSync("sign-ins.json", "utf8"))[server];
  const { issuer } = metadata;
  const folder = `${server}.oauth`;
  const isFirstStart = !existsSync(folder);
  const redirectUrl = "http://127.0.0.1:5533/oauth/callback";
  const provider = new MCPOAuthClientProvider({
    redirectUrl,
    clientMetadata: { client_name: "subject", redirect_uris: [redirectUrl] },
    clientInformation: { ...client, issuer },
    storage: storage(folder),
  });
  if (isFirstStart) await provider.saveTokens({ ...tokens, issuer }, { issuer });
  return provider;
}

/** @type {(name: string, entry: Json) => Promise<Json>} */
async function definition(name, entry) {
  const { command, args, env, cwd } = entry;
  // One limit covers the handshake, listings and calls.
  const seconds = entry.timeout ?? entry.connect_timeout;
  const limit = seconds ? { timeout: seconds * 1000 } : {};
  if (command) return { command, args, env, cwd, ...limit };
  const auth = entry.auth ? { authProvider: await authProvider(name) } : {};
  return { url: new URL(entry.url), requestInit: { headers: entry.headers }, ...auth, ...limit };
}

/**
 * A model that answers its first request with `first`, and keeps each request in `heard`.
 * @param {Json} first
 * @param {Json[]} heard
 * @returns {Json}
 */
function model(first, heard) {
  return {
    specificationVersion: "v3",
    provider: "touchstone",
    modelId: "scripted",
    supportedUrls: {},
    /** @param {Json} request */
    async doGenerate(request) {
      const part = heard.push(request) === 1 ? first : DONE;
      const finishReason = { unified: part === DONE ? "stop" : "tool-calls" };
      const usage = { inputTokens: {}, outputTokens: {} };
      return { content: [part], finishReason, usage, warnings: [] };
    },
  };
}

/** @type {(part: Json) => Json} */
function block(part) {
  if (part.type === "text") return driver.text(part.text);
  return typeof part.data === "string"
    ? driver.binary(part.data)
    : driver.text(JSON.stringify(part));
}

/** @type {(output: Json) => Json[]} */
function blocks({ type, value }) {
  if (type === "content") return value.map(block);
  return [driver.text(type.endsWith("text") ? value : JSON.stringify(value))];
}

/** @type {(entries: Json, name: string) => boolean} */
function isActive(entries, name) {
  return Object.entries(entries).every(([server, { tools }]) => {
    if (!tools?.include || !name.startsWith(`${server}_`)) return true;
    return tools.include.includes(name.slice(server.length + 1));
  });
}

/** @type {(config: Json) => Promise<driver.Host>} */
async function start({ mcp_servers: entries }) {
  /** @type {Json} */
  const servers = {};
  for (const name of Object.keys(entries)) servers[name] = await definition(name, entries[name]);
  const client = new MCPClient({ servers });
  const listed = client.listTools();
  const isFiltered = Object.values(entries).some((entry) => entry.tools);

  /** @type {(first: Json, abortSignal?: AbortSignal) => Promise<Json[]>} */
  async function run(first, abortSignal) {
    const tools = await listed;
    /** @type {Json[]} */
    const heard = [];
    const about = { id: "subject", name: "subject", instructions: "Use the tools." };
    const agent = new Agent({ ...about, model: model(first, heard), tools });
    const active = Object.keys(tools).filter((name) => isActive(entries, name));
    const activeTools = isFiltered ? active : undefined;
    const { error } = await agent.generate("Go.", { abortSignal, activeTools });
    if (error) throw error;
    return heard;
  }

  return {
    async listTools() {
      /** @type {Json[]} */
      const tools = (await run(DONE))[0].tools ?? [];
      return tools.map((tool) => driver.tool(tool.name, tool.description, tool.inputSchema));
    },

    async callTool(toolName, _args, signal, input) {
      const heard = await run({ type: "tool-call", toolCallId: "call", toolName, input }, signal);
      const { output } = heard[1].prompt.at(-1).content[0];
      // Its own check of the arguments or the result returns an error, and does not throw one.
      const isError = output.type.startsWith("error") || output.value?.error === true;
      return driver.result(blocks(output), isError);
    },

    close: () => client.disconnect(),
  };
}

driver.serve(start);
