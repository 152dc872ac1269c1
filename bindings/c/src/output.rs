//! Compiling, and its result.

use crate::boundary::{attempt, c_string, put, required};
use crate::diagnostics::{Fault, TinctDiagnostics};
use crate::options::{TinctOptions, or_default};
use crate::program::TinctProgram;
use crate::string::{hand_over, json, terminated};
use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::ptr;
use tinct::{Compiled, Target};

/// Code, and what the host must know to run it.
pub struct TinctOutput {
    compiled: Compiled,
    text: Option<CString>,
    entry_point: Option<CString>,
}

/// Compiles an entry point, and fails where creating a pipeline would in WebGPU.
///
/// `target` is "spirv", "hlsl", "hlsl-fxc", "msl", "glsl" or "wgsl". A null `entry_point` means the
/// only one, or for WGSL the whole module.
///
/// # Safety
/// `target` and `entry_point` each end with a zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinct_program_compile(
    program: Option<&TinctProgram>,
    target: *const c_char,
    entry_point: *const c_char,
    options: Option<&TinctOptions>,
    error: Option<&mut MaybeUninit<*mut TinctDiagnostics>>,
) -> Option<Box<TinctOutput>> {
    attempt(error, || {
        // SAFETY: the caller's promises are passed on.
        let (target, entry_point) =
            unsafe { (c_string(target, "target")?, c_string(entry_point, "entry_point")?) };
        let target = required(target, "target")?.parse::<Target>();
        let target = target.map_err(|error| Fault::Argument(error.to_string()))?;
        let program = &required(program, "program")?.program;
        let compiled = program.compile(target, entry_point, or_default(options))?;
        Ok(Box::new(TinctOutput {
            text: compiled.text().map(terminated),
            entry_point: compiled.interface().map(|it| terminated(it.entry_point.as_str())),
            compiled,
        }))
    })
}

/// The code, or null if it is SPIR-V. Unless `length` is null, it sets `*length` to the number of
/// bytes before the zero.
#[unsafe(no_mangle)]
pub extern "C" fn tinct_output_text(
    output: Option<&TinctOutput>,
    length: Option<&mut MaybeUninit<usize>>,
) -> *const c_char {
    let text = output.and_then(|output| output.text.as_deref());
    put(length, || text.map_or(0, CStr::count_bytes));
    text.map_or(ptr::null(), CStr::as_ptr)
}

/// The code, or null unless it is SPIR-V. Unless `count` is null, it sets `*count` to the number of
/// words.
#[unsafe(no_mangle)]
pub extern "C" fn tinct_output_words(
    output: Option<&TinctOutput>,
    count: Option<&mut MaybeUninit<usize>>,
) -> *const u32 {
    let words = output.and_then(|output| output.compiled.words());
    put(count, || words.map_or(0, <[u32]>::len));
    words.map_or(ptr::null(), <[u32]>::as_ptr)
}

/// The entry point's name in the code, which a target may have had to change. Null for WGSL.
#[unsafe(no_mangle)]
pub extern "C" fn tinct_output_entry_point(output: Option<&TinctOutput>) -> *const c_char {
    output.and_then(|output| output.entry_point.as_deref()).map_or(ptr::null(), CStr::as_ptr)
}

/// All else that the host must know, as JSON: each resource's slot, the workgroup size, the values
/// to supply, and what is particular to the target.
#[unsafe(no_mangle)]
pub extern "C" fn tinct_output_json(output: Option<&TinctOutput>) -> *mut c_char {
    hand_over(attempt(None, || {
        Ok(terminated(json(&required(output, "output")?.compiled.metadata())))
    }))
}

/// Frees an output.
#[unsafe(no_mangle)]
pub extern "C" fn tinct_output_free(output: Option<Box<TinctOutput>>) {
    drop(output);
}
