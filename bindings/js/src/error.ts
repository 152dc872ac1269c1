import type { Diagnostic } from "./types/diagnostics.js";

/** A shader, or its pipeline's settings, were rejected. The message has excerpts of the source. */
export class ShaderError extends Error {
  override readonly name = "ShaderError";
  readonly diagnostics: Diagnostic[];

  constructor(message: string, diagnostics: Diagnostic[]) {
    super(message);
    this.diagnostics = diagnostics;
  }
}
