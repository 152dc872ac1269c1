//! What a test case says. The cases are the tables of the TOML files in `xtask/gpu`.

use super::values::{JUNK, Values};
use crate::compiler;
use anyhow::{Context, Result};
use corpus::Constants;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

macro_rules! case_files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../gpu/", $name, ".toml")))),*] };
}

/// Embedded, so that this program can be carried alone to a machine with a GPU.
const FILES: &[(&str, &str)] = &case_files!(
    "buffer-views",
    "clamping",
    "depth",
    "discard",
    "external-textures",
    "layout",
    "loops",
    "overrides",
    "pointers",
    "sampling",
    "stage-io",
    "texel-access",
    "transforms"
);

/// Follows the source of every case.
pub(super) const COMMON: &str = include_str!("../../gpu/common.wgsl");
/// Where `COMMON` declares `out`.
const OUT_BINDING: u32 = 15;

/// A shader, its resources, and what they must hold afterwards.
///
/// If there is a fragment entry point, it is drawn with the first vertex entry point. Then every
/// compute entry point is dispatched, in the order of the source.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Case {
    pub id: String,
    pub wgsl: String,
    pub overrides: Constants,
    /// Run on the whole module, before any entry point is compiled.
    pub transforms: tinct::Pipeline,
    /// What the shader must leave in the buffer `out`.
    out: Option<Values>,
    /// The resources of group 0.
    bindings: Vec<Resource>,
    pub(super) immediate: Values,
    pub(super) workgroups: Extent,
    pub(super) draw: Draw,
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Draw {
    pub vertices: [u32; 2],
    pub instances: [u32; 2],
    /// One vertex buffer for each location.
    pub attributes: Vec<Attribute>,
    /// Blend as `source0 * source1 + destination * (1 - source1)`.
    pub dual_source: bool,
    /// The viewport's.
    pub depth_range: [f32; 2],
}

impl Default for Draw {
    fn default() -> Draw {
        let (vertices, instances, depth_range) = ([0, 3], [0, 1], [0.0, 1.0]);
        Draw { vertices, instances, attributes: Vec::new(), dual_source: false, depth_range }
    }
}

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Attribute {
    pub format: Format,
    pub data: Values,
    pub per_instance: bool,
    /// In the place of `format`.
    pub fetch: Option<Fetch>,
}

