//! From the files and folders that a user names to the shaders in them.

use anyhow::{Error, anyhow};
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

#[derive(Clone, PartialEq)]
pub struct Source {
    pub path: PathBuf,
    /// Its path below the folder that was named, with no extension. Outputs are named after it.
    pub name: PathBuf,
}

#[derive(Default)]
pub struct Found {
    /// In the order that they were named, and within a folder, in order of path.
    pub sources: Vec<Source>,
    /// Each folder that was searched.
    pub folders: Vec<PathBuf>,
    /// Each with the path that was named.
    pub errors: Vec<(PathBuf, Error)>,
}

pub fn is_wgsl(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wgsl"))
}

/// A file is taken whatever its name. A folder gives its `.wgsl` files, but for any in `outputs`,
/// if that is a folder inside it.
pub fn shaders(paths: &[PathBuf], outputs: Option<&Path>) -> Found {
    let outputs = outputs.and_then(|folder| fs::canonicalize(folder).ok());
    let mut found = Found::default();
    for path in paths {
        if path.is_dir() {
            found.search(path, outputs.as_deref());
        } else {
            let name = path.file_stem().unwrap_or_default().into();
            found.sources.push(Source { path: path.clone(), name });
        }
    }
    found
}

impl Found {
    fn search(&mut self, root: &Path, outputs: Option<&Path>) {
        let outputs = outputs.zip(fs::canonicalize(root).ok());
        let outputs = outputs.and_then(|(it, real)| Some(root.join(it.strip_prefix(real).ok()?)));
        let is_input =
            |entry: &DirEntry| entry.depth() == 0 || Some(entry.path()) != outputs.as_deref();
        let before = self.sources.len() + self.errors.len();
        for entry in WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_input) {
            match entry {
                Ok(entry) if entry.depth() == 0 || entry.file_type().is_dir() => {
                    self.folders.push(entry.into_path());
                }
                Ok(entry) if is_shader(&entry) => {
                    let below = entry.path().strip_prefix(root).expect("the walk starts there");
                    let name = below.with_extension("");
                    self.sources.push(Source { path: entry.into_path(), name });
                }
                Ok(_) => {}
                Err(error) => self.errors.push((root.to_owned(), anyhow!("{error}"))),
            }
        }
        if self.sources.len() + self.errors.len() == before {
            let error = anyhow!("there is no .wgsl file in {}", root.display());
            self.errors.push((root.to_owned(), error));
        }
    }
}

/// macOS leaves a file of attributes, `._NAME`, beside each that it zips or copies to another system.
fn is_shader(entry: &DirEntry) -> bool {
    is_wgsl(entry.path())
        && !entry.file_name().as_encoded_bytes().starts_with(b"._")
        && (entry.file_type().is_file() || entry.path().is_file())
}
