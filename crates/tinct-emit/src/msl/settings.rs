use crate::slots::SlotChoice;
use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use tinct_ir::Binding;

/// The options that only MSL has.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "@vertex fn f() -> @builtin(position) vec4f { return vec4f(); }",
/// )?;
/// let mut options = tinct::msl::Options::default();
/// options.target.point_size = true;
/// assert!(program.to_msl("f", &options)?.text.contains("[[point_size]]"));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields, rename_all = "camelCase")
)]
#[non_exhaustive]
pub struct Settings {
    /// The version of the language that the output will be compiled as.
    pub version: Version,
    /// The slot of each binding, or with argument buffers, its `[[id(n)]]`. One that is not listed
    /// takes the lowest free slot, or has its `@binding` as its id.
    pub slots: Vec<SlotChoice>,
    /// The buffer slot of immediate data. By default, the lowest that no binding has.
    pub immediate_slot: Option<u32>,
    /// The buffer slot of the table of buffer sizes. By default, the lowest that no binding has.
    pub buffer_sizes_slot: Option<u32>,
    /// Pass each bind group as one argument buffer.
    pub argument_buffers: bool,
    /// The buffer slot of each group's argument buffer. By default, the lowest that are free.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "by_group"))]
    pub argument_buffer_slots: BTreeMap<u32, u32>,
    /// The bindings in argument buffers that have a dynamic offset. The host passes one `uint` of
    /// bytes for each, in this order.
    pub dynamic_offsets: Vec<Binding>,
    /// The buffer slot of those offsets. By default, the lowest that is free.
    pub dynamic_offsets_slot: Option<u32>,
    /// The pipeline's sample mask, which Metal has no state for. A fragment shader's own mask is
    /// combined with it.
    pub fixed_sample_mask: Option<u32>,
    /// Have a vertex shader write a point size of 1, as Metal needs in order to draw points.
    pub point_size: bool,
}

/// A version of the Metal Shading Language.
///
/// ```
/// assert_eq!("3.2".parse().ok(), Some(tinct::msl::Version::V3_2));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Version {
    /// macOS 11 and iOS 14.
    #[default]
    #[cfg_attr(feature = "serde", serde(rename = "2.3"))]
    V2_3,
    /// macOS 12 and iOS 15.
    #[cfg_attr(feature = "serde", serde(rename = "2.4"))]
    V2_4,
    /// macOS 13 and iOS 16.
    #[cfg_attr(feature = "serde", serde(rename = "3.0"))]
    V3_0,
    /// macOS 14 and iOS 17.
    #[cfg_attr(feature = "serde", serde(rename = "3.1"))]
    V3_1,
    /// macOS 15 and iOS 18.
    #[cfg_attr(feature = "serde", serde(rename = "3.2"))]
    V3_2,
}

const VERSIONS: [(Version, &str); 5] = [
    (Version::V2_3, "2.3"),
    (Version::V2_4, "2.4"),
    (Version::V3_0, "3.0"),
    (Version::V3_1, "3.1"),
    (Version::V3_2, "3.2"),
];

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(VERSIONS[*self as usize].1)
    }
}

impl FromStr for Version {
    type Err = String;

    fn from_str(text: &str) -> Result<Version, String> {
        let found = VERSIONS.iter().find(|(_, name)| *name == text);
        found.map(|&(version, _)| version).ok_or_else(|| {
            format!("the MSL version must be one of {}", VERSIONS.map(|(_, name)| name).join(", "))
        })
    }
}

/// JSON's keys are strings, which serde does not turn into numbers inside a flattened struct.
#[cfg(feature = "serde")]
fn by_group<'de, D: serde::Deserializer<'de>>(input: D) -> Result<BTreeMap<u32, u32>, D::Error> {
    use serde::de::{Deserialize, Error};
    let parse = |(key, slot): (String, u32)| match key.parse() {
        Ok(group) => Ok((group, slot)),
        Err(_) => Err(Error::custom(format_args!("`{key}` is not the number of a group"))),
    };
    BTreeMap::deserialize(input)?.into_iter().map(parse).collect()
}
