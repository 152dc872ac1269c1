//! Checking a shader, and what can be asked of one that has been checked.

use crate::boundary::{attempt, put, required, text};
use crate::diagnostics::{Fault, TinctDiagnostics};
use crate::options::{TinctOptions, or_default};
use crate::string::{hand_over, json, terminated};
use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;
use std::ptr;
use std::sync::OnceLock;
use tinct::{Program, RemapBindings, Stage, SubstituteOverrides};

/// A shader module that has been checked. Compile it as often as you like.
pub struct TinctProgram {
    pub(crate) program: Program,
    entry_points: OnceLock<Vec<(CString, Stage)>>,
}

impl TinctProgram {
    fn new(program: Program) -> Box<TinctProgram> {
        Box::new(TinctProgram { program, entry_points: OnceLock::new() })
    }

    fn entry_points(&self) -> &[(CString, Stage)] {
        self.entry_points.get_or_init(|| {
            self.program.entry_points().map(|it| (terminated(it.name()), it.stage())).collect()
        })
    }
}

/// Where in a pipeline an entry point runs. The values are those of WebGPU's `GPUShaderStage`.
#[repr(C)]
pub enum TinctStage {
    /// `@vertex`
    Vertex = 1,
    /// `@fragment`
    Fragment = 2,
    /// `@compute`
    Compute = 4,
}

/// Checks WGSL, and fails where WebGPU's `createShaderModule` would. Of the options, it looks at
/// `features`.
///
/// # Safety
/// `source` points to `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinct_program_from_wgsl(
    source: *const c_char,
    length: usize,
    options: Option<&TinctOptions>,
    error: Option<&mut MaybeUninit<*mut TinctDiagnostics>>,
) -> Option<Box<TinctProgram>> {
    attempt(error, || {
        // SAFETY: the caller's promise is passed on.
        let source = unsafe { text(source, length, "source") }?;
        let features = or_default(options).target.features;
        Ok(TinctProgram::new(Program::from_wgsl_with(source, features)?))
    })
}

/// Reads a SPIR-V module, in either byte order. Of the options, it looks at `spirvInput`.
///
/// # Safety
/// `words` points to `count` words.
#[cfg(feature = "gpu-languages")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinct_program_from_spirv(
    words: *const u32,
    count: usize,
    options: Option<&TinctOptions>,
    error: Option<&mut MaybeUninit<*mut TinctDiagnostics>>,
) -> Option<Box<TinctProgram>> {
    attempt(error, || {
        // SAFETY: the caller's promise is passed on.
        let words = unsafe { crate::boundary::items(words, count, "words") }?;
        let settings = &or_default(options).target.spirv_input;
        Ok(TinctProgram::new(Program::from_spirv_with(words, settings)?))
    })
}

/// Takes what a file holds, as the `tinct` command does: SPIR-V, or WGSL as editors save it, which
/// may have a byte-order mark, and with one may be UTF-16.
///
/// # Safety
/// `bytes` points to `size` bytes.
#[cfg(not(target_family = "wasm"))]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinct_program_from_bytes(
    bytes: *const std::ffi::c_void,
    size: usize,
    options: Option<&TinctOptions>,
    error: Option<&mut MaybeUninit<*mut TinctDiagnostics>>,
) -> Option<Box<TinctProgram>> {
    attempt(error, || {
        // SAFETY: the caller's promise is passed on.
        let bytes = unsafe { crate::boundary::items(bytes.cast(), size, "bytes") }?;
        let shader = tinct_files::shader::Shader::new("".as_ref(), bytes);
        Ok(TinctProgram::new(shader.check(&or_default(options).target)?))
    })
}

/// The warnings and notes that checking gave, or null if there are none.
#[unsafe(no_mangle)]
pub extern "C" fn tinct_program_warnings(
    program: Option<&TinctProgram>,
) -> Option<Box<TinctDiagnostics>> {
    let warnings = Some(program?.program.warnings()).filter(|it| !it.is_empty())?;
    Some(Box::new(TinctDiagnostics(Fault::Shader(warnings.clone()))))
}

/// The name of an entry point, counted from 0 in the order of the source, or null past the last.
/// If there is one, it sets `*stage`, unless that is null.
#[unsafe(no_mangle)]
pub extern "C" fn tinct_program_entry_point(
    program: Option<&TinctProgram>,
    index: usize,
    stage: Option<&mut MaybeUninit<TinctStage>>,
) -> *const c_char {
    let found = attempt(None, || Ok(required(program, "program")?.entry_points().get(index)));
    let Some((name, its_stage)) = found.flatten() else { return ptr::null() };
    put(stage, || match its_stage {
        Stage::Vertex => TinctStage::Vertex,
        Stage::Fragment => TinctStage::Fragment,
        Stage::Compute => TinctStage::Compute,
    });
    name.as_ptr()
}

/// Bindings, inputs and outputs, overrides and struct layouts: the JSON that `tinct reflect` prints.
#[unsafe(no_mangle)]
pub extern "C" fn tinct_program_reflect(
    program: Option<&TinctProgram>,
    options: Option<&TinctOptions>,
    error: Option<&mut MaybeUninit<*mut TinctDiagnostics>>,
) -> *mut c_char {
    hand_over(attempt(error, || {
        let reflection = required(program, "program")?.program.reflect_for(or_default(options))?;
        Ok(terminated(json(&reflection)))
    }))
}

/// Makes a new program by applying the options' `transforms`, `overrides` and `bindings`. Unless
/// `report` is null, it sets `*report` to JSON that says what they did, or to null if it fails.
#[unsafe(no_mangle)]
pub extern "C" fn tinct_program_transform(
    program: Option<&TinctProgram>,
    options: Option<&TinctOptions>,
    report: Option<&mut MaybeUninit<*mut c_char>>,
    error: Option<&mut MaybeUninit<*mut TinctDiagnostics>>,
) -> Option<Box<TinctProgram>> {
    let done = attempt(error, || {
        let config = or_default(options).settled().into_owned();
        let transformed = (config.transforms)
            .then(SubstituteOverrides { values: config.overrides, keep_others: true })
            .then(RemapBindings { bindings: config.bindings })
            .run(&required(program, "program")?.program)?;
        let text = report.is_some().then(|| terminated(json(&transformed)));
        Ok((TinctProgram::new(transformed.program), text))
    });
    let (program, text) = done.unzip();
    put(report, || hand_over(text.flatten()));
    program
}

/// Frees a program.
#[unsafe(no_mangle)]
pub extern "C" fn tinct_program_free(program: Option<Box<TinctProgram>>) {
    drop(program);
}
