//! Files that an output may not take the place of.

use crate::input::is_standard_stream;
use anyhow::{Result, ensure};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use tinct_files::paths::{destination, resolve};

pub(crate) struct Reserved {
    files: HashSet<PathBuf>,
    /// What each of them is to the command.
    role: &'static str,
}

impl Reserved {
    pub(crate) fn inputs(paths: impl IntoIterator<Item: AsRef<Path>>) -> Reserved {
        let files = paths.into_iter().filter(|path| !is_standard_stream(path.as_ref()));
        Reserved::new(files, "an input")
    }

    pub(crate) fn outputs(paths: impl IntoIterator<Item: AsRef<Path>>) -> Reserved {
        Reserved::new(paths, "another output")
    }

    fn new(paths: impl IntoIterator<Item: AsRef<Path>>, role: &'static str) -> Reserved {
        let files = paths.into_iter().filter_map(|path| identify(path.as_ref())).collect();
        Reserved { files, role }
    }

    pub(crate) fn contains(&self, path: &Path) -> bool {
        identify(path).is_some_and(|file| self.files.contains(&file))
    }

    /// Refuses an output that is one of them.
    pub(crate) fn spare(&self, output: &Path) -> Result<()> {
        ensure!(!self.contains(output), "cannot write {}: it is {}", output.display(), self.role);
        Ok(())
    }
}

/// The same for each path to one file. A device or a pipe has nothing to lose.
fn identify(path: &Path) -> Option<PathBuf> {
    let is_special = path.metadata().is_ok_and(|it| !it.is_file());
    (!is_special).then(|| resolve(&destination(path)))
}
