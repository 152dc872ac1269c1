//! The list that `tinct build` keeps, in its output folder, of the files that it wrote there.

use crate::read;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use tinct::Target;

pub const FILE: &str = ".tinct-outputs.json";

/// By the file's path in the folder.
pub type Ledger = BTreeMap<String, Origin>;

#[derive(Clone, Serialize, Deserialize)]
pub struct Origin {
    /// From the output folder, as the next run may start anywhere.
    pub source: PathBuf,
    pub target: Target,
    pub entry_point: Option<String>,
    /// Of what was written.
    pub hash: u64,
}

/// Without a ledger, no file is known to be Tinct's, which is the safe side.
pub fn read(folder: &Path) -> Ledger {
    let json = read::text(&folder.join(FILE)).ok();
    json.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
}

pub fn hash(bytes: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytes)
}

impl Origin {
    /// Whether a file is still as it was written. One that someone has changed is theirs.
    pub fn describes(&self, path: &Path) -> bool {
        path.is_file() && fs::read(path).is_ok_and(|bytes| hash(&bytes) == self.hash)
    }
}
