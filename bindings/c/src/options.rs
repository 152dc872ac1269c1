//! Options, parsed once.

use crate::boundary::{attempt, text};
use crate::diagnostics::{Fault, TinctDiagnostics};
use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::sync::LazyLock;
use tinct::Config;

/// Every option, for any number of calls. Wherever one is taken, null means the defaults, which
/// give output that is safe to run whoever wrote the shader.
pub struct TinctOptions(Config);

/// Parses options: the JSON that the `tinct` command takes as `--config`.
///
/// # Safety
/// `json` points to `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinct_options_from_json(
    json: *const c_char,
    length: usize,
    error: Option<&mut MaybeUninit<*mut TinctDiagnostics>>,
) -> Option<Box<TinctOptions>> {
    attempt(error, || {
        // SAFETY: the caller's promise is passed on.
        let json = unsafe { text(json, length, "json") }?;
        let config = serde_json::from_str(json.trim_start_matches('\u{feff}'))
            .map_err(|error| Fault::Argument(format!("the options are not valid: {error}")))?;
        Ok(Box::new(TinctOptions(config)))
    })
}

/// Frees options.
#[unsafe(no_mangle)]
pub extern "C" fn tinct_options_free(options: Option<Box<TinctOptions>>) {
    drop(options);
}

pub(crate) fn or_default(options: Option<&TinctOptions>) -> &Config {
    static DEFAULT: LazyLock<Config> = LazyLock::new(Config::default);
    options.map_or_else(|| &*DEFAULT, |options| &options.0)
}
