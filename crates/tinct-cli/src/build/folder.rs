//! The output folder. It keeps a ledger of the files that Tinct wrote there, and deletes no other.

use super::names::fold;
use super::paths::{in_real_folder, resolve};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Component, Path, PathBuf};
use tinct::Target;
use tinct_files::{read, write};

const LEDGER: &str = ".tinct-outputs.json";

/// By the file's path in the folder.
pub(super) type Ledger = BTreeMap<String, Origin>;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Origin {
    /// From the output folder, as the next run may start anywhere.
    pub source: PathBuf,
    pub target: Target,
    /// Of what was written.
    pub hash: u64,
}

pub(super) fn hash(bytes: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytes)
}

pub(super) struct Folder<'a> {
    pub path: &'a Path,
    /// The same, with links resolved, as the inputs have theirs.
    real_path: PathBuf,
    inputs: HashSet<PathBuf>,
    earlier: Ledger,
}

impl<'a> Folder<'a> {
    pub(super) fn open<'b>(path: &'a Path, inputs: impl Iterator<Item = &'b Path>) -> Result<Self> {
        write::folder(path)?;
        // Without a ledger, no file is known to be ours, which is the safe side.
        let ledger = read::text(&path.join(LEDGER)).ok();
        let earlier = ledger.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default();
        let inputs = inputs.filter_map(|input| fs::canonicalize(input).ok()).collect();
        Ok(Folder { path, real_path: resolve(path), inputs, earlier })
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
        if target == Target::Wgsl && !self.earlier.contains_key(file) {
            self.spare_inputs(&path)?;
            ensure!(!path.exists() || write::holds(&path, bytes), not_ours(&path));
        }
        self.put(&path, bytes)
    }

    /// The same, for a file anywhere.
    pub(super) fn put(&self, path: &Path, bytes: &[u8]) -> Result<bool> {
        if write::holds(path, bytes) {
            return Ok(false);
        }
        self.spare_inputs(path)?;
        path.parent().map(write::folder).transpose()?;
        write::whole(path, bytes).map(|()| true)
    }

    fn spare_inputs(&self, path: &Path) -> Result<()> {
        ensure!(!self.is_input(path), "{} is an input, so it cannot be an output", path.display());
        Ok(())
    }

    fn is_input(&self, path: &Path) -> bool {
        path.exists() && fs::canonicalize(path).is_ok_and(|path| self.inputs.contains(&path))
    }

    /// Records the `current` outputs, deletes earlier ones that are stale, and counts those.
    pub(super) fn settle(
        &self,
        mut current: Ledger,
        is_stale: impl Fn(&str, &Origin) -> bool,
    ) -> Result<usize> {
        let mut removed = 0;
        let folded = HashSet::<_>::from_iter(current.keys().map(|file| fold(file)));
        for (file, origin) in &self.earlier {
            if folded.contains(&fold(file)) || !is_stale(file, origin) {
                current.entry(file.clone()).or_insert_with(|| origin.clone());
            } else if let Some(path) = self.as_written(file, origin) {
                fs::remove_file(&path)
                    .with_context(|| format!("cannot delete {}", path.display()))?;
                removed += 1;
            }
        }
        self.put(&self.path.join(LEDGER), &serde_json::to_vec(&current)?)?;
        Ok(removed)
    }

    /// The file's path, if it is in the folder, and no one has changed it or made it an input.
    fn as_written(&self, file: &str, origin: &Origin) -> Option<PathBuf> {
        let is_inside = Path::new(file).components().all(|it| matches!(it, Component::Normal(_)));
        let path = self.path.join(file);
        let is_output = is_inside && path.is_file() && !self.is_input(&path);
        (is_output && hash(&fs::read(&path).ok()?) == origin.hash).then_some(path)
    }
}

pub(super) fn not_ours(path: &Path) -> String {
    let path = path.display();
    format!("`tinct build` did not write {path}: move it, or choose another output folder")
}
