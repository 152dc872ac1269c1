// The package's entry in browsers and workers. Bundlers know this way to name an asset.

import { start } from "./engine.js";

const response = await fetch(new URL("./tinct.wasm", import.meta.url));
if (!response.ok) {
  throw new Error(`cannot load ${response.url}: status ${response.status}`);
}
// Streaming would need the server to know the module's media type.
start(await WebAssembly.compile(await response.arrayBuffer()));

export * from "./api.js";
