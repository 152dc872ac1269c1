// Starts the page. The compiler is imported from here so that a failure to load it can be shown.

import { messageOf, part } from "./dom";

import("./app").catch((error) => {
  part("problems").textContent = `The compiler could not be loaded: ${messageOf(error)}`;
});
