// A Node test that aims its own client at a fake server. Run it with `touchstone` on PATH.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const transports = {
  stdio: (t, args) => new StdioClientTransport({ command: "touchstone", args }),
  http: async (t, args) => {
    const fake = spawn("touchstone", [...args, "--http", "0"]);
    t.after(() => fake.kill());
    const [url] = await once(createInterface(fake.stdout), "line");
    return new StreamableHTTPClientTransport(new URL(url));
  },
};

for (const [name, connect] of Object.entries(transports)) {
  test(`a call that may have run is not sent again, on ${name}`, async (t) => {
    const folder = await mkdtemp(join(tmpdir(), "serve-"));
    t.after(() => rm(folder, { recursive: true }));
    const events = join(folder, "events.jsonl");

    // Put your own client here.
    const client = new Client({ name: "example", version: "1" });
    await client.connect(await connect(t, ["serve", "crash/mid-call-runs-once", "--events", events]));
    await assert.rejects(client.callTool({ name: "transfer", arguments: {} }));
    await client.close();

    const lines = (await readFile(events, "utf8")).trim().split("\n").map(JSON.parse);
    const effects = lines.filter((line) => line.event === "effect");
    assert.deepEqual(effects.map((line) => line.tool), ["transfer"]);
  });
}
