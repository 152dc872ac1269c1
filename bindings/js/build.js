// Builds the WebAssembly modules. Rust needs the target: `rustup target add wasm32-unknown-unknown`.

import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const CARGO =
  "rustc --locked --package tinct-c --crate-type cdylib --profile wasm --target wasm32-unknown-unknown --message-format json-render-diagnostics";
// Whatever has WebGPU has these too. The lexer uses them.
const SIMD = 'target.wasm32-unknown-unknown.rustflags=["-Ctarget-feature=+simd128"]';
// Without it, each call's target takes five bytes.
const RUSTC = "-C link-arg=--compress-relocations";

/**
 * @param {string} name
 * @param {string[]} settings
 */
function build(name, settings) {
  const words = [...CARGO.split(" "), "--config", SIMD, ...settings, "--", ...RUSTC.split(" ")];
  const cargo = spawnSync("cargo", words, {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  if (cargo.status !== 0) {
    console.error(`error: ${cargo.error?.message ?? `Cargo could not build ${name}`}`);
    process.exit(1);
  }
  /** @type {string[]} */
  const files = cargo.stdout
    .trim()
    .split("\n")
    .flatMap((line) => JSON.parse(line).filenames ?? []);
  const module = readFileSync(files.filter((file) => file.endsWith(".wasm"))[0]);
  writeFileSync(`dist/entries/${name}`, module);
  console.error(
    `${name}: ${module.length} bytes, ${gzipSync(module, { level: 9 }).length} gzipped`,
  );
}

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist/entries", { recursive: true });
// 4% more bytes make the text targets 8% quicker.
build("tinct.wasm", ["--config", "profile.wasm.package.tinct-emit.opt-level=2"]);
build("tinct-wgsl.wasm", ["--no-default-features"]);
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) {
  copyFileSync(`../../${licence}`, `dist/${licence}`);
}
