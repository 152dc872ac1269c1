/** An address in the module's memory. 0 is null. */
export type Pointer = number;

/** What the module exports: the API of `tinct.h`, and that of `wasm.rs`. */
export interface Exports {
  memory: WebAssembly.Memory;
  tinct_scratch(size: number): Pointer;
  tinct_outputs(): Pointer;
  tinct_source_limit(): number;
  tinct_string_free(string: Pointer): void;

  tinct_options_from_json(json: Pointer, length: number, error: Pointer): Pointer;
  tinct_options_free(options: Pointer): void;

  tinct_diagnostics_cause(diagnostics: Pointer): number;
  tinct_diagnostics_json(diagnostics: Pointer, file: Pointer, utf16: boolean): Pointer;
  tinct_diagnostics_free(diagnostics: Pointer): void;

  tinct_program_from_wgsl(
    source: Pointer,
    length: number,
    options: Pointer,
    error: Pointer,
  ): Pointer;
  /** The smaller module lacks it. */
  tinct_program_from_spirv?(
    words: Pointer,
    count: number,
    options: Pointer,
    error: Pointer,
  ): Pointer;
  tinct_program_warnings(program: Pointer): Pointer;
  tinct_program_entry_point(program: Pointer, index: number, stage: Pointer): Pointer;
  tinct_program_reflect(program: Pointer, options: Pointer, error: Pointer): Pointer;
  tinct_program_transform(
    program: Pointer,
    options: Pointer,
    report: Pointer,
    error: Pointer,
  ): Pointer;
  tinct_program_compile(
    program: Pointer,
    target: Pointer,
    entryPoint: Pointer,
    options: Pointer,
    error: Pointer,
  ): Pointer;
  tinct_program_free(program: Pointer): void;

  tinct_output_text(output: Pointer, length: Pointer): Pointer;
  tinct_output_words(output: Pointer, count: Pointer): Pointer;
  tinct_output_json(output: Pointer): Pointer;
  tinct_output_free(output: Pointer): void;

  tinct_format(source: Pointer, length: number, lineWidth: number, error: Pointer): Pointer;
}
