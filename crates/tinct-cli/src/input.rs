//! Files and standard input, as text.

use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Enough to show that a source is past the library's limit, even in UTF-16.
const MOST_BYTES: u64 = 2 * (tinct::limits::SOURCE_SIZE as u64 + 2);

/// Whether the path stands for standard input or output.
pub(crate) fn is_standard_stream(path: &Path) -> bool {
    path == "-"
}

/// What to call an input in messages.
pub(crate) fn name(path: &Path) -> String {
    if is_standard_stream(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}

/// UTF-8, unless a byte-order mark says UTF-16. Other bytes become U+FFFD, which WGSL allows in a
/// comment and nowhere else.
pub(crate) fn read(path: &Path) -> Result<String> {
    Ok(encoding_rs::UTF_8.decode(&read_bytes(path, MOST_BYTES)?).0.into_owned())
}

pub(crate) fn read_bytes(path: &Path, most: u64) -> Result<Vec<u8>> {
    read_start(path, most).with_context(|| format!("cannot read {}", name(path)))
}

fn read_start(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let reader: Box<dyn Read> =
        if is_standard_stream(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    reader.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
