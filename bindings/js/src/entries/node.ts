// `tinct` in Node.

import { readFileSync } from "node:fs";
import { start } from "../engine.js";

start("whole", new WebAssembly.Module(readFileSync(new URL("tinct.wasm", import.meta.url))));

export * from "../api.js";
