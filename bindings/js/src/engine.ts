import { ShaderError } from "./error.js";
import type { Exports, Pointer } from "./exports.js";
import { Memory } from "./memory.js";
import type { Diagnostic } from "./types/diagnostics.js";
import type { CompileOptions, Options } from "./types/options.js";
import type { Checked, EntryPointName, TransformReport } from "./types/outputs.js";
import type { Reflection } from "./types/reflection.js";
import type { Stage } from "./types/words.js";

const STAGES: Record<number, Stage> = { 1: "vertex", 2: "fragment", 4: "compute" };
const SHADERS_FAULT = 0;

/** WGSL or SPIR-V. */
export type Source = string | Uint32Array;

/**
 * One instance of the module. No handle leaves it: each is freed before its call returns, but for
 * the last options and the last program, which the next call may well need again.
 */
class Engine {
  readonly #wasm: Exports;
  readonly #memory: Memory;
  /** Where functions put their output parameters: the error, and one other. */
  readonly #error: Pointer;
  readonly #extra: Pointer;
  #options = { json: "{}", handle: 0 };
  #program?: { source: Source; features: string | undefined; handle: Pointer };

  constructor(module: WebAssembly.Module) {
    this.#wasm = new WebAssembly.Instance(module).exports as unknown as Exports;
    this.#memory = new Memory(this.#wasm);
    this.#error = this.#wasm.tinct_outputs();
    this.#extra = this.#error + 4;
  }

  check(source: Source, options: Options): Checked {
    const program = this.#tryProgram(source, options);
    if (!program) {
      return {
        ok: false,
        diagnostics: this.#takeDiagnostics(this.#memory.readWord(this.#error)),
        entryPoints: [],
      };
    }
    const warnings = this.#wasm.tinct_program_warnings(program);
    const diagnostics = warnings ? this.#takeDiagnostics(warnings) : [];
    return { ok: true, diagnostics, entryPoints: this.#entryPoints(program) };
  }

  compile(source: Source, target: string, { entryPoint, ...options }: CompileOptions): object {
    const program = this.#orThrow(this.#tryProgram(source, options));
    return this.#compile(program, target, entryPoint, this.#options.handle);
  }

  reflect(source: Source, options: Options): Reflection {
    const program = this.#orThrow(this.#tryProgram(source, options));
    const json = this.#wasm.tinct_program_reflect(program, this.#options.handle, this.#error);
    return this.#takeJson(this.#orThrow(json));
  }

  /** Gives what the transforms did, and the WGSL output of what they left. */
  transform(source: Source, options: Options): [TransformReport, object] {
    const before = this.#orThrow(this.#tryProgram(source, options));
    const after = this.#orThrow(
      this.#wasm.tinct_program_transform(before, this.#options.handle, this.#extra, this.#error),
    );
    try {
      const report = this.#takeJson<TransformReport>(this.#memory.readWord(this.#extra));
      return [report, this.#compile(after, "wgsl", undefined, 0)];
    } finally {
      this.#wasm.tinct_program_free(after);
    }
  }

  format(source: string, lineWidth: number): string {
    const text = this.#wasm.tinct_format(...this.#memory.writeText(source), lineWidth, this.#error);
    return this.#memory.takeText(this.#orThrow(text));
  }

  #setOptions(options: Options): void {
    // JSON would turn a `Map` into `{}`, and the shader would get its defaults.
    if (options.overrides instanceof Map) {
      throw new TypeError("`overrides` must be a plain object");
    }
    const json = JSON.stringify(options);
    if (json !== this.#options.json) {
      const [start, length] = this.#memory.writeText(json);
      const handle = this.#orThrow(this.#wasm.tinct_options_from_json(start, length, this.#error));
      this.#wasm.tinct_options_free(this.#options.handle);
      this.#options = { json, handle };
    }
  }

