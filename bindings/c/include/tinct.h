// Tinct, a compiler for WGSL. This file is made by cbindgen, from the Rust source beside it.
//
// Ownership. A returned pointer that is not const is yours: give it to its type's `_free` function,
// which also takes null. A const one lasts as long as the handle that it came from. No call keeps
// an argument, and no handle depends on another, so free them in any order.
//
// Errors. A function that fails returns null. If it has an `error` parameter and that is not null,
// it always sets `*error`: to diagnostics that are yours, or on success to null. A null pointer
// where none is allowed, or text that is not UTF-8, is such a failure. Nothing unwinds into your
// code. If memory runs out, the process aborts.
//
// Threads. A handle never changes, so any number of threads may use it at once, until one frees it.
// There is nothing to set up. A call needs up to 1 MiB of stack.
//
// Text is UTF-8. Each string that is returned ends with a zero.

#ifndef TINCT_H
#define TINCT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Whose fault it is.
typedef enum {
  // The shader's, or that of its pipeline's settings, such as a missing override value.
  TINCT_CAUSE_SHADER,
  // The caller's: a null pointer, text that is not UTF-8, an unknown target, or bad options.
  TINCT_CAUSE_ARGUMENT,
  // Tinct's. Please report it. Every handle is still good.
  TINCT_CAUSE_INTERNAL,
} TinctCause;

// Where in a pipeline an entry point runs. The values are those of WebGPU's `GPUShaderStage`.
typedef enum {
  // `@vertex`
  TINCT_STAGE_VERTEX = 1,
  // `@fragment`
  TINCT_STAGE_FRAGMENT = 2,
  // `@compute`
  TINCT_STAGE_COMPUTE = 4,
} TinctStage;

// Why a call has failed, or the warnings about a shader.
typedef struct TinctDiagnostics TinctDiagnostics;

// Every option, for any number of calls. Wherever one is taken, null means the defaults, which
// give output that is safe to run whoever wrote the shader.
typedef struct TinctOptions TinctOptions;

// Code, and what the host must know to run it.
typedef struct TinctOutput TinctOutput;

// A shader module that has been checked. Compile it as often as you like.
typedef struct TinctProgram TinctProgram;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Whose fault it is. For null, the caller's.
TinctCause tinct_diagnostics_cause(const TinctDiagnostics *diagnostics);

// Text for a person, with excerpts of the source, that is safe to print on a terminal. It calls
// the source `file`, which may be null.
//
// # Safety
// `file` ends with a zero.
char *tinct_diagnostics_text(const TinctDiagnostics *diagnostics, const char *file);

// The array that `--diagnostics-format json` prints. With `utf16`, columns count UTF-16 code
// units, and each place also has an `offset` in them, as WebGPU's `GPUCompilationMessage` does.
//
// # Safety
// `file` ends with a zero.
char *tinct_diagnostics_json(const TinctDiagnostics *diagnostics, const char *file, bool utf16);

// Frees diagnostics.
void tinct_diagnostics_free(TinctDiagnostics *diagnostics);

// Lays WGSL out as `tinct fmt` does. It fails on a syntax error, and on no other. A `line_width`
// of 0 means the default.
//
// # Safety
// `source` points to `length` bytes.
char *tinct_format(const char *source,
                   size_t length,
                   uint16_t line_width,
                   TinctDiagnostics **error);

// Parses options: the JSON that the `tinct` command takes as `--config`.
//
// # Safety
// `json` points to `length` bytes.
TinctOptions *tinct_options_from_json(const char *json, size_t length, TinctDiagnostics **error);

// Frees options.
void tinct_options_free(TinctOptions *options);

// Compiles an entry point, and fails where creating a pipeline would in WebGPU.
//
// `target` is "spirv", "hlsl", "hlsl-fxc", "msl", "glsl" or "wgsl". A null `entry_point` means the
// only one, or for WGSL the whole module.
//
// # Safety
// `target` and `entry_point` each end with a zero.
TinctOutput *tinct_program_compile(const TinctProgram *program,
                                   const char *target,
                                   const char *entry_point,
                                   const TinctOptions *options,
                                   TinctDiagnostics **error);

// The code, or null if it is SPIR-V. Unless `length` is null, it sets `*length` to the number of
// bytes before the zero.
const char *tinct_output_text(const TinctOutput *output, size_t *length);

// The code, or null unless it is SPIR-V. Unless `count` is null, it sets `*count` to the number of
// words.
const uint32_t *tinct_output_words(const TinctOutput *output, size_t *count);

// The entry point's name in the code, which a target may have had to change. Null for WGSL.
const char *tinct_output_entry_point(const TinctOutput *output);

// All else that the host must know, as JSON: each resource's slot, the workgroup size, the values
// to supply, and what is particular to the target.
char *tinct_output_json(const TinctOutput *output);

// Frees an output.
void tinct_output_free(TinctOutput *output);

// Checks WGSL, and fails where WebGPU's `createShaderModule` would. Of the options, it looks at
// `features`.
//
// # Safety
// `source` points to `length` bytes.
TinctProgram *tinct_program_from_wgsl(const char *source,
                                      size_t length,
                                      const TinctOptions *options,
                                      TinctDiagnostics **error);

// Reads a SPIR-V module, in either byte order. Of the options, it looks at `spirvInput`.
//
// # Safety
// `words` points to `count` words.
TinctProgram *tinct_program_from_spirv(const uint32_t *words,
                                       size_t count,
                                       const TinctOptions *options,
                                       TinctDiagnostics **error);

// Takes what a file holds, as the `tinct` command does: SPIR-V, or WGSL as editors save it, which
// may have a byte-order mark, and with one may be UTF-16.
//
// # Safety
// `bytes` points to `size` bytes.
TinctProgram *tinct_program_from_bytes(const void *bytes,
                                       size_t size,
                                       const TinctOptions *options,
                                       TinctDiagnostics **error);

// The warnings and notes that checking gave, or null if there are none.
TinctDiagnostics *tinct_program_warnings(const TinctProgram *program);

// The name of an entry point, counted from 0 in the order of the source, or null past the last.
// If there is one, it sets `*stage`, unless that is null.
const char *tinct_program_entry_point(const TinctProgram *program, size_t index, TinctStage *stage);

// Bindings, inputs and outputs, overrides and struct layouts: the JSON that `tinct reflect` prints.
char *tinct_program_reflect(const TinctProgram *program,
                            const TinctOptions *options,
                            TinctDiagnostics **error);

// Makes a new program by applying the options' `transforms`, `overrides` and `bindings`. Unless
// `report` is null, it sets `*report` to JSON that says what they did, or to null if it fails.
TinctProgram *tinct_program_transform(const TinctProgram *program,
                                      const TinctOptions *options,
                                      char **report,
                                      TinctDiagnostics **error);

// Frees a program.
void tinct_program_free(TinctProgram *program);

// The library's version, such as "0.1.0". Do not free it.
const char *tinct_version(void);

// Frees a `char *` that this library has returned. `free` will not do.
//
// # Safety
// The string has not been freed, and has the length that it came with.
void tinct_string_free(char *string);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TINCT_H */
