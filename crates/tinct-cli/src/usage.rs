//! Mistakes on the command line whose cause clap cannot name, as any word may be the input.

use crate::arguments::command;
use clap::error::{ContextKind, Error, ErrorKind};
use std::ffi::OsString;
use std::path::PathBuf;
use tinct_syntax::suggest::nearest;

pub(crate) fn explain(error: Error, words: &[OsString]) -> Error {
    match cause(&error, words) {
        Some(cause) => command().error(ErrorKind::ArgumentConflict, cause),
        None => error,
    }
}

fn cause(error: &Error, words: &[OsString]) -> Option<String> {
    let mut command = command().ignore_errors(true);
    let input = command.try_get_matches_from_mut(words).ok()?.remove_one::<PathBuf>("input")?;
    // The word that was taken for the input may have been meant as a command.
    let word = if input.exists() { "".into() } else { input.to_string_lossy() };
    let surplus = error.get(ContextKind::InvalidSubcommand).map(ToString::to_string);
    let names = || command.get_subcommands().map(clap::Command::get_name);

    if let Some(name) = names().find(|&name| word == name || surplus.as_deref() == Some(name)) {
        Some(format!("options and paths go after the command: `tinct {name} ...`"))
    } else if let Some(name) = nearest(&word, names()) {
        Some(format!("there is no command or file `{word}`: did you mean `{name}`?"))
    } else {
        let (first, second) = (input.display(), surplus?);
        Some(format!("`{first}` and `{second}` are two inputs: give one, or use `tinct build`"))
    }
}
