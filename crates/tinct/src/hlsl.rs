//! HLSL for Direct3D 12: shader model 6 for DXC, or 5.1 for FXC.

pub use tinct_emit::hlsl::ShaderModel;

use crate::compile::Backend;
use crate::{Binding, Diagnostic, Diagnostics, Interface, Place, Program};
use tinct_ir::Module;
use tinct_transform::engine::Planner;
use tinct_transform::targets::{self, Direct3d, Request};
use tinct_transform::transforms::HostRanges;

/// The options of [`Program::to_hlsl`].
///
/// ```
/// let options = tinct::hlsl::Options::default();
/// assert!(options.robustness && options.target.first_index_offset);
/// ```
pub type Options = crate::Options<Settings>;

/// The options that only HLSL has.
///
/// ```
/// let program = tinct::Program::from_wgsl("@fragment fn f() {}")?;
/// let mut options = tinct::hlsl::Options::default();
/// options.target.shader_model = Some(tinct::hlsl::ShaderModel::V5_1);
/// assert_eq!(program.to_hlsl("f", &options)?.shader_model.to_string(), "5.1");
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields, rename_all = "camelCase")
)]
#[non_exhaustive]
pub struct Settings {
    /// The model that the output may use all of, and no more. 5.1 means FXC. By default, the
    /// output is for DXC, and needs as low a model as it can.
    pub shader_model: Option<ShaderModel>,
    /// Write HLSL 2018, for a DXC that has no `select`. FXC always gets that.
    pub hlsl_2018: bool,
    /// The constant buffer that holds the immediate data. By default, it is `b1` in the space after
    /// the highest group that the program declares.
    pub immediate_binding: Option<Binding>,
    /// Where the host puts the [values that it supplies](Interface::host_values). By default, that
    /// is `b0` in the same space.
    pub host_data: Place,
    /// Add the draw's first vertex and first instance to the indices, which Direct3D counts from
    /// zero. Turn it off if those two are always zero.
    pub first_index_offset: bool,
    /// Have the host supply the size of each runtime-sized storage buffer, as it must if one is
    /// bound as a root descriptor.
    pub buffer_sizes_from_host: bool,
    /// The storage buffers whose dynamic offset the host supplies, each with its size. These are
    /// bindings as [moved](crate::Options::bindings).
    pub dynamic_offsets: Vec<Binding>,
    /// For a vertex shader, the locations that the fragment shader takes. The other outputs are
    /// dropped, as Direct3D matches the two stages by the order of their signatures.
    pub inter_stage_locations: Option<Vec<u32>>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            shader_model: None,
            hlsl_2018: false,
            immediate_binding: None,
            host_data: Place::Spare,
            first_index_offset: true,
            buffer_sizes_from_host: false,
            dynamic_offsets: Vec::new(),
            inter_stage_locations: None,
        }
    }
}

impl Settings {
    pub(crate) fn for_fxc(&self) -> Settings {
        Settings { shader_model: Some(ShaderModel::V5_1), ..self.clone() }
    }
}

/// One entry point, compiled.
///
/// ```
/// let program = tinct::Program::from_wgsl("@fragment fn f() {}")?;
/// let output = program.to_hlsl("f", &Default::default())?;
/// assert_eq!((output.shader_model, output.uses_f16), (tinct::hlsl::ShaderModel::V6_0, false));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase")
)]
#[non_exhaustive]
pub struct Output {
    /// The source text, as the compilers take it.
    pub text: String,
    /// What the host must know to run it. A resource's group is its register space, and its slot
    /// gives the kind and number of its register.
    pub interface: Interface,
    /// The lowest model that compiles the text.
    pub shader_model: ShaderModel,
    /// Whether DXC needs `-enable-16bit-types`.
    pub uses_f16: bool,
    /// The constant buffer that holds the immediate data, if there is any.
    pub immediate_binding: Option<Binding>,
}

impl Program {
    /// [Compiles](Self::compile) one entry point to HLSL.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl("@compute @workgroup_size(64) fn main() {}")?;
    /// let output = program.to_hlsl("main", &tinct::hlsl::Options::default())?;
    /// assert!(output.text.contains("[numthreads(64, 1, 1)]"));
    /// assert_eq!(output.shader_model.profile(output.interface.stage), "cs_6_0");
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    pub fn to_hlsl(&self, entry_point: &str, options: &Options) -> Result<Output, Diagnostics> {
        self.compile_as(entry_point, options)
    }
}

impl Backend for Settings {
    type Output = Output;

    fn transform(
        &self,
        request: &Request<'_>,
        planner: &mut Planner<'_>,
    ) -> Result<(), Diagnostic> {
        let shader_model = self.shader_model;
        let target = Direct3d {
            is_fxc: shader_model == Some(ShaderModel::V5_1),
            has_packed_dot: shader_model >= Some(ShaderModel::V6_4),
            has_packing: shader_model >= Some(ShaderModel::V6_6),
            first_index_offset: self.first_index_offset,
            inter_stage_locations: self.inter_stage_locations.as_deref(),
            host: HostRanges {
                place: self.host_data,
                sizes: self.buffer_sizes_from_host,
                dynamic_offsets: &self.dynamic_offsets,
            },
        };
        targets::hlsl(request, &target, planner)
    }

    fn emit(&self, module: &Module) -> Result<Output, Diagnostic> {
        let Settings { shader_model, hlsl_2018, immediate_binding, .. } = *self;
        let settings = tinct_emit::hlsl::Settings { shader_model, hlsl_2018, immediate_binding };
        let printed = tinct_emit::hlsl::emit(module, settings)?;
        Ok(Output {
            text: printed.text,
            interface: Interface::of(module, printed.entry_point, &printed.slots),
            shader_model: printed.shader_model,
            uses_f16: printed.uses_f16,
            immediate_binding: printed.immediate_binding,
        })
    }
}
