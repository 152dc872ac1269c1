//! Errors and warnings.

use crate::boundary::{attempt, required};
use crate::string::{hand_over, json, terminated};
use std::borrow::Cow;
use std::ffi::{CStr, c_char};
use tinct::Diagnostics;
use tinct::record::{Record, Unit};

/// Why a call has failed, or the warnings about a shader.
pub struct TinctDiagnostics(pub(crate) Fault);

pub(crate) enum Fault {
    Shader(Diagnostics),
    Argument(String),
    Internal(String),
}

impl From<Diagnostics> for Fault {
    fn from(diagnostics: Diagnostics) -> Fault {
        Fault::Shader(diagnostics)
    }
}

/// Whose fault it is.
#[repr(C)]
pub enum TinctCause {
    /// The shader's, or that of its pipeline's settings, such as a missing override value.
    Shader,
    /// The caller's: a null pointer, text that is not UTF-8, an unknown target, or bad options.
    Argument,
    /// Tinct's. Please report it. Every handle is still good.
    Internal,
}

/// Whose fault it is. For null, the caller's.
#[unsafe(no_mangle)]
pub extern "C" fn tinct_diagnostics_cause(diagnostics: Option<&TinctDiagnostics>) -> TinctCause {
    match diagnostics.map(|it| &it.0) {
        Some(Fault::Shader(_)) => TinctCause::Shader,
        Some(Fault::Argument(_)) | None => TinctCause::Argument,
        Some(Fault::Internal(_)) => TinctCause::Internal,
    }
}

/// Text for a person, with excerpts of the source, that is safe to print on a terminal. It calls
/// the source `file`, which may be null.
///
/// # Safety
/// `file` ends with a zero.
// JavaScript makes a shorter message of its own, which spares the download.
#[cfg(not(target_family = "wasm"))]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinct_diagnostics_text(
    diagnostics: Option<&TinctDiagnostics>,
    file: *const c_char,
) -> *mut c_char {
    hand_over(attempt(None, || {
        // SAFETY: the caller's promise is passed on.
        let file = &*unsafe { file_name(file) };
        Ok(terminated(match &required(diagnostics, "diagnostics")?.0 {
            Fault::Shader(diagnostics) => diagnostics.render(file, tinct::Style::Plain),
            Fault::Argument(message) | Fault::Internal(message) => {
                format!("error: {}\n", tinct::printable(message))
            }
        }))
    }))
}

/// The array that `--diagnostics-format json` prints. With `utf16`, columns count UTF-16 code
/// units, and each place also has an `offset` in them, as WebGPU's `GPUCompilationMessage` does.
///
/// # Safety
/// `file` ends with a zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinct_diagnostics_json(
    diagnostics: Option<&TinctDiagnostics>,
    file: *const c_char,
    utf16: bool,
) -> *mut c_char {
    hand_over(attempt(None, || {
        // SAFETY: the caller's promise is passed on.
        let file = &*unsafe { file_name(file) };
        let unit = if utf16 { Unit::Utf16 } else { Unit::Character };
        Ok(terminated(json(&match &required(diagnostics, "diagnostics")?.0 {
            Fault::Shader(diagnostics) => diagnostics.records(file, unit).collect(),
            Fault::Argument(message) | Fault::Internal(message) => {
                vec![Record::failure(file, message.clone())]
            }
        })))
    }))
}

/// Frees diagnostics.
#[unsafe(no_mangle)]
pub extern "C" fn tinct_diagnostics_free(diagnostics: Option<Box<TinctDiagnostics>>) {
    drop(diagnostics);
}

/// A path need not be UTF-8, and that is no reason to hold back an error.
///
/// # Safety
/// `file` is null, or ends with a zero and outlasts `'a`.
unsafe fn file_name<'a>(file: *const c_char) -> Cow<'a, str> {
    if file.is_null() {
        return "shader".into();
    }
    // SAFETY: it is not null, and the caller vouches for the rest.
    unsafe { CStr::from_ptr(file) }.to_string_lossy()
}
