// The package's entry in Node. It awaits nothing, so `require` can load it too.

import { readFileSync } from "node:fs";
import { start } from "./engine.js";

start(new WebAssembly.Module(readFileSync(new URL("tinct.wasm", import.meta.url))));

export * from "./api.js";
