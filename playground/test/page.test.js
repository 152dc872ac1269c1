// The built page, in headless Chromium: `npm run build` first. CHROMIUM names the browser if it is
// not on PATH as `chromium`.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, afterEach, beforeEach, test } from "node:test";
import { deflateSync } from "node:zlib";
import { chromium } from "playwright-core";
import { check } from "tinct";
import { preview } from "vite";

const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
assert.ok(executablePath, "chromium is not on PATH: set CHROMIUM");
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-gpu", "--disable-quic"],
});
const server = await preview({ preview: { port: 0 } });
const [address] = server.resolvedUrls.local;

let page;
let faults;

beforeEach(async () => {
  page = await browser.newPage({ viewport: { width: 1400, height: 2400 } });
  faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  await page.goto(address);
  await shows("#problems", "The shader is valid");
});

afterEach(async () => {
  await page.close();
  assert.deepEqual(faults, []);
});

after(() => Promise.all([browser.close(), server.close()]));

const shows = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const textOf = (selector) => page.locator(selector).innerText();
const open = (name) => page.getByRole("tab", { name, exact: true }).click();
const fragment = (value) => deflateSync(JSON.stringify(value)).toString("base64url");
const state = (more) => ({
  source: "",
  entryPoint: "",
  overrides: [],
  switches: [],
  tab: "WGSL",
  ...more,
});

async function type(source) {
  await page.getByLabel("WGSL source").click();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.insertText(source);
}

test("it is served on loopback alone", () => {
  assert.equal(server.httpServer.address().address, "127.0.0.1");
});

test("each target's tab has its code", async () => {
  const expected = {
    HLSL: "[numthreads(64, 1, 1)]",
    GLSL: "#version 310 es",
    WGSL: "fn advance(",
    MSL: "kernel void advance(",
    Reflection: '"entryPoints"',
    "SPIR-V": "07230203",
  };
  for (const [tab, text] of Object.entries(expected)) {
    await open(tab);
    await shows("#view", text);
  }
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("Save advance.spv").click(),
  ]);
  assert.deepEqual(check(readFileSync(await download.path())).entryPoints, [
    { name: "advance", stage: "compute" },
  ]);
});

test("every entry point of every example compiles with every switch on", async () => {
  for (const box of await page.getByRole("checkbox").all()) {
    await box.check();
  }
  for (const example of ["Particles", "Triangle", "Lit mesh", "Histogram", "Video"]) {
    await page.getByLabel("Examples").selectOption(example);
    for (let index = await page.locator("#entry-point option").count(); index--; ) {
      await page.locator("#entry-point").selectOption({ index });
      for (const tab of ["MSL", "Changes", "Reflection"]) {
        await open(tab);
        assert.deepEqual(await page.locator(".failure, .empty").allInnerTexts(), [], example);
      }
    }
  }
});

test("an error is marked as it is typed, and its fix can be taken", async () => {
  await type("/* 🎨 /* */ */ const color = 1;\nconst tint = colour;");
  await shows("#problems", "2:14");
  assert.equal(await textOf(".cm-lintRange-error"), "colour");
  assert.equal(await page.locator("#editor .tok-keyword").first().innerText(), "const");
  await page.locator(".cm-lintRange-error").hover();
  await page.locator(".cm-diagnosticAction").click();
  await shows("#problems", "The shader is valid");
});

