//! A rule that both Make and Ninja read.
//!
//! Its target is a stamp, and not an output: an output that comes out the same keeps its old time,
//! and a build that fails still writes the others.

use super::folder::Folder;
use super::manifest;
use crate::report::{Report, Status};
use crate::reserved::Reserved;
use anyhow::{Context, Result};
use std::collections::BTreeSet;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::{fs, io};
use tinct::printable;
use tinct_files::ledger;

const STAMP: &str = "tinct.stamp";
/// There is no such file, so what depends on it is always out of date.
const ALWAYS: &str = "tinct-build-always";

/// So that a build that fails, or is stopped, is run again.
pub(super) fn remove_stamp(folder: &Path, inputs: &Reserved) -> Result<()> {
    let path = folder.join(STAMP);
    inputs.spare(&path)?;
    match fs::remove_file(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result.with_context(|| format!("cannot delete {}", path.display())),
    }
}

pub(super) fn write<'a>(
    folder: &Folder,
    depfile: &Path,
    files: impl Iterator<Item = &'a PathBuf>,
    folders: &[PathBuf],
    report: &mut Report,
) -> Result<()> {
    let built = ledger::read(folder.path);
    let outputs = built.keys().map(String::as_str).chain([ledger::FILE, manifest::FILE, STAMP]);
    Reserved::outputs(outputs.map(|file| folder.path.join(file))).spare(depfile)?;

    let stamp = folder.path.join(STAMP);
    let target = escape(&stamp).with_context(|| unspellable(&stamp))?;
    // A folder's time tells of new files. The dot keeps it apart from a phony target of its name.
    let inputs = files.cloned().chain(folders.iter().map(|folder| folder.join(".")));
    let inputs = BTreeSet::from_iter(inputs.map(|input| {
        escape(&input).unwrap_or_else(|| {
            let warning = format!("warning: {}, so it will always be rebuilt", unspellable(&input));
            report.remark(&printable(&warning));
            ALWAYS.to_owned()
        })
    }));
    let mut text = format!("{target}:");
    inputs.iter().for_each(|input| text.extend([" \\\n  ", input]));
    text.push('\n');
    // With a rule of its own, a deleted input does not stop Make.
    inputs.iter().for_each(|input| text.extend([input, ":\n"]));

    folder.put(depfile, text.as_bytes())?;
    if report.status == Status::Done {
        // It is made in place, as a rename would leave a folder of inputs newer than it.
        fs::write(&stamp, "").with_context(|| format!("cannot write {}", stamp.display()))?;
    }
    Ok(())
}

fn unspellable(path: &Path) -> String {
    format!("a depfile cannot name {}", path.display())
}

/// `None` if either program would take some of it for syntax, however it were written. To Make,
/// `a;b` has a command in it, and `a(b)` is in an archive.
fn escape(path: &Path) -> Option<String> {
    let text =
        path.to_str().filter(|text| !text.starts_with('~') && !text.ends_with([')', ':']))?;
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            MAIN_SEPARATOR => escaped.push('/'),
            ' ' | '#' | ':' => escaped.extend(['\\', c]),
            '$' => escaped.push_str("$$"),
            _ if !c.is_ascii() || c.is_ascii_alphanumeric() || "/._-+,@~!(){}".contains(c) => {
                escaped.push(c);
            }
            _ => return None,
        }
    }
    Some(escaped)
}
