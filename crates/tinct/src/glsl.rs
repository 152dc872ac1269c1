//! GLSL for OpenGL ES 3.1 and OpenGL 4.3, and later.

pub use tinct_emit::glsl::{FirstSlots, Settings, TextureUnit, Version};

use crate::compile::Backend;
use crate::{Diagnostic, Diagnostics, Interface, Program, Stage};
use std::borrow::Cow;
use tinct_ir::Module;
use tinct_transform::engine::Planner;
use tinct_transform::targets::{self, Request};

/// The options of [`Program::to_glsl`].
///
/// ```
/// let options = tinct::glsl::Options::default();
/// assert!(options.robustness && options.target.convert_clip_space);
/// ```
pub type Options = crate::Options<Settings>;

/// One entry point, compiled.
///
/// ```
/// let program = tinct::Program::from_wgsl("@fragment fn f() {}")?;
/// let output = program.to_glsl("f", &Default::default())?;
/// assert!(output.text.starts_with("#version 310 es"));
/// assert_eq!(output.interface.entry_point, "main");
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
    /// The source text, as `glShaderSource` takes it.
    pub text: String,
    /// What the host must know to run it. A texture's slot is its first unit, and a sampler has none.
    pub interface: Interface,
    /// The texture and the sampler that each texture unit needs.
    pub texture_units: Vec<TextureUnit>,
    /// The name of the array of `uvec4` that holds the immediate data, if there is any.
    pub immediates: Option<String>,
}

impl Program {
    /// [Compiles](Self::compile) one entry point to GLSL.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl(
    ///     "@group(0) @binding(3) var albedo: texture_2d<f32>;
    ///      @group(1) @binding(0) var linear: sampler;
    ///
    ///      @fragment fn shade(@location(0) uv: vec2f) -> @location(0) vec4f {
    ///          return textureSample(albedo, linear, uv);
    ///      }",
    /// )?;
    /// let output = program.to_glsl("shade", &tinct::glsl::Options::default())?;
    /// assert!(output.text.contains("layout(binding = 0) uniform highp sampler2D albedo_linear;"));
    /// assert_eq!(output.texture_units[0].sampler, Some(tinct::Binding { group: 1, binding: 0 }));
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    pub fn to_glsl(&self, entry_point: &str, options: &Options) -> Result<Output, Diagnostics> {
        self.compile_as(entry_point, options)
    }
}

impl Backend for Settings {
    type Output = Output;

    fn complete(&self, program: &Program, stage: Stage) -> Cow<'_, Settings> {
        let mut settings = Cow::Borrowed(self);
        if stage == Stage::Fragment && self.first_slots.is_none() {
            let count = || tinct_emit::glsl::after_vertex_stage(&program.module);
            settings.to_mut().first_slots = Some(*program.first_fragment_slots.get_or_init(count));
        }
        settings
    }

    fn transform(
        &self,
        request: &Request<'_>,
        planner: &mut Planner<'_>,
    ) -> Result<(), Diagnostic> {
        let &Settings { version, first_instance, .. } = self;
        let glsl = targets::Glsl { is_es: version.is_es(), first_instance };
        targets::glsl(request, glsl, planner)
    }

    fn emit(&self, module: &Module) -> Result<Output, Diagnostic> {
        let printed = tinct_emit::glsl::emit(module, self)?;
        let interface = Interface::of(module, "main".to_owned(), &printed.slots);
        let (texture_units, immediates) = (printed.texture_units, printed.immediates);
        Ok(Output { text: printed.text, interface, texture_units, immediates })
    }
}
