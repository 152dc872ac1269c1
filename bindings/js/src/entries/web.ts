// `tinct` in browsers and workers. Bundlers know this way to name an asset.

import { start } from "../engine.js";
import { fetchModule } from "./fetch.js";

start("whole", await fetchModule(new URL("./tinct.wasm", import.meta.url)));

export * from "../api.js";
