import type { DiagnosticCode } from "./words.js";

/** One message about a shader. */
export interface Diagnostic {
  severity: "error" | "warning" | "note";
  code: DiagnosticCode;
  message: string;
  /** The text at fault. What has no place in the source is put at its start. */
  range: SourceRange;
  /** Remarks on pieces of the source. */
  labels: { message: string; range: SourceRange }[];
  /** Remarks with no place. */
  notes: string[];
  /** An edit that would mend it. */
  fix?: { message: string; range: SourceRange; replacement: string };
}

/** Its text is `source.slice(start.offset, end.offset)`. */
export interface SourceRange {
  start: SourcePosition;
  end: SourcePosition;
}

/** A place, counted in UTF-16 code units, as JavaScript's strings are. */
export interface SourcePosition {
  /** From 1. */
  line: number;
  /** From 1. */
  column: number;
  /** From 0, at the start of the source. */
  offset: number;
}