/// An attribute as WebGPU describes it.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub(super) struct Fetch {
    pub format: tinct::VertexFormat,
    pub stride: u32,
    pub offset: u32,
}

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Resource {
    /// The binding, if it is not the position in the list.
    at: Option<u32>,
    pub kind: Kind,
    /// The first contents; for a texture, level after level. Whatever they leave over is junk.
    data: Values,
    pub expect: Option<Values>,
    pub format: Format,
    pub view: View,
    /// Width, height, and depth or layers.
    pub size: Extent,
    /// Mip levels after the first.
    pub mips: u32,
    /// Four samples a texel, which start at zero, or at depth 1.
    pub multisampled: bool,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Kind {
    #[default]
    Storage,
    Uniform,
    Texture,
    StorageTexture,
    /// An attachment of the draw, which compute entry points can then read as a texture. With the
    /// depth format it is the depth buffer, and the test is "less".
    Target,
    NearestSampler,
    LinearSampler,
    /// Nearest, and the only one that does not clamp to the edge.
    RepeatSampler,
    /// Nearest, and the test is "less".
    ComparisonSampler,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Format {
    #[default]
    R32Float,
    R32Uint,
    R32Sint,
    Rg32Float,
    Rgba32Float,
    Rgba32Sint,
    Rg16Float,
    Rgba8Unorm,
    Bgra8Unorm,
    Depth32Float,
}

impl Format {
    pub(super) fn size(self) -> u32 {
        match self {
            Format::Rgba32Float | Format::Rgba32Sint => 16,
            Format::Rg32Float => 8,
            _ => 4,
        }
    }
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum View {
    #[serde(rename = "1d")]
    Line,
    #[default]
    #[serde(rename = "2d")]
    Plane,
    #[serde(rename = "3d")]
    Volume,
    Array,
    Cube,
    CubeArray,
}

/// Up to three sizes; those left out are 1.
#[derive(Clone, Default, Deserialize, Serialize)]
pub(super) struct Extent(Vec<u32>);

impl Extent {
    pub(super) fn get(&self) -> [u32; 3] {
        std::array::from_fn(|axis| self.0.get(axis).copied().unwrap_or(1))
    }
}

impl Resource {
    pub(super) fn buffer(binding: u32, kind: Kind, data: Values) -> Resource {
        Resource { at: Some(binding), kind, data, ..Resource::default() }
    }

    /// The first contents, at least `size` bytes of them, and as many as are expected back.
    pub(super) fn contents(&self, size: usize) -> Vec<u8> {
        let mut bytes = self.data.bytes();
        let expected = self.expect.as_ref().map_or(0, |values| values.bytes().len());
        bytes.resize(bytes.len().max(size).max(expected), JUNK);
        bytes
    }
}

/// What a case that binds nothing but buffers needs in order to be dispatched.
pub(crate) struct Compute {
    /// The bindings and first contents of [`Case::resources`].
    pub buffers: Vec<(u32, Vec<u8>)>,
    pub immediate: Vec<u8>,
    pub workgroups: [u32; 3],
}

impl Case {
    /// `None` if it has a texture or a sampler.
    pub(crate) fn as_compute(&self) -> Option<Compute> {
        let buffers = self.resources().into_iter().map(|(binding, resource)| {
            matches!(resource.kind, Kind::Storage | Kind::Uniform)
                .then(|| (binding, resource.contents(0)))
        });
        let (immediate, workgroups) = (self.immediate.bytes(), self.workgroups.get());
        Some(Compute { buffers: buffers.collect::<Option<_>>()?, immediate, workgroups })
    }

    pub(super) fn of_buffers(bindings: Vec<Resource>, workgroups: Extent) -> Case {
        Case { bindings, workgroups, ..Case::default() }
    }

    pub(crate) fn on_zeroed_buffer(wgsl: &str, expected: &[u32]) -> Case {
        let data = Values::integers(expected.iter().map(|_| 0));
        let expect = Some(Values::integers(expected.iter().copied()));
        let bindings = vec![Resource { data, expect, ..Resource::default() }];
        Case { wgsl: wgsl.to_owned(), bindings, ..Case::default() }
    }

    /// Four buffers of 4 KiB: random words, two of small whole floats, the first of them uniform,
    /// and zeros. The immediate data is such floats too.
    pub(crate) fn on_noise() -> Case {
        let mut random = fastrand::Rng::with_seed(0);
        let noise = Values::integers((0..1024).map(|_| random.u32(..)));
        let mut floats =
            |count| Values::integers((0..count).map(|_| f32::from(random.i8(-9..=9)).to_bits()));
        let buffer = |kind, data| Resource { kind, data, ..Resource::default() };
        let bindings = vec![
            buffer(Kind::Storage, noise),
            buffer(Kind::Uniform, floats(1024)),
            buffer(Kind::Storage, floats(1024)),
            buffer(Kind::Storage, Values::integers([0; 1024])),
        ];
        Case { bindings, immediate: floats(16), ..Case::default() }
    }

    /// Fails unless two runs have changed the resources, and in the same way.
    pub(crate) fn compare_runs(
        &self,
        expected: &[Vec<u8>],
        found: &[Vec<u8>],
    ) -> Result<(), String> {
        let mut has_changed = false;
        for (((binding, resource), expected), found) in
            self.resources().iter().zip(expected).zip(found)
        {
            has_changed |= resource.contents(0) != *expected;
            let words = Values::integers(corpus::words(expected));
            words
                .compare(found)
                .map_err(|difference| format!("binding {binding}: {difference}"))?;
        }
        if has_changed { Ok(()) } else { Err("the shader wrote nothing".to_owned()) }
    }

    /// The shader, checked and transformed.
    pub(crate) fn program(&self) -> Result<tinct::Program, String> {
        let transformed = self.transforms.run(&compiler::check(&self.wgsl)?);
        Ok(transformed.map_err(|errors| compiler::first_error(&errors))?.program)
    }

    /// Every resource with its binding. `out` is always there, as `opaque` reads its length.
    pub(super) fn resources(&self) -> Vec<(u32, Resource)> {
        let data = if self.out.is_some() { Values::default() } else { Values::integers([0]) };
        let out = Resource { data, expect: self.out.clone(), ..Resource::default() };
        let listed = (0..).zip(self.bindings.iter().cloned());
        let listed = listed.map(|(position, resource)| (resource.at.unwrap_or(position), resource));
        listed.chain([(OUT_BINDING, out)]).collect()
    }

    /// Holds the final contents of [`Case::resources`] against the expected ones.
    pub(crate) fn compare(&self, contents: &[Vec<u8>]) -> Result<(), String> {
        for (index, (binding, resource)) in self.resources().iter().enumerate() {
            if let Some(expected) = &resource.expect {
                let result = expected.compare(&contents[index]);
                result.map_err(|difference| format!("binding {binding}: {difference}"))?;
            }
        }
        Ok(())
    }
}

/// For a target whose host must do more than Vulkan's.
impl Case {
    pub(crate) fn workgroups(&self) -> [u32; 3] {
        self.workgroups.get()
    }

    /// The draw's first vertex and first instance.
    pub(crate) fn firsts(&self) -> [u32; 2] {
        [self.draw.vertices[0], self.draw.instances[0]]
    }

    pub(crate) fn is_dual_source(&self) -> bool {
        self.draw.dual_source
    }

    /// Does nothing if the binding is taken, as by another entry point of the same stage.
    pub(crate) fn add_uniform(&mut self, binding: u32, words: &[u32]) {
        if self.bindings.iter().all(|resource| resource.at != Some(binding)) {
            let (at, data) = (Some(binding), Values::integers(words.iter().copied()));
            self.bindings.push(Resource { at, kind: Kind::Uniform, data, ..Resource::default() });
        }
    }

    pub(crate) fn bind_immediate_as_uniform(&mut self, binding: u32) {
        let mut bytes = self.immediate.bytes();
        bytes.resize(bytes.len().max(1).next_multiple_of(16), 0);
        let words = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes);
        self.add_uniform(binding, &Vec::from_iter(words));
    }

    /// A `bgra8unorm` storage texture is bound as RGBA, but not for a target that has the format.
    pub(crate) fn bind_bgra_as_it_is(&mut self) {
        let is_rgba = |resource: &&mut Resource| resource.format == Format::Rgba8Unorm;
        if self.wgsl.contains("<bgra8unorm") {
            self.bindings.iter_mut().filter(is_rgba).for_each(|r| r.format = Format::Bgra8Unorm);
        }
    }

    /// Makes a plain texture of the storage texture at `binding`, if there is one.
    pub(crate) fn bind_as_sampled(&mut self, binding: u32) {
        for (position, resource) in (0..).zip(&mut self.bindings) {
            if resource.at.unwrap_or(position) == binding && resource.kind == Kind::StorageTexture {
                resource.kind = Kind::Texture;
            }
        }
    }
}

pub(crate) fn cases() -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for (file, text) in FILES {
        let table: BTreeMap<String, Case> =
            toml::from_str(text).with_context(|| format!("in xtask/gpu/{file}.toml"))?;
        cases.extend(table.into_iter().map(|(name, case)| Case {
            id: format!("{file}/{name}"),
            wgsl: format!("{}\n{COMMON}", case.wgsl),
            ..case
        }));
    }
    Ok(cases)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_case_expects_something() {
        for case in cases().unwrap() {
            let expects = case.resources().iter().any(|(_, resource)| resource.expect.is_some());
            assert!(expects, "{} expects nothing", case.id);
        }
    }

    #[test]
    fn every_file_of_cases_is_listed() {
        let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/gpu")).unwrap();
        for name in folder.map(|entry| entry.unwrap().file_name().into_string().unwrap()) {
            if let Some(name) = name.strip_suffix(".toml") {
                assert!(FILES.iter().any(|&(listed, _)| listed == name), "{name} is not listed");
            }
        }
    }
}
