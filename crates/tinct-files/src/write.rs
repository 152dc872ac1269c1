//! Files that are written whole or not at all.

use crate::paths;
use anyhow::{Context, Result};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Writes a file in a folder that exists.
pub fn whole(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// Whether a file holds just these bytes.
pub fn holds(path: &Path, bytes: &[u8]) -> bool {
    let is_as_long = |file: fs::Metadata| file.is_file() && file.len() == bytes.len() as u64;
    fs::metadata(path).is_ok_and(is_as_long) && fs::read(path).is_ok_and(|old| old == bytes)
}

/// Leaves a file that is already right untouched, so that nothing made from it is made again.
pub fn if_changed(path: &Path, bytes: &[u8]) -> Result<()> {
    if holds(path, bytes) { Ok(()) } else { whole(path, bytes) }
}

/// Makes a folder, and any above it.
pub fn folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot make the folder {}", path.display()))
}

/// The text, with the encoding and the byte-order mark of a file that holds `original`. Both must
/// have the same comments.
pub fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark_length) = Encoding::for_bom(original).unwrap_or((UTF_8, 0));
    let mut bytes = original[..mark_length].to_vec();
    // `encoding_rs` reads UTF-16, but does not write it.
    match encoding {
        it if it == UTF_16LE => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
        it if it == UTF_16BE => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
        _ => {
            let mut replaced = replaced_in(original);
            for piece in text.split(char::REPLACEMENT_CHARACTER) {
                bytes.extend_from_slice(piece.as_bytes());
                bytes.extend_from_slice(replaced.next().unwrap_or_default());
            }
        }
    }
    bytes
}

/// The bytes that are read as each U+FFFD, such as the letters of a comment in Latin-1.
fn replaced_in(utf8: &[u8]) -> impl Iterator<Item = &[u8]> {
    utf8.utf8_chunks().flat_map(|chunk| {
        let genuine = chunk.valid().matches(char::REPLACEMENT_CHARACTER).map(str::as_bytes);
        genuine.chain(Some(chunk.invalid()).filter(|bytes| !bytes.is_empty()))
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A rename would put a plain file in the place of a device, a pipe or a link.
    let permissions = match fs::metadata(path) {
        Ok(existing) if !existing.is_file() => return fs::write(path, bytes),
        Ok(_) if paths::chain(path).any(|link| is_open_stream(&link)) => {
            return File::options().append(true).open(path)?.write_all(bytes);
        }
        Ok(existing) => Some(existing.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let path = std::path::absolute(paths::destination(path))?;
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    draft.write_all(bytes)?;
    draft.persist(&path)?;
    Ok(())
}

/// Such as `/dev/stdout` leads to. Whoever opened the file has chosen how much of it to keep.
fn is_open_stream(path: &Path) -> bool {
    let folder = path.parent().unwrap_or(path);
    folder == "/dev/fd" || (folder.starts_with("/proc") && folder.ends_with("fd"))
}
