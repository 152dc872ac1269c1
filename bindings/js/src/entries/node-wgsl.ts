// `tinct/wgsl` in Node.

import { readFileSync } from "node:fs";
import { start } from "../engine.js";

start("wgsl", new WebAssembly.Module(readFileSync(new URL("tinct-wgsl.wasm", import.meta.url))));

export * from "../wgsl.js";
