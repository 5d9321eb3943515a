// Carries out the plan on stdin with the official TypeScript client, and prints what it saw.
import { EventEmitter, once } from "node:events";
import { json } from "node:stream/consumers";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const { server, modern, answers, steps } = await json(process.stdin);
const transport = server.url
  ? new StreamableHTTPClientTransport(new URL(server.url), {
      requestInit: { headers: server.headers },
    })
  : new StdioClientTransport(server);
const askable = { roots: { listChanged: true }, sampling: {}, elicitation: { form: {}, url: {} } };
const client = new Client(
  { name: "interop", version: "1" },
  { capabilities: answers ? askable : {}, versionNegotiation: { mode: modern ? "auto" : "legacy" } },
);

const [notifications, questions, arrivals] = [[], [], new EventEmitter()];
client.fallbackNotificationHandler = async ({ method, params }) => {
  notifications.push({ method, params });
  arrivals.emit("notification");
};
for (const [method, answer] of Object.entries(answers ?? {})) {
  client.setRequestHandler(method, ({ params }) => {
    questions.push({ method, params });
    return params?.mode === "url" ? { action: "accept" } : answer;
  });
}
await client.connect(transport);

const anything = { "~standard": { version: 1, vendor: "interop", validate: (value) => ({ value }) } };
let taskId;

async function send(method, params, options) {
  if (modern && method === "resources/subscribe") {
    await client.listen({ resourceSubscriptions: [params.uri] });
    return {};
  }
  if (method.startsWith("tasks/") || params.task) {
    const result = await client.request({ method, params: { ...params, taskId } }, anything);
    taskId ??= result.task.taskId;
    return result;
  }
  if (method === "tools/call") return client.callTool(params, options);
  return client.request({ method, params });
}

async function take({ method, params, until }) {
  const [progress, asked, told] = [[], questions.length, notifications.length];
  const onprogress = (report) => progress.push([report.progress, report.total]);
  const outcome = await send(method, params, { onprogress }).then(
    (result) => ({ result }),
    ({ code, message, data }) => ({ error: { code, message, data } }),
  );
  const awaited = () => notifications.slice(told).find(({ method }) => method === until);
  while (until && !awaited()) await once(arrivals, "notification");
  return { ...outcome, progress, questions: questions.slice(asked), notification: awaited() };
}

const greeting = {
  serverInfo: client.getServerVersion(),
  capabilities: client.getServerCapabilities(),
  instructions: client.getInstructions(),
};
const seen = [];
for (const step of steps) seen.push(await take(step));
const version = client.getNegotiatedProtocolVersion();
await client.close();
console.log(JSON.stringify({ version, greeting, steps: seen }));
