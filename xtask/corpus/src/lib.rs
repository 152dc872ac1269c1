//! Reads the test sets. A set is one JSON Lines file in the corpus folder, usually xz-compressed.

mod pulling;

pub use pulling::vertex_pulling;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use liblzma::read::XzDecoder;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Override values, by name or by numeric id.
pub type Constants = BTreeMap<String, f64>;

/// One shader. Each set fills in only some of the fields.
#[derive(Deserialize)]
pub struct Row {
    pub id: String,
    pub wgsl: String,
    #[serde(default)]
    pub expect: Verdict,
    pub pipeline: Option<Pipeline>,
    #[serde(default)]
    pub constants: Constants,
    /// The targets for which Tint's output is valid.
    #[serde(default)]
    pub targets: Vec<String>,
    /// The Chromium-only extensions that the shader needs.
    #[serde(default)]
    pub experimental: Vec<String>,
    /// The size of Tint's SPIR-V for each entry point, counted from the first `OpFunction`.
    #[serde(default)]
    pub tint_instructions: BTreeMap<String, usize>,
    /// What one workgroup of `main` leaves in a zeroed buffer at group 0, binding 0.
    pub out: Option<Vec<u32>>,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Accepted, with or without warnings.
    #[default]
    Valid,
    /// Accepted, with at least one warning.
    Warning,
    Error,
}

/// A pipeline to create from a valid module.
#[derive(Deserialize)]
pub struct Pipeline {
    pub entry: String,
    pub constants: Constants,
    pub expect: Verdict,
}

/// The shaders of a set, less the experimental ones.
pub fn shaders(folder: &Path, set: &str) -> Result<Vec<Row>> {
    let mut rows: Vec<Row> = read(folder, set)?;
    rows.retain(|row| row.experimental.is_empty());
    Ok(rows)
}

/// A row of `spirv-inputs`.
pub struct Module {
    pub id: String,
    pub words: Vec<u32>,
}

pub fn modules(folder: &Path) -> Result<Vec<Module>> {
    #[derive(Deserialize)]
    struct Encoded {
        id: String,
        spirv: String,
    }
    let decode =
        |Encoded { id, spirv }| Ok(Module { id, words: words(&BASE64_STANDARD.decode(spirv)?) });
    read(folder, "spirv-inputs")?.into_iter().map(decode).collect()
}

/// Little-endian.
pub fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

/// Every row of a set, as any type.
pub fn read<T: DeserializeOwned>(folder: &Path, set: &str) -> Result<Vec<T>> {
    let context = || format!("cannot read the set `{set}` from {}", folder.display());
    let text = open(folder, set).and_then(io::read_to_string).with_context(context)?;
    let rows = serde_json::Deserializer::from_str(&text).into_iter();
    let rows: Vec<T> = rows.collect::<Result<_, _>>().with_context(context)?;
    ensure!(!rows.is_empty(), "the set `{set}` in {} is empty", folder.display());
    Ok(rows)
}

fn open(folder: &Path, set: &str) -> io::Result<Box<dyn Read>> {
    let plain = folder.join(format!("{set}.jsonl"));
    if plain.exists() {
        return Ok(Box::new(File::open(plain)?));
    }
    Ok(Box::new(XzDecoder::new(File::open(plain.with_added_extension("xz"))?)))
}

/// The part of the language or the project that a row is about, to count results by.
///
/// The CTS names a file, a test and its parameters (`webgpu:shader,validation,decl,var:test:a=1`);
/// the other sets name a path.
pub fn area(id: &str) -> &str {
    let id = id.strip_prefix("webgpu:shader,validation,").unwrap_or(id);
    id.split_once([':', '/']).map_or("other", |(area, _)| area)
}
