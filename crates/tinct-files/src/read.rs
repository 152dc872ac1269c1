//! Files as editors save them.

use anyhow::{Context, Result};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Enough to show that a source is past the library's limit, even in UTF-16.
pub const MOST_BYTES: u64 = 2 * (tinct::limits::SOURCE_SIZE as u64 + 2);

/// UTF-8, unless a byte-order mark says UTF-16. Other bytes become U+FFFD, which WGSL allows in a
/// comment and nowhere else.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

pub fn text(path: &Path) -> Result<String> {
    Ok(decode(&bytes(path, MOST_BYTES)?))
}

/// What a `--config` file says.
pub fn config(json: &str, file: impl Display) -> Result<tinct::Config> {
    serde_json::from_str(json).with_context(|| format!("{file} is not a valid JSON config file"))
}

/// The first `most` bytes of a file, which may have no end.
pub fn bytes(path: &Path, most: u64) -> Result<Vec<u8>> {
    let read = || -> io::Result<_> {
        let file = File::open(path)?;
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
        file.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}
