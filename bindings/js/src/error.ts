import type { Diagnostic } from "./types/diagnostics.js";

/** A shader, or its pipeline's settings, were rejected. */
export class ShaderError extends Error {
  override readonly name = "ShaderError";
  readonly diagnostics: Diagnostic[];

  constructor(diagnostics: Diagnostic[]) {
    super(diagnostics.map(describe).join("\n"));
    this.diagnostics = diagnostics;
  }
}

function describe({ severity, message, range: { start, end }, notes, fix }: Diagnostic): string {
  const place = end.offset === 0 ? "" : `${start.line}:${start.column}: `;
  return [`${place}${severity}: ${message}`, ...notes, ...(fix ? [fix.message] : [])].join("\n  ");
}
