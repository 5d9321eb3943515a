// The HTML reports in Chromium. $TOUCHSTONE and $CHROMIUM name the two programs.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

// The reference rightly repeats a read-only call, so it fails this.
const REPLAYED = `
format: 1
title: A call is never repeated
basis: {resilience: A harm.}
transports: stdio
servers:
  bank:
    tools: [balance, {name: statement, hints: read_only}]
    script: [{when: {call: statement}, delivery: 1, do: [effect, crash]}]
steps:
  - control: bank/balance
  - {call: bank/statement, expect: {effects: 1}, within: 0s}
`;
// Its timings are long, so that no load can change a verdict.
const SUBJECT = `
format: 1
name: patient
command: ["{{ touchstone }}", __reference]
revisions: [2025-11-25, 2026-07-28]
timings: {timeout: 30s, settle: 200ms, grace: 20s}
`;
const BASELINE =
  "format: 1\nknown: [{id: my/replayed, revisions: 2026-07-28, reason: A known flaw.}]";

const folder = mkdtempSync(join(tmpdir(), "pages-"));
const path = (name) => join(folder, name);
const readRun = () => JSON.parse(readFileSync(path("run.json"), "utf8"));
let browser;

function touchstone(words, status = 0) {
  const run = spawnSync(process.env.TOUCHSTONE, words.split(" "), {
    cwd: folder,
    encoding: "utf8",
  });
  assert.equal(run.status, status, run.stdout + run.stderr);
}

// Runs `check` on the page, which must make no request and log no error.
async function visit(file, check, options = {}) {
  const page = await browser.newPage(options);
  const [address, trouble] = [pathToFileURL(path(file)).href, []];
  page.on("request", (request) => request.url().startsWith(address) || trouble.push(request.url()));
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("dialog", (dialog) => trouble.push(dialog.message()) && dialog.dismiss());
  await page.goto(address);
  await check(page, trouble);
  await page.close();
  assert.deepEqual(trouble, []);
}

async function open(page, selector) {
  const result = page.locator(`.result${selector}`).first();
  await result.locator("> summary").click();
  await result.locator(".figure > *").first().waitFor({ state: "attached" });
  return result;
}

const shown = (page) => page.locator(".result:visible").count();

