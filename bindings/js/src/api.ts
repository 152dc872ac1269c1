// The API of `tinct`: that of `tinct/wgsl`, and the other targets.

import { withEngine } from "./engine.js";
import { optionsOf } from "./options.js";
import { type Shader, sourceOf } from "./shader.js";
import type { CompileOptions } from "./types/options.js";
import type { Outputs } from "./types/outputs.js";
import type { Target } from "./types/words.js";

export * from "./wgsl.js";

/**
 * Compiles one entry point. Calls in a row with the same string check it only once.
 * @throws {ShaderError} where creating a pipeline would fail in WebGPU.
 */
export function compile<T extends Target>(
  shader: Shader,
  target: T,
  options: CompileOptions = {},
): Outputs[T] {
  return withEngine((engine) =>
    engine.compile(sourceOf(shader), target, optionsOf(options)),
  ) as Outputs[T];
}
