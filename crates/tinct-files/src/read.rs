//! Files as editors save them.

use anyhow::{Context, Result, anyhow};
use serde::de::DeserializeOwned;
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
pub fn config(text: &str, file: impl Display) -> Result<tinct::Config> {
    json(text).with_context(|| format!("{file} is not a valid JSON config file"))
}

/// An error of syntax quotes what is at fault, as the parser says only what it expected.
pub fn json<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let rest = line.get(error.column().saturating_sub(1)..).filter(|_| error.is_syntax());
        match rest.and_then(|rest| rest.split_whitespace().next()) {
            Some(word) if word.starts_with(['/', '#']) => anyhow!("{error}: JSON has no comments"),
            Some(word) => anyhow!("{error}, at `{word:.20}`"),
            None => error.into(),
        }
    })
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