  /** Sets the options too. If it gives null, the error is waiting. */
  #tryProgram(source: Source, options: Options): Pointer {
    this.#setOptions(options);
    const features = JSON.stringify(options.features);
    const last = this.#program;
    // Unlike a string, an array may have changed since the last call.
    if (typeof source === "string" && last?.source === source && last.features === features) {
      return last.handle;
    }
    this.#wasm.tinct_program_free(last?.handle ?? 0);
    this.#program = undefined;
    const handle = this.#read(source);
    this.#program = handle ? { source, features, handle } : undefined;
    return handle;
  }

  #read(source: Source): Pointer {
    const rest = [this.#options.handle, this.#error] as const;
    if (typeof source === "string") {
      return this.#wasm.tinct_program_from_wgsl(...this.#memory.writeText(source), ...rest);
    }
    if (!this.#wasm.tinct_program_from_spirv) {
      throw new TypeError("`tinct/wgsl` does not read SPIR-V: import `tinct`");
    }
    return this.#wasm.tinct_program_from_spirv(...this.#memory.writeWords(source), ...rest);
  }

  #entryPoints(program: Pointer): EntryPointName[] {
    const found: EntryPointName[] = [];
    for (;;) {
      const name = this.#wasm.tinct_program_entry_point(program, found.length, this.#extra);
      if (!name) {
        return found;
      }
      const stage = STAGES[this.#memory.readWord(this.#extra)];
      found.push({ name: this.#memory.readText(name), stage });
    }
  }

  #compile(
    program: Pointer,
    target: string,
    entryPoint: string | undefined,
    options: Pointer,
  ): object {
    const [wasm, memory] = [this.#wasm, this.#memory];
    const names = memory.writeNames(target, entryPoint);
    const output = this.#orThrow(
      wasm.tinct_program_compile(program, names[0], names[1], options, this.#error),
    );
    const result = this.#takeJson<{ code: Source }>(wasm.tinct_output_json(output));
    const words = wasm.tinct_output_words(output, this.#extra);
    result.code = words
      ? memory.readWords(words, memory.readWord(this.#extra))
      : memory.readText(wasm.tinct_output_text(output, this.#extra), memory.readWord(this.#extra));
    wasm.tinct_output_free(output);
    return result;
  }

  #takeJson<T>(json: Pointer): T {
    return JSON.parse(this.#memory.takeText(json));
  }

  #takeDiagnostics(handle: Pointer): Diagnostic[] {
    const json = this.#wasm.tinct_diagnostics_json(handle, 0, true);
    this.#wasm.tinct_diagnostics_free(handle);
    return this.#takeJson<(Diagnostic & { file: string })[]>(json).map(
      ({ file: _, ...rest }) => rest,
    );
  }

  /** Gives the result of the last call, or if that is null, throws its error. */
  #orThrow(result: Pointer): Pointer {
    if (result) {
      return result;
    }
    const error = this.#memory.readWord(this.#error);
    const cause = this.#wasm.tinct_diagnostics_cause(error);
    const diagnostics = this.#takeDiagnostics(error);
    if (cause === SHADERS_FAULT) {
      throw new ShaderError(diagnostics);
    }
    // The place is in JSON that the caller never saw.
    throw new TypeError(diagnostics[0].message.replace(/ at line \d+ column \d+$/, ""));
  }
}

let compiled: WebAssembly.Module;
let engine: Engine | undefined;

/** If a program imports both modules, the whole one serves both. */
export function start(kind: "whole" | "wgsl", module: WebAssembly.Module): void {
  if (kind === "whole" || !compiled) {
    compiled = module;
    engine = undefined;
  }
}

/** Does some work in the module. If that is cut short, the next call gets a new instance. */
export function withEngine<T>(work: (engine: Engine) => T): T {
  engine ??= new Engine(compiled);
  try {
    return work(engine);
  } catch (error) {
    // A trap, or an overflow of JavaScript's own stack, leaves the module's memory in any state.
    if (!(error instanceof ShaderError || error instanceof TypeError)) {
      engine = undefined;
    }
    throw error;
  }
}
