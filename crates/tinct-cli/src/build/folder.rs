//! The output folder. It keeps a ledger of the files that Tinct wrote there, and deletes no other.

use super::names::fold;
use crate::reserved::Reserved;
use anyhow::{Context, Result, ensure};
use same_file::is_same_file;
use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Component, Path, PathBuf};
use tinct::Target;
use tinct_files::ledger::{self, Ledger, Origin};
use tinct_files::paths::{in_real_folder, resolve};
use tinct_files::write;

pub(super) struct Folder<'a> {
    pub path: &'a Path,
    /// The same, with links resolved.
    real_path: PathBuf,
    inputs: Reserved,
    earlier: Ledger,
}

impl<'a> Folder<'a> {
    pub(super) fn open(path: &'a Path, inputs: Reserved) -> Result<Self> {
        write::folder(path)?;
        Ok(Folder { path, real_path: resolve(path), inputs, earlier: ledger::read(path) })
    }

    /// A source's path as the ledger has it.
    pub(super) fn path_to(&self, source: &Path) -> PathBuf {
        let source = in_real_folder(source);
        pathdiff::diff_paths(&source, &self.real_path).unwrap_or(source)
    }

    pub(super) fn has_lost_source(&self, origin: &Origin) -> bool {
        self.real_path.join(&origin.source).try_exists().is_ok_and(|exists| !exists)
    }

    /// Says whether the file had to be written.
    pub(super) fn put_output(&self, file: &str, target: Target, bytes: &[u8]) -> Result<bool> {
        let path = self.path.join(file);
        // Such a file has the name of a source, and may well be one.
        if target == Target::Wgsl && path.exists() {
            self.inputs.spare(&path)?;
            // A build that was stopped leaves outputs that are right, but are not in the ledger.
            let is_ours = write::holds(&path, bytes)
                || self.earlier.get(file).is_some_and(|origin| origin.describes(&path));
            ensure!(is_ours, not_ours(&path));
        }
        self.put(&path, bytes)
    }

    /// The same, for a file anywhere.
    pub(super) fn put(&self, path: &Path, bytes: &[u8]) -> Result<bool> {
        if write::holds(path, bytes) {
            return Ok(false);
        }
        self.inputs.spare(path)?;
        path.parent().map(write::folder).transpose()?;
        write::whole(path, bytes).map(|()| true)
    }

    /// Records the `current` outputs, deletes earlier ones that are stale, and counts those.
    pub(super) fn settle(
        &self,
        current: &Ledger,
        is_stale: impl Fn(&Origin) -> bool,
    ) -> Result<usize> {
        // Where case makes no difference, an earlier name may now be that of a current output.
        let by_fold = HashMap::<_, _>::from_iter(current.keys().map(|file| (fold(file), file)));
        let is_current = |file: &str| {
            let is_same = |other| is_same_file(self.path.join(file), self.path.join(other));
            by_fold.get(&fold(file)).is_some_and(|other| is_same(other).unwrap_or(true))
        };
        let (mut kept, mut removed) = (BTreeMap::from_iter(current), 0);
        for (file, origin) in self.earlier.iter().filter(|(file, _)| !current.contains_key(*file)) {
            if !is_stale(origin) {
                kept.insert(file, origin);
            } else if let Some(path) = self.as_written(file, origin).filter(|_| !is_current(file)) {
                fs::remove_file(&path)
                    .with_context(|| format!("cannot delete {}", path.display()))?;
                removed += 1;
            }
        }
        self.put(&self.path.join(ledger::FILE), &serde_json::to_vec(&kept)?)?;
        Ok(removed)
    }

    /// The file's path, if it is in the folder, and no one has changed it or made it an input.
    fn as_written(&self, file: &str, origin: &Origin) -> Option<PathBuf> {
        let is_inside = Path::new(file).components().all(|it| matches!(it, Component::Normal(_)));
        let path = self.path.join(file);
        (is_inside && !self.inputs.contains(&path) && origin.describes(&path)).then_some(path)
    }
}

pub(super) fn not_ours(path: &Path) -> String {
    let path = path.display();
    format!(
        "`tinct build` did not write what is in {path}: move it, or choose another output folder"
    )
}
