//! The formatter.

use crate::boundary::{attempt, text};
use crate::diagnostics::TinctDiagnostics;
use crate::string::{hand_over, terminated};
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// Lays WGSL out as `tinct fmt` does. It fails on a syntax error, and on no other. A `line_width`
/// of 0 means the default.
///
/// # Safety
/// `source` points to `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinct_format(
    source: *const c_char,
    length: usize,
    line_width: u16,
    error: Option<&mut MaybeUninit<*mut TinctDiagnostics>>,
) -> *mut c_char {
    hand_over(attempt(error, || {
        // SAFETY: the caller's promise is passed on.
        let source = unsafe { text(source, length, "source") }?;
        let mut options = tinct::format::Options::default();
        if line_width != 0 {
            options.line_width = line_width;
        }
        Ok(terminated(tinct::format_wgsl(source, &options)?))
    }))
}