test("a switch changes the code, and the change is shown", async () => {
  await open("HLSL");
  await shows("#view", "min(");
  await page.getByLabel("robustness").uncheck();
  assert.doesNotMatch(await textOf("#view"), /min\(/);
  await open("Changes");
  await page.getByLabel("polyfill").check();
  await shows(".card:has-text('polyfill') .removed", "saturate(");
  await shows(".card:has-text('bound-loops')", "Nothing to do");
});

test("an override takes the value that is typed", async () => {
  await type("override size: u32; @compute @workgroup_size(size) fn main() {}");
  await shows(".failure", "size");
  await open("HLSL");
  await page.locator("#overrides input").pressSequentially("48");
  await shows("#view", "[numthreads(48, 1, 1)]");
});

test("a struct's picture has its padding, and stays small for a huge one", async () => {
  await type("struct S { a: f32, b: vec3f, c: mat2x3f, d: array<u32, 100000000> }");
  await open("Layout");
  await shows("#view h2", "400000064 bytes");
  const titles = await page.locator(".bytes div").evaluateAll((all) => all.map((it) => it.title));
  assert.deepEqual(titles.slice(0, 7), [
    "a: 4 bytes at 0",
    "padding: 12 bytes at 4",
    "b: 12 bytes at 16",
    "padding: 4 bytes at 28",
    "c[0]: 12 bytes at 32",
    "padding: 4 bytes at 44",
    "c[1]: 12 bytes at 48",
  ]);
  assert.deepEqual([titles.length, titles.at(-1)], [21, "the rest of d: 399999952 bytes at 112"]);
});

test("a link brings the shader and the settings back", async () => {
  await type("// é🎨\n@fragment fn a() {}@fragment fn b() {}");
  await page.getByRole("button", { name: "Format" }).click();
  await page.locator("#entry-point").selectOption("b");
  await page.getByLabel("rename").check();
  await open("WGSL");
  await page.getByRole("button", { name: "Copy link" }).click();
  await shows("#notice", "It holds the shader");
  const before = [await textOf("#editor .cm-content"), await textOf("#view .cm-content")];
  assert.match(before[0], /🎨\n@fragment\nfn a/);
  const link = page.url();
  await type("const later = 1;");
  await page.waitForURL(address);
  await page.reload();
  await shows("#editor", "later");

  await page.close();
  page = await browser.newPage();
  await page.goto(link);
  await shows("#view", "fn b(");
  assert.deepEqual(
    [await textOf("#editor .cm-content"), await textOf("#view .cm-content")],
    before,
  );
  assert.ok(await page.getByLabel("rename").isChecked());
});

test("what is chosen after a link is made outlives a reload", async () => {
  for (const choose of [
    () => page.getByLabel("Examples").selectOption("Video"),
    () => page.getByLabel("rename").check(),
    () => open("GLSL"),
  ]) {
    await page.getByRole("button", { name: "Copy link" }).click();
    await shows("#notice", "It holds the shader");
    await choose();
    await page.reload();
    await shows("#problems", "The shader is valid");
    assert.equal(page.url(), address);
  }
  assert.ok(await page.getByLabel("rename").isChecked());
});

test("a bad or huge link gets a message, and the editor keeps its text", async () => {
  const whole = fragment(state({ source: "const a = 1;" }));
  for (const [link, message] of [
    ["%%%", "damaged"],
    ["A".repeat(100_001), "too large"],
    [whole.slice(0, -3), "damaged"],
    [fragment(state({ source: " ".repeat(50_000_000) })), "too large"],
    [fragment(null), "damaged"],
    [fragment(state({ source: " ".repeat(1_000_000) })), "too large"],
    [fragment(state({ overrides: [7] })), "damaged"],
  ]) {
    await page.goto(`${address}#${link}`);
    await shows("#notice", message);
    await shows("#editor", "struct Spark");
  }
});

test("text from a shader or a link is never HTML", async () => {
  const html = `"><img class=planted src=x onerror=alert(1)>`;
  const planted = () => page.locator(".planted, body script").count();
  const source = `override o = 1; struct img { a: u32 } struct S { a: array<img, 2> } var<private> s: S; /* ${html} */ @fragment fn f() { s.a[o].a = 1; }`;
  for (const value of [html, "0"]) {
    const link = state({
      source,
      entryPoint: html,
      overrides: [
        ["o", value],
        [html, html],
      ],
      switches: [html, "polyfill"],
      tab: html,
    });
    await page.goto(`${address}#${fragment(link)}`);
    await shows("#view", "Choose a tab");
    assert.equal(await page.locator("#overrides input").inputValue(), value);
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      assert.equal(await planted(), 0);
    }
  }
  await open("Layout");
  await shows(".bytes", "array<img, 2>");
  await open("WGSL");
  await shows("#view", "array<img, 2>");
  await open("Changes");
  await page.getByLabel("rename").check();
  await shows(".removed", "array<img, 2>");

  await type("struct img { a: u32 } const a: array<img, 1> = 1;");
  await shows("#problems", "array<img, 1>");
  await page.locator(".cm-lintRange-error").hover();
  await shows(".cm-diagnostic", "array<img, 1>");
});
