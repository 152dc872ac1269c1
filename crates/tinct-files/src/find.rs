//! From the files and folders that a user names to the shaders in them.

use crate::ledger;
use anyhow::{Error, anyhow};
use std::collections::HashMap;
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
    /// Each with the path that is at fault.
    pub errors: Vec<(PathBuf, Error)>,
}

pub fn is_wgsl(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wgsl"))
}

/// A file is taken whatever its name. A folder gives its `.wgsl` files, but for those in the folders
/// below it that `tinct build` wrote, or that are in `outputs`.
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
        let is_outputs = |entry: &DirEntry| {
            let is_same = |outputs| fs::canonicalize(entry.path()).is_ok_and(|it| it == outputs);
            entry.file_type().is_dir() && outputs.is_some_and(is_same)
        };
        let is_searched = |entry: &DirEntry| !is_passed_over(entry.path()) && !is_outputs(entry);
        let walk = WalkDir::new(root).min_depth(1).follow_links(true).sort_by_file_name();
        let before = self.sources.len() + self.errors.len();
        let mut built = HashMap::new();
        self.folders.push(root.to_owned());
        for entry in walk.into_iter().filter_entry(is_searched) {
            match entry {
                Ok(folder) if folder.file_type().is_dir() => {
                    let ledger = ledger::read(folder.path()).into_iter();
                    built.extend(ledger.map(|(file, origin)| (folder.path().join(file), origin)));
                    self.folders.push(folder.into_path());
                }
                Ok(file) if file.file_type().is_file() && is_wgsl(file.path()) => {
                    let path = file.into_path();
                    if !built.get(&path).is_some_and(|origin| origin.describes(&path)) {
                        let below = path.strip_prefix(root).expect("the walk starts there");
                        self.sources.push(Source { name: below.with_extension(""), path });
                    }
                }
                Ok(_) => {}
                // The filter does not see a broken link, which is how Emacs locks a file.
                Err(error) if error.depth() > 0 && error.path().is_some_and(is_passed_over) => {}
                Err(error) => {
                    let path = error.path().unwrap_or(root).to_owned();
                    let cause = error.io_error().map_or(error.to_string(), ToString::to_string);
                    let error = anyhow!("cannot read {}: {cause}", path.display());
                    self.errors.push((path, error));
                }
            }
        }
        if self.sources.len() + self.errors.len() == before {
            let error = anyhow!("there is no .wgsl file in {}", root.display());
            self.errors.push((root.to_owned(), error));
        }
    }
}

/// What is hidden, or is a package manager's, is not the user's own.
fn is_passed_over(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(b".") || name == "node_modules"
}
