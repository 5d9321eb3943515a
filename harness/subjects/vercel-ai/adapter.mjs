// Serves the MCP tools of the Vercel AI SDK. It reports, and never judges or repairs.
//
// Each request is a whole `generateText`, with a function for its model.

import * as driver from "../driver.mjs";

import { createMCPClient } from "@ai-sdk/mcp";
import { StdioMCPTransport } from "@ai-sdk/mcp/mcp-stdio";
import { generateText, isStepCount } from "ai";

/** @typedef {driver.Json} Json */

const DONE = { type: "text", text: "Done." };

/** @type {(entry: Json) => any} */
function transport({ command, args, env, cwd, url, headers, transport: type = "http" }) {
  return command ? new StdioMCPTransport({ command, args, env, cwd }) : { type, url, headers };
}

/**
 * A model that answers its first request with `first`, and keeps each request in `heard`.
 * @param {Json} first
 * @param {Json[]} heard
 * @returns {Json}
 */
function model(first, heard) {
  return {
    specificationVersion: "v4",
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
  return part.data?.type === "data"
    ? driver.binary(part.data.data)
    : driver.text(JSON.stringify(part));
}

/** @type {(output: Json) => Json[]} */
function blocks({ type, value }) {
  if (type === "content") return value.map(block);
  return [driver.text(type.endsWith("text") ? value : JSON.stringify(value))];
}

/** @type {(config: Json) => Promise<driver.Host>} */
async function start(config) {
  const stopping = new AbortController();
  /** @type {any[]} */
  const clients = [];
  /** @type {{tools: Json, activeTools: string[], timeout: {tools: Json}}} */
  const settings = { tools: {}, activeTools: [], timeout: { tools: {} } };

  /** @type {(server: string, entry: Json) => Promise<void>} */
  async function connect(server, entry) {
    const timeout = entry.connect_timeout && entry.connect_timeout * 1000;
    const client = await createMCPClient({
      transport: transport(entry),
      initializationOptions: { timeout, signal: stopping.signal },
    });
    clients.push(client);
    const tools = await client.tools();
    for (const own of entry.tools?.include ?? Object.keys(tools)) {
      settings.activeTools.push(`${server}__${own}`);
    }
    for (const [own, tool] of Object.entries(tools)) {
      const name = `${server}__${own}`;
      settings.tools[name] = tool;
      if (entry.timeout) settings.timeout.tools[`${name}Ms`] = entry.timeout * 1000;
    }
  }
  const connected = driver.connectEach(config.mcp_servers, connect, Number(process.env.DISCOVERY));

  /** @type {(first: Json, abortSignal?: AbortSignal) => Promise<{heard: Json[], steps: Json[]}>} */
  async function run(first, abortSignal) {
    await connected;
    /** @type {Json[]} */
    const heard = [];
    const turn = { model: model(first, heard), prompt: "Go.", stopWhen: isStepCount(2) };
    const { steps } = await generateText({ ...settings, ...turn, abortSignal });
    return { heard, steps };
  }

  return {
    async listTools() {
      /** @type {Json[]} */
      const tools = (await run(DONE)).heard[0].tools ?? [];
      return tools.map((tool) => driver.tool(tool.name, tool.description, tool.inputSchema));
    },

    async callTool(toolName, _args, signal, input) {
      const call = { type: "tool-call", toolCallId: "call", toolName, input };
      const { heard, steps } = await run(call, signal);
      const { output } = heard[1].prompt.at(-1).content[0];
      // A tool's own error reaches the model as plain content, and the application with its flag.
      const isError = output.type.startsWith("error") || steps[0].toolResults[0]?.output?.isError;
      return driver.result(blocks(output), Boolean(isError));
    },

    close() {
      const closed = Promise.allSettled(clients.map((client) => client.close()));
      return closed.then(() => stopping.abort());
    },
  };
}

driver.serve(start);