before(async () => {
  mkdirSync(path("my"));
  writeFileSync(path("my/replayed.yaml"), REPLAYED);
  writeFileSync(path("host.yaml"), SUBJECT);
  writeFileSync(path("known.yaml"), BASELINE);
  const choice = "my filter/include --subject host.yaml --baseline known.yaml";
  touchstone(`certify ${choice} --json run.json --html run.html`, 1);
  const args = ["--disable-gpu", "--disable-quic"];
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

test("each filter narrows the results, and they combine", () =>
  visit("run.html", async (page) => {
    assert.match(await page.locator("#coverage").innerText(), /^Partial run: 2 of \d+ scenarios/);
    for (const [choices, count] of [
      [{ verdict: "fail" }, 2],
      [{ area: "filter" }, 5],
      [{ severity: "major", basis: "resilience" }, 2],
      [{ basis: "hermes" }, 5],
      [{ basis: "MUST" }, 0],
      [{ cause: "my/replayed" }, 2],
      [{ transport: "sse" }, 1],
      [{ revision: "2026-07-28" }, 3],
      [{ standing: "new" }, 1],
      [{ standing: "known", transport: "stdio", revision: "2026-07-28" }, 1],
      [{ standing: "known", revision: "2025-11-25" }, 0],
    ]) {
      for (const [name, value] of Object.entries(choices)) {
        await page.selectOption(`[name=${name}]`, value);
      }
      assert.equal(await shown(page), count, JSON.stringify(choices));
      await page.getByRole("button", { name: "Clear" }).click();
      await page.getByText("Results shown: 7 of 7").waitFor();
    }
    await page.getByLabel("Search").fill("TWICE flaw");
    assert.equal(await shown(page), 1);
  }));

test("it opens on the causes, and each links to its evidence", () =>
  visit("run.html", async (page) => {
    const cause = page.locator("#causes .cause");
    assert.match(await cause.innerText(), /^major\s+Breaks the rule: A call is never[^]*took effect twice/);
    assert.match(await page.locator("#by-area").innerText(), /filter\s+1 pass\s+my\s+1 fail/);
    await cause.getByRole("link").click();
    await page.locator(".result[data-standing=new][open] .diagram").waitFor();
  }));

test("a failure's diagram marks the fault, the proof and the broken expectation", () =>
  visit("run.html", async (page) => {
    assert.equal(await page.locator(".diagram").count(), 0, "nothing is drawn until it is opened");
    const result = await open(page, "[data-standing=new]");
    for (const view of ["Evidence", "Main events", "All events"]) {
      await result.getByRole("button", { name: view }).click();
      const texts = (selector) => result.locator(selector).allTextContents();
      assert.deepEqual(await texts(".lanes span"), ["caller", "host", "bank"]);
      assert.deepEqual(await texts(".fault .label"), ["fault bank#1 script: run the call, crash"]);
      assert.equal((await texts(".proof")).length, 2);
      assert.deepEqual(await texts(".proof + .broken"), [
        "Broken expectation: the call takes effect exactly once",
      ]);
    }
    const arrow = await result
      .locator(".arrow.right", { hasText: "bank#2 receives call-2" })
      .boundingBox();
    const lines = result.locator(".lifelines span");
    const [host, bank] = [await lines.nth(1).boundingBox(), await lines.nth(2).boundingBox()];
    assert.ok(Math.abs(arrow.x - host.x) < 3 && Math.abs(arrow.x + arrow.width - bank.x) < 3);

    await page.reload();
    await result.locator(".diagram").waitFor();
  }));

test("a pass has a diagram too, unless the JSON report had no history", async () => {
  await visit("run.html", async (page) => {
    const result = await open(page, "[data-verdict=pass]");
    assert.ok((await result.locator(".arrow").count()) >= 4);
    assert.equal(await result.locator(".broken, .proof").count(), 0);
  });
  touchstone("report run.json --html evidence.html");
  await visit("evidence.html", async (page) => {
    assert.match(await (await open(page, "[data-verdict=pass]")).innerText(), /without --history/);
    const failure = await open(page, "[data-standing=new]");
    assert.equal(await failure.locator(".fault, .proof, .broken").count(), 4);
  });
});

test("it works by keyboard, in the dark and on a narrow screen", () =>
  visit(
    "run.html",
    async (page) => {
      await page.getByRole("button", { name: "Clear" }).focus();
      await page.keyboard.press("Tab");
      await page.keyboard.press("Enter");
      await page.locator(".diagram").waitFor();
      for (const key of ["Tab", "Tab", "Space"]) await page.keyboard.press(key);
      assert.equal(await page.locator("[aria-pressed=true]").innerText(), "Main events");
      const [width, background] = await page.evaluate(() => [
        document.documentElement.scrollWidth,
        getComputedStyle(document.body).backgroundColor,
      ]);
      assert.deepEqual([width, background], [360, "rgb(13, 17, 23)"]);
    },
    { viewport: { width: 360, height: 700 }, colorScheme: "dark" },
  ));

test("hostile text stays text, and the policy admits no script and no request", async (context) => {
  let requests = 0;
  const server = createServer((_, response) => response.end(String(++requests)));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  context.after(() => server.close());
  const url = `http://127.0.0.1:${server.address().port}/`;
  const markup = `</script><script>alert(1)</script>"><img src=${url} onerror=alert(2)><!--<script>`;
  const text = `${markup}\x1b[31m\u202e`;

  const run = readRun();
  const failure = run.results.find((result) => result.verdict === "fail");
  Object.assign(run.subject, { name: text, role: text, config: { command: [text] } });
  Object.assign(failure, { id: text, title: text, transport: text, rerun: text });
  Object.assign(failure.finding, { expected: text, happened: text, stderr: [text] });
  Object.assign(failure.finding.evidence[0], {
    actor: text,
    text,
    diagram: { from: `server:${text}` },
  });
  writeFileSync(path("hostile.json"), JSON.stringify(run));
  touchstone("report hostile.json --html hostile.html");
  touchstone("report hostile.json run.json --html hostile-matrix.html");

  const isInert = async (page) => {
    assert.equal(await page.locator('img, a:not([href^="#"]), script').count(), 2, "only the page's own scripts");
    const words = await page.locator("body").innerText();
    // eslint-disable-next-line no-control-regex -- It looks for a terminal's escape.
    assert.ok(words.includes(`${markup}\\u{1b}[31m\\u{202e}`) && !/[\x1b\u202e]/.test(words));
  };
  await visit("hostile-matrix.html", isInert);
  await visit("hostile.html", async (page) => {
    const result = await open(page, "[data-standing=new]");
    assert.ok((await result.locator(".event").first().innerText()).includes(markup));
    await isInert(page);
  });

  // The second line of defence: what if the escaping had failed?
  const page = readFileSync(path("run.html"), "utf8");
  const injected = `<script>window.ran = true</script><img src="${url}"><main>`;
  writeFileSync(path("injected.html"), page.replace("<main>", injected));
  await visit("injected.html", async (page, trouble) => {
    assert.equal(await page.evaluate(() => window.ran), undefined);
    assert.ok(trouble.splice(0).some((message) => message.includes("Content Security Policy")));
  });
  assert.equal(requests, 0);
});

test("a thousand results and a flood stay usable", async () => {
  const run = readRun();
  const failure = run.results.find((result) => result.verdict === "fail");
  const noise = (count) =>
    Array.from({ length: count }, (_, at) => ({
      at,
      actor: `s${at % 30}#1`,
      text: "sends noise",
      proves: false,
      diagram: { from: `server:s${at % 30}`, to: "subject" },
    }));
  run.results = Array.from({ length: 1000 }, (_, index) => {
    const half = noise(index ? 40 : 50_000);
    return {
      ...failure,
      id: `my/n${index}`,
      history: [...half, ...failure.finding.evidence, ...half],
    };
  });
  run.summary = { ...run.summary, pass: 0, fail: 1000, unsupported: 0, inconclusive: 0 };
  writeFileSync(path("large.json"), JSON.stringify(run));
  touchstone("report large.json --html large.html");
  assert.ok(statSync(path("large.html")).size < 15e6);

  await visit("large.html", async (page) => {
    const result = await open(page, '[data-id="my/n0"]');
    await result.getByRole("button", { name: "All events" }).click();
    assert.equal(await result.locator(".event").count(), 400);
    assert.equal(await result.locator(".fault, .proof, .broken").count(), 4);
    assert.equal(await result.locator(".lanes span").count(), 7);
    assert.ok((await result.locator(".gap").count()) > 0);
    assert.match(await result.innerText(), /leaves out 99,6\d\d of its events/);
    await page.getByLabel("Search").fill("my/n99");
    assert.equal(await shown(page), 11);
  });
});

test("the matrix can be narrowed to failures and to differences", async () => {
  const run = readRun();
  run.subject.name = "mended";
  for (const result of run.results) if (result.verdict === "fail") result.verdict = "pass";
  writeFileSync(path("mended.json"), JSON.stringify(run));
  touchstone("report run.json mended.json --html matrix.html");
  await visit("matrix.html", async (page) => {
    const cells = () => page.locator("#grid tbody tr:visible td").allInnerTexts();
    assert.deepEqual(await cells(), ["✓", "✓", "✗", "✓"]);
    for (const choice of ["failed", "unlike"]) {
      await page.selectOption("[name=show]", choice);
      assert.deepEqual(await cells(), ["✗", "✓"]);
    }
    await page.getByLabel("Search").fill("include");
    assert.deepEqual(await cells(), []);
  });
});

test("a benchmark's page draws a curve for the host and for the floor", async () => {
  touchstone("bench --measure latency --size 16 --transport stdio --rounds 20 --html bench.html");
  await visit("bench.html", async (page) => {
    const strokes = await page
      .locator("figure > svg polyline")
      .evaluateAll((lines) => lines.map((line) => getComputedStyle(line).stroke));
    assert.equal(new Set(strokes).size, 2);
    assert.deepEqual(await page.locator(".legend li").allInnerTexts(), ["direct", "reference"]);
  });
});
