//! The versions of GLSL, and the extension that gives each feature to those that lack it.

use crate::text::{Output, Piece};
use std::fmt;
use std::str::FromStr;
use tinct_ir::Stage;

/// A version of GLSL, spelled as in its `#version` line.
///
/// ```
/// assert_eq!("450".parse().ok(), Some(tinct::glsl::Version::Desktop450));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "String", into = "String")
)]
#[non_exhaustive]
pub enum Version {
    /// `310 es`, for OpenGL ES 3.1.
    #[default]
    Es310,
    /// `320 es`, for OpenGL ES 3.2.
    Es320,
    /// `430`, for OpenGL 4.3.
    Desktop430,
    /// `440`, for OpenGL 4.4.
    Desktop440,
    /// `450`, for OpenGL 4.5.
    Desktop450,
    /// `460`, for OpenGL 4.6.
    Desktop460,
}

const NAMES: [&str; 6] = ["310 es", "320 es", "430", "440", "450", "460"];

impl Version {
    /// Every version.
    pub const ALL: &[Version] = {
        use Version::*;
        &[Es310, Es320, Desktop430, Desktop440, Desktop450, Desktop460]
    };

    /// Whether it is for OpenGL ES.
    ///
    /// ```
    /// assert!(tinct::glsl::Version::default().is_es());
    /// ```
    pub const fn is_es(self) -> bool {
        matches!(self, Version::Es310 | Version::Es320)
    }

    const fn name(self) -> &'static str {
        NAMES[self as usize]
    }

    /// The directives, and the default precisions.
    pub(super) fn preamble(self, used: Features, stage: Stage, out: &mut Output) {
        out.push_str("#version ");
        out.piece(&const { Piece::<8>::each(NAMES) }[self as usize]);
        out.push_str("\n");
        if used.0 != 0 {
            self.extensions(used, out);
        }
        // The other stages have these defaults already.
        if self.is_es() && stage == Stage::Fragment {
            out.extend(["\nprecision highp float;", "\nprecision highp int;\n"]);
        }
        out.push_str("\n");
    }

    #[cold]
    fn extensions(self, used: Features, out: &mut Output) {
        let needed = EXTENSIONS.iter().filter(|&&(feature, ..)| used.contains(feature));
        for (.., extension) in needed.filter(|(_, versions, _)| versions.contains(&self)) {
            out.extend(["#extension ", extension, " : require\n"]);
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for Version {
    type Err = String;

    /// The space before `es` may be left out.
    fn from_str(text: &str) -> Result<Version, String> {
        let is_named = |name: &str| name == text || name.replace(' ', "") == text;
        Version::ALL.iter().copied().find(|version| is_named(version.name())).ok_or_else(|| {
            let names = Vec::from_iter(Version::ALL.iter().map(|version| version.name()));
            format!("the GLSL version must be one of {}", names.join(", "))
        })
    }
}

impl TryFrom<String> for Version {
    type Error = String;

    fn try_from(text: String) -> Result<Version, String> {
        text.parse()
    }
}

impl From<Version> for String {
    fn from(version: Version) -> String {
        version.name().to_owned()
    }
}

/// Something that not every version has built in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Feature {
    F16,
    ClipDistances,
    CubeArrays,
    DerivativeControl,
    DualSourceBlending,
    ImageFormats,
    IntegerMix,
    LinearInterpolation,
    PrimitiveIndex,
    SampleCount,
    SampleInterpolation,
    SampleVariables,
    ShadowLevel,
    Subgroups,
    SubgroupArithmetic,
    SubgroupBallot,
    SubgroupF16,
    SubgroupQuads,
    SubgroupRelativeShuffle,
    SubgroupShuffle,
    SubgroupVote,
}

const ALL: &[Version] = Version::ALL;
const ES: &[Version] = &[Version::Es310, Version::Es320];
const ES_310: &[Version] = &[Version::Es310];
const BEFORE_450: &[Version] = &[Version::Desktop430, Version::Desktop440];

/// Each feature, the versions that lack it, and the extension that they need for it.
const EXTENSIONS: &[(Feature, &[Version], &str)] = &[
    (Feature::F16, ALL, "GL_AMD_gpu_shader_half_float"),
    (Feature::ClipDistances, ES, "GL_EXT_clip_cull_distance"),
    (Feature::CubeArrays, ES_310, "GL_EXT_texture_cube_map_array"),
    (Feature::DerivativeControl, BEFORE_450, "GL_ARB_derivative_control"),
    (Feature::DualSourceBlending, ES, "GL_EXT_blend_func_extended"),
    (Feature::ImageFormats, ES, "GL_NV_image_formats"),
    (Feature::IntegerMix, BEFORE_450, "GL_EXT_shader_integer_mix"),
    (Feature::LinearInterpolation, ES, "GL_NV_shader_noperspective_interpolation"),
    (Feature::PrimitiveIndex, ES_310, "GL_EXT_geometry_shader"),
    (Feature::SampleCount, BEFORE_450, "GL_ARB_shader_texture_image_samples"),
    (Feature::SampleInterpolation, ES_310, "GL_OES_shader_multisample_interpolation"),
    (Feature::SampleVariables, ES_310, "GL_OES_sample_variables"),
    (Feature::ShadowLevel, ALL, "GL_EXT_texture_shadow_lod"),
    (Feature::Subgroups, ALL, "GL_KHR_shader_subgroup_basic"),
    (Feature::SubgroupArithmetic, ALL, "GL_KHR_shader_subgroup_arithmetic"),
    (Feature::SubgroupBallot, ALL, "GL_KHR_shader_subgroup_ballot"),
    (Feature::SubgroupF16, ALL, "GL_EXT_shader_subgroup_extended_types_float16"),
    (Feature::SubgroupQuads, ALL, "GL_KHR_shader_subgroup_quad"),
    (Feature::SubgroupRelativeShuffle, ALL, "GL_KHR_shader_subgroup_shuffle_relative"),
    (Feature::SubgroupShuffle, ALL, "GL_KHR_shader_subgroup_shuffle"),
    (Feature::SubgroupVote, ALL, "GL_KHR_shader_subgroup_vote"),
];

impl Feature {
    pub(super) fn extension(self) -> &'static str {
        EXTENSIONS.iter().find(|&&(feature, ..)| feature == self).expect("each has a row").2
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Features(u32);

impl Features {
    pub(super) fn insert(&mut self, feature: Feature) {
        self.0 |= 1 << feature as u32;
    }

    fn contains(self, feature: Feature) -> bool {
        self.0 & 1 << feature as u32 != 0
    }
}
