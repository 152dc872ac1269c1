// Gives Tint's verdict on shaders. Each line of input is a WGSL source as a JSON string. Each is
// answered by a line `verdict <json>`: the first error's message, or null for a valid shader.

import { createInterface } from "node:readline";
import { create, globals } from "webgpu";

Object.assign(globalThis, globals);

// Exported to keep it alive: Dawn shuts down when this object is collected.
export const gpu = create(["backend=null"]);
const adapter = await gpu.requestAdapter();
if (!adapter) throw new Error("Dawn has no null adapter");
const requiredFeatures = /** @type {GPUFeatureName[]} */ ([...adapter.features]);
const device = await adapter.requestDevice({ requiredFeatures });

/**
 * @param {string} code
 * @returns {Promise<string | null>}
 */
async function firstError(code) {
  device.pushErrorScope("validation");
  const module = device.createShaderModule({ code });
  const failure = await device.popErrorScope();
  if (!failure) return null;
  const { messages } = await module.getCompilationInfo();
  const error = messages.find(({ type }) => type === "error");
  return error ? `${error.lineNum}:${error.linePos}: ${error.message}` : failure.message;
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(`\nverdict ${JSON.stringify(await firstError(JSON.parse(line)))}`);
}
process.exit(0);
