//! Strings that the caller owns.

use serde::Serialize;
use std::ffi::{CString, c_char};
use std::ptr;

/// The library's version, such as "0.1.0". Do not free it.
#[unsafe(no_mangle)]
pub extern "C" fn tinct_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Frees a `char *` that this library has returned. `free` will not do.
///
/// # Safety
/// The string has not been freed, and has the length that it came with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinct_string_free(string: *mut c_char) {
    if !string.is_null() {
        // SAFETY: every string that is handed out comes from `into_raw`, in `hand_over`.
        drop(unsafe { CString::from_raw(string) });
    }
}

pub(crate) fn terminated(text: impl Into<Vec<u8>>) -> CString {
    CString::new(text).expect("no name, code, JSON or rendered diagnostic holds a zero")
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it is plain data")
}

pub(crate) fn hand_over(string: Option<CString>) -> *mut c_char {
    string.map_or(ptr::null_mut(), CString::into_raw)
}
