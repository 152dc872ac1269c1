// `tinct/wgsl` in browsers and workers.

import { start } from "../engine.js";
import { fetchModule } from "./fetch.js";

start("wgsl", await fetchModule(new URL("./tinct-wgsl.wasm", import.meta.url)));

export * from "../wgsl.js";
