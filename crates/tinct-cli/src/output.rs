//! Writes results to a file, whole or not at all, or to standard output.

use anyhow::{Context, Result};
use std::io::{self, Write};

pub(crate) use tinct_files::write::whole as to_file;

pub(crate) fn to_stdout(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        // The reader has seen all that it wants, as `head` has.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}
