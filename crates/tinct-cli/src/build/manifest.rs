//! `manifest.json`: what was built from what, and all that the host must know of it.

use super::folder::{Folder, not_ours};
use anyhow::{Result, ensure};
use serde::Serialize;
use std::path::Path;
use tinct::Target;
use tinct::reflect::Reflection;
use tinct_files::read;

pub(super) const FILE: &str = "manifest.json";
const SIGNATURE: &str = r#""generator": "tinct""#;
/// It goes up when a key is removed or changes its meaning.
const VERSION: u32 = 1;

#[derive(Serialize)]
pub(super) struct Shader<'a, M> {
    pub name: &'a str,
    pub source: &'a Path,
    /// Whether nothing went wrong.
    pub ok: bool,
    pub outputs: Vec<Output<'a, M>>,
    pub reflection: Option<&'a Reflection>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Output<'a, M> {
    pub file: &'a str,
    pub target: Target,
    pub entry_point: Option<&'a str>,
    #[serde(flatten)]
    pub metadata: M,
}

impl<M: Serialize> Shader<'_, M> {
    /// Each shader's line is made on the thread that built it.
    pub(super) fn to_line(&self) -> String {
        serde_json::to_string(self).expect("its path is Unicode, and the rest is plain data")
    }
}

/// Many programs have a file of this name.
pub(super) fn check_is_ours(folder: &Path) -> Result<()> {
    let path = folder.join(FILE);
    let is_signed = |start: Vec<u8>| read::decode(&start).contains(SIGNATURE);
    ensure!(!path.exists() || is_signed(read::bytes(&path, 256)?), not_ours(&path));
    Ok(())
}

pub(super) fn write(folder: &Folder, lines: &[&str]) -> Result<bool> {
    let shaders = lines.join(",\n");
    let json = format!("{{{SIGNATURE}, \"version\": {VERSION}, \"shaders\": [\n{shaders}\n]}}\n");
    folder.put(&folder.path.join(FILE), json.as_bytes())
}
