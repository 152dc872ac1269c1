//! Paths that do not depend on the working folder.

use std::fs;
use std::path::{self, Path, PathBuf};

/// With each link resolved, as far as the path exists.
pub(super) fn resolve(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| in_real_folder(path))
}

/// The same, but for a link that the path itself names.
pub(super) fn in_real_folder(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    match path.parent().zip(path.file_name()) {
        Some((folder, name)) => resolve(folder).join(name),
        None => fs::canonicalize(&path).unwrap_or(path),
    }
}
