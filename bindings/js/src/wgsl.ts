// The API of `tinct/wgsl`. Each function is synchronous, gives plain data, and leaves nothing to free.

import { withEngine } from "./engine.js";
import { optionsOf } from "./options.js";
import { type Shader, sourceOf } from "./shader.js";
import type { CompileOptions, FormatOptions, Options } from "./types/options.js";
import type { Checked, Transformed, WgslOutput } from "./types/outputs.js";
import type { Reflection } from "./types/reflection.js";

export { ShaderError } from "./error.js";
export type { Shader } from "./shader.js";
export type * from "./types/diagnostics.js";
export type * from "./types/options.js";
export type * from "./types/outputs.js";
export type * from "./types/reflection.js";
export type * from "./types/transforms.js";
export type * from "./types/words.js";

/**
 * Gives the verdict of WebGPU's `createShaderModule`. Unlike the other functions, it does not throw
 * for a bad shader.
 */
export function check(shader: Shader, options: Options = {}): Checked {
  return withEngine((engine) => engine.check(sourceOf(shader), optionsOf(options)));
}

/**
 * Applies the options' `transforms`, `overrides` and `bindings` to the whole module, and gives WGSL.
 * @throws {ShaderError}
 */
export function transform(shader: Shader, options: Options = {}): Transformed {
  const [report, output] = withEngine((engine) =>
    engine.transform(sourceOf(shader), optionsOf(options)),
  );
  const { code, renamed } = output as WgslOutput;
  return { ...report, code, renamed: { ...report.renamed, ...renamed } };
}

/**
 * Describes bindings, inputs and outputs, overrides and struct layouts, as the options leave them.
 * @throws {ShaderError}
 */
export function reflect(shader: Shader, options: Options = {}): Reflection {
  return withEngine((engine) => engine.reflect(sourceOf(shader), optionsOf(options)));
}

/**
 * Gives the smallest WGSL: no dead code or blankspace, and short names for all but entry points and
 * overrides with no `@id`.
 * @throws {ShaderError}
 */
export function minify(shader: Shader, options: CompileOptions = {}): WgslOutput {
  const settings = { ...optionsOf(options), wgsl: { minify: true } };
  return withEngine((engine) => engine.compile(sourceOf(shader), "wgsl", settings)) as WgslOutput;
}

/**
 * Lays WGSL out as `tinct fmt` does, with its comments.
 * @throws {ShaderError} for a syntax error, and no other.
 */
export function format(source: string, options: FormatOptions = {}): string {
  const { lineWidth } = optionsOf(options);
  if (typeof source !== "string") {
    throw new TypeError("the source must be a string");
  }
  if (
    lineWidth !== undefined &&
    !(Number.isInteger(lineWidth) && lineWidth > 0 && lineWidth < 2 ** 16)
  ) {
    throw new TypeError("`lineWidth` must be a whole number from 1 to 65535");
  }
  return withEngine((engine) => engine.format(source, lineWidth ?? 0));
}
