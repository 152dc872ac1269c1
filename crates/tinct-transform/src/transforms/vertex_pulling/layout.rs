//! WebGPU's vertex state, and its rules.

use super::VertexFormat;
use crate::engine::Result;
use crate::transforms::invalid_settings;
use hashbrown::HashMap;

/// WebGPU's `GPUVertexBufferLayout`.
///
/// ```
/// let json = r#"{"arrayStride": 8, "stepMode": "instance", "attributes": []}"#;
/// let layout: tinct::VertexBufferLayout = serde_json::from_str(json).unwrap();
/// assert_eq!(layout.step_mode, tinct::VertexStepMode::Instance);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields, rename_all = "camelCase")
)]
pub struct VertexBufferLayout {
    /// Bytes from one element to the next: a multiple of 4. With 0, all read the same element.
    pub array_stride: u32,
    /// What picks the element.
    #[cfg_attr(feature = "serde", serde(default))]
    pub step_mode: VertexStepMode,
    /// What each element holds.
    pub attributes: Vec<VertexAttribute>,
}

/// WebGPU's `GPUVertexStepMode`.
///
/// ```
/// assert_eq!(tinct::VertexBufferLayout::default().step_mode, tinct::VertexStepMode::Vertex);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum VertexStepMode {
    /// An element for each vertex.
    #[default]
    Vertex,
    /// An element for each instance.
    Instance,
}

/// WebGPU's `GPUVertexAttribute`.
///
/// ```
/// use tinct::{VertexAttribute, VertexFormat};
///
/// let uv = VertexAttribute { format: VertexFormat::Unorm16x2, offset: 12, shader_location: 1 };
/// assert_eq!(uv.offset + uv.format.size(), 16);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields, rename_all = "camelCase")
)]
pub struct VertexAttribute {
    /// How it is stored.
    pub format: VertexFormat,
    /// Bytes from the start of the element: a multiple of the format's size, or of 4 if that is less.
    pub offset: u32,
    /// The `@location` that gets it.
    pub shader_location: u32,
}

/// Where the input at one location comes from.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub(super) buffer: u32,
    pub(super) stride: u32,
    pub(super) step_mode: VertexStepMode,
    pub(super) offset: u32,
    pub(super) format: VertexFormat,
}

/// By location.
pub(super) fn sources(buffers: &[VertexBufferLayout]) -> Result<HashMap<u32, Source>> {
    let mut sources = HashMap::new();
    for (buffer, layout) in (0..).zip(buffers) {
        let (stride, step_mode) = (layout.array_stride, layout.step_mode);
        if !stride.is_multiple_of(4) {
            return Err(invalid_settings(format!("buffer {buffer} has a stride of {stride}"))
                .note("`arrayStride` must be a multiple of 4"));
        }
        for &VertexAttribute { format, offset, shader_location: location } in &layout.attributes {
            let source = Source { buffer, stride, step_mode, offset, format };
            source.check(location)?;
            if sources.insert(location, source).is_some() {
                return Err(invalid_settings(format!(
                    "two attributes are for location {location}"
                ))
                .note("give each its own `shaderLocation`"));
            }
        }
    }
    Ok(sources)
}

impl Source {
    fn check(self, location: u32) -> Result {
        let Source { stride, offset, format, .. } = self;
        let (align, end) = (format.size().min(4), u64::from(offset) + u64::from(format.size()));
        let mend = if !offset.is_multiple_of(align) {
            format!("its `offset` must be a multiple of {align}")
        } else if stride != 0 && end > stride.into() {
            format!("it ends at byte {end}, so `arrayStride` must be no less, but is {stride}")
        } else {
            return Ok(());
        };
        let name = format.name();
        let message = format!("the `{name}` for location {location} cannot be at offset {offset}");
        Err(invalid_settings(message).note(mend))
    }
}

/// WebGPU lets a slot in the list of buffers be `null`.
#[cfg(feature = "serde")]
pub(super) fn with_gaps<'de, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> std::result::Result<Vec<VertexBufferLayout>, D::Error> {
    let buffers: Vec<Option<_>> = serde::Deserialize::deserialize(deserializer)?;
    Ok(buffers.into_iter().map(Option::unwrap_or_default).collect())
}
