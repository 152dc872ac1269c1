//! The choice of an output language at run time.

use std::fmt;
use std::str::FromStr;
use tinct_ir::suggest;

/// What [`Program::compile`](crate::Program::compile) writes. It parses from its name.
///
/// ```
/// let target: tinct::Target = "hlsl-fxc".parse()?;
/// assert_eq!((target, target.extension()), (tinct::Target::HlslFxc, "hlsl"));
/// # Ok::<(), tinct::UnknownTarget>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Target {
    /// `spirv`, for Vulkan.
    #[cfg(feature = "spirv")]
    Spirv,
    /// `hlsl`, for the shader model that the options name.
    #[cfg(feature = "hlsl")]
    Hlsl,
    /// `hlsl-fxc`, for shader model 5.1, whatever the options name.
    #[cfg(feature = "hlsl")]
    HlslFxc,
    /// `msl`, for Metal.
    #[cfg(feature = "msl")]
    Msl,
    /// `glsl`, for OpenGL.
    #[cfg(feature = "glsl")]
    Glsl,
    /// `wgsl`, for WebGPU.
    #[cfg(feature = "wgsl")]
    Wgsl,
}

impl Target {
    /// Every target that the crate's features allow.
    pub const ALL: &[Target] = &[
        #[cfg(feature = "spirv")]
        Target::Spirv,
        #[cfg(feature = "hlsl")]
        Target::Hlsl,
        #[cfg(feature = "hlsl")]
        Target::HlslFxc,
        #[cfg(feature = "msl")]
        Target::Msl,
        #[cfg(feature = "glsl")]
        Target::Glsl,
        #[cfg(feature = "wgsl")]
        Target::Wgsl,
    ];

    /// As the command line and JSON spell it.
    ///
    /// ```
    /// assert_eq!(tinct::Target::HlslFxc.name(), "hlsl-fxc");
    /// ```
    pub fn name(self) -> &'static str {
        self.spellings().0
    }

    /// The usual extension of its files, with no dot.
    ///
    /// ```
    /// assert_eq!(tinct::Target::Msl.extension(), "metal");
    /// ```
    pub fn extension(self) -> &'static str {
        self.spellings().1
    }

    fn spellings(self) -> (&'static str, &'static str) {
        match self {
            #[cfg(feature = "spirv")]
            Target::Spirv => ("spirv", "spv"),
            #[cfg(feature = "hlsl")]
            Target::Hlsl => ("hlsl", "hlsl"),
            #[cfg(feature = "hlsl")]
            Target::HlslFxc => ("hlsl-fxc", "hlsl"),
            #[cfg(feature = "msl")]
            Target::Msl => ("msl", "metal"),
            #[cfg(feature = "glsl")]
            Target::Glsl => ("glsl", "glsl"),
            #[cfg(feature = "wgsl")]
            Target::Wgsl => ("wgsl", "wgsl"),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Target {
    type Err = UnknownTarget;

    fn from_str(name: &str) -> Result<Target, UnknownTarget> {
        let found = Target::ALL.iter().find(|target| target.name() == name);
        found.copied().ok_or_else(|| UnknownTarget(name.to_owned()))
    }
}

/// The error of parsing a [`Target`].
///
/// ```
/// let error = "dxil".parse::<tinct::Target>().unwrap_err();
/// assert!(error.to_string().starts_with("there is no target `dxil`"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownTarget(String);

impl fmt::Display for UnknownTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = suggest::one_of(Target::ALL.iter().map(|target| target.name()));
        write!(f, "there is no target `{}`: choose from {names}", self.0.escape_debug())
    }
}

impl std::error::Error for UnknownTarget {}
