//! Where a path leads, whatever the working folder and the links on the way.

use std::path::{self, Path, PathBuf};
use std::{fs, iter};

/// No system follows a longer chain.
const MOST_LINKS: usize = 64;

/// With each link resolved, as far as the path exists.
pub fn resolve(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| in_real_folder(path))
}

/// The same, but for a link that the path itself names.
pub fn in_real_folder(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    match path.parent().zip(path.file_name()) {
        Some((folder, name)) => resolve(folder).join(name),
        None => fs::canonicalize(&path).unwrap_or(path),
    }
}

/// The path, and then the target of each link in turn. The last need not exist.
pub fn chain(path: &Path) -> impl Iterator<Item = PathBuf> {
    let target = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    iter::successors(Some(path.to_owned()), target).take(MOST_LINKS)
}

/// The file that a write to the path would make or change.
pub fn destination(path: &Path) -> PathBuf {
    chain(path).last().expect("it starts with the path itself")
}
