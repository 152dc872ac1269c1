//! What keeps a bad argument out, and a panic in.

use crate::diagnostics::{Fault, TinctDiagnostics};
use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::panic::{self, AssertUnwindSafe};
use std::{ptr, slice};

pub(crate) type Result<T> = std::result::Result<T, Fault>;

/// Does the work of a function that can fail, and reports how it went.
pub(crate) fn attempt<T>(
    error: Option<&mut MaybeUninit<*mut TinctDiagnostics>>,
    work: impl FnOnce() -> Result<T>,
) -> Option<T> {
    // No handle changes once it is made, so a panic cannot leave one half changed.
    let result = panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let message = payload.downcast_ref::<String>().map(String::as_str);
        let message = message.or_else(|| payload.downcast_ref::<&str>().copied());
        Err(Fault::Internal(format!("a fault in Tinct: {}", message.unwrap_or("a panic"))))
    });
    let (value, fault) = result.map_or_else(|fault| (None, Some(fault)), |it| (Some(it), None));
    let handle = |fault| Box::into_raw(Box::new(TinctDiagnostics(fault)));
    put(error, || fault.map_or(ptr::null_mut(), handle));
    value
}

/// Fills in an output parameter, if the caller wants it.
pub(crate) fn put<T>(place: Option<&mut MaybeUninit<T>>, value: impl FnOnce() -> T) {
    if let Some(place) = place {
        place.write(value());
    }
}

pub(crate) fn required<T>(argument: Option<T>, name: &str) -> Result<T> {
    argument.ok_or_else(|| Fault::Argument(format!("`{name}` is null")))
}

/// # Safety
/// `start` is null, or points to `count` items that outlast `'a`.
pub(crate) unsafe fn items<'a, T>(start: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    required((!start.is_null()).then_some(()), name)?;
    if !start.is_aligned() {
        return Err(Fault::Argument(format!("`{name}` is not aligned to {}", align_of::<T>())));
    }
    // Such as the -1 of a call to `ftell` that has failed.
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(Fault::Argument(format!("`{name}` cannot be {count} long")));
    }
    // SAFETY: the caller vouches for the memory, and the other conditions are checked above.
    Ok(unsafe { slice::from_raw_parts(start, count) })
}

/// # Safety
/// As for [`items`].
pub(crate) unsafe fn text<'a>(start: *const c_char, length: usize, name: &str) -> Result<&'a str> {
    // SAFETY: the caller's promise is passed on, and a `c_char` is a byte.
    utf8(unsafe { items(start.cast(), length, name) }?, name)
}

/// # Safety
/// `start` is null, or points to bytes that end with a zero and outlast `'a`.
pub(crate) unsafe fn c_string<'a>(start: *const c_char, name: &str) -> Result<Option<&'a str>> {
    // SAFETY: it is not null, and the caller vouches for the rest.
    let bytes = (!start.is_null()).then(|| unsafe { CStr::from_ptr(start) }.to_bytes());
    bytes.map(|bytes| utf8(bytes, name)).transpose()
}

fn utf8<'a>(bytes: &'a [u8], name: &str) -> Result<&'a str> {
    str::from_utf8(bytes).map_err(|error| {
        Fault::Argument(format!("`{name}` is not UTF-8, from byte {}", error.valid_up_to()))
    })
}

#[test]
fn a_panic_becomes_an_error() {
    let mut error = MaybeUninit::uninit();
    assert_eq!(attempt::<()>(Some(&mut error), || panic!("7 is odd")), None);
    // SAFETY: `attempt` has failed, so it has written a pointer from a `Box`.
    let error = unsafe { Box::from_raw(error.assume_init()) };
    assert!(matches!(error.0, Fault::Internal(it) if it == "a fault in Tinct: 7 is odd"));
}
