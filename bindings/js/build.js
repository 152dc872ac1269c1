// Builds dist/tinct.wasm. Rust needs the target: `rustup target add wasm32-unknown-unknown`.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { gzipSync } from "node:zlib";

const cargo = "rustc --locked --package tinct-c --crate-type cdylib --profile wasm";
const target = "--target wasm32-unknown-unknown --message-format json-render-diagnostics";
const messages = execFileSync("cargo", `${cargo} ${target}`.split(" "), {
  encoding: "utf8",
  stdio: ["ignore", "pipe", "inherit"],
});
/** @type {string[]} */
const files = messages
  .trim()
  .split("\n")
  .flatMap((line) => JSON.parse(line).filenames ?? []);
const [built] = files.filter((file) => file.endsWith(".wasm"));

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
copyFileSync(built, "dist/tinct.wasm");
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) {
  copyFileSync(`../../${licence}`, `dist/${licence}`);
}

const module = readFileSync("dist/tinct.wasm");
console.error(
  `tinct.wasm: ${module.length} bytes, ${gzipSync(module, { level: 9 }).length} gzipped`,
);
