use super::{Access, AddressSpace, Builtin, TexelFormat, words};
use crate::each;

/// What a name means when no declaration in the shader hides it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Predeclared {
    Type(TypeName),
    Function(Builtin),
    AddressSpace(AddressSpace),
    Access(Access),
    TexelFormat(TexelFormat),
}

/// A predeclared type, or a generator that a template list makes a type of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeName {
    Scalar(ScalarName),
    /// The size, and the component type if the name has a suffix for it.
    Vector(u8, Option<ScalarName>),
    /// Columns, rows, and the component type if the name has a suffix for it.
    Matrix(u8, u8, Option<ScalarName>),
    Array,
    Atomic,
    Buffer,
    Pointer,
    Sampler,
    ComparisonSampler,
    Texture(TextureName),
}

/// A scalar type that source text can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScalarName {
    Bool,
    I32,
    U32,
    F32,
    F16,
}

words! {
    /// A texture type, or a generator of them.
    TextureName {
        Sampled1d = "texture_1d",
        Sampled2d = "texture_2d",
        Sampled2dArray = "texture_2d_array",
        Sampled3d = "texture_3d",
        SampledCube = "texture_cube",
        SampledCubeArray = "texture_cube_array",
        Multisampled2d = "texture_multisampled_2d",
        Depth2d = "texture_depth_2d",
        Depth2dArray = "texture_depth_2d_array",
        DepthCube = "texture_depth_cube",
        DepthCubeArray = "texture_depth_cube_array",
        DepthMultisampled2d = "texture_depth_multisampled_2d",
        Storage1d = "texture_storage_1d",
        Storage2d = "texture_storage_2d",
        Storage2dArray = "texture_storage_2d_array",
        Storage3d = "texture_storage_3d",
        External = "texture_external",
    }
}

/// Every predeclared name, and what it means.
pub static PREDECLARED: [(&str, Predeclared); COUNT] = {
    let (mut all, mut len) = ([("", Predeclared::Type(TypeName::Array)); COUNT], 0);
    macro_rules! add {
        ($text:expr, $meaning:expr) => {{
            all[len] = ($text, $meaning);
            len += 1;
        }};
    }
    each!((text, name) in TYPE_NAMES => add!(text, Predeclared::Type(name)));
    each!(it in TextureName::ALL => add!(it.name(), Predeclared::Type(TypeName::Texture(it))));
    each!(it in Builtin::ALL => add!(it.name(), Predeclared::Function(it)));
    each!(it in Access::ALL => add!(it.name(), Predeclared::Access(it)));
    each!(it in TexelFormat::ALL => add!(it.name(), Predeclared::TexelFormat(it)));
    each!(it in SPACES => add!(it.name(), Predeclared::AddressSpace(it)));
    all
};

const COUNT: usize = TYPE_NAMES.len()
    + TextureName::ALL.len()
    + Builtin::ALL.len()
    + Access::ALL.len()
    + TexelFormat::ALL.len()
    + SPACES.len();

/// The address spaces that source text can name.
const SPACES: &[AddressSpace] = AddressSpace::ALL.split_at(AddressSpace::Input as usize).0;

/// The spelling of every [`TypeName`] but the textures.
const TYPE_NAMES: &[(&str, TypeName)] = {
    use ScalarName::*;
    use TypeName::*;
    &[
        ("bool", Scalar(Bool)),
        ("i32", Scalar(I32)),
        ("u32", Scalar(U32)),
        ("f32", Scalar(F32)),
        ("f16", Scalar(F16)),
        ("vec2", Vector(2, None)),
        ("vec2i", Vector(2, Some(I32))),
        ("vec2u", Vector(2, Some(U32))),
        ("vec2f", Vector(2, Some(F32))),
        ("vec2h", Vector(2, Some(F16))),
        ("vec3", Vector(3, None)),
        ("vec3i", Vector(3, Some(I32))),
        ("vec3u", Vector(3, Some(U32))),
        ("vec3f", Vector(3, Some(F32))),
        ("vec3h", Vector(3, Some(F16))),
        ("vec4", Vector(4, None)),
        ("vec4i", Vector(4, Some(I32))),
        ("vec4u", Vector(4, Some(U32))),
        ("vec4f", Vector(4, Some(F32))),
        ("vec4h", Vector(4, Some(F16))),
        ("mat2x2", Matrix(2, 2, None)),
        ("mat2x2f", Matrix(2, 2, Some(F32))),
        ("mat2x2h", Matrix(2, 2, Some(F16))),
        ("mat2x3", Matrix(2, 3, None)),
        ("mat2x3f", Matrix(2, 3, Some(F32))),
        ("mat2x3h", Matrix(2, 3, Some(F16))),
        ("mat2x4", Matrix(2, 4, None)),
        ("mat2x4f", Matrix(2, 4, Some(F32))),
        ("mat2x4h", Matrix(2, 4, Some(F16))),
        ("mat3x2", Matrix(3, 2, None)),
        ("mat3x2f", Matrix(3, 2, Some(F32))),
        ("mat3x2h", Matrix(3, 2, Some(F16))),
        ("mat3x3", Matrix(3, 3, None)),
        ("mat3x3f", Matrix(3, 3, Some(F32))),
        ("mat3x3h", Matrix(3, 3, Some(F16))),
        ("mat3x4", Matrix(3, 4, None)),
        ("mat3x4f", Matrix(3, 4, Some(F32))),
        ("mat3x4h", Matrix(3, 4, Some(F16))),
        ("mat4x2", Matrix(4, 2, None)),
        ("mat4x2f", Matrix(4, 2, Some(F32))),
        ("mat4x2h", Matrix(4, 2, Some(F16))),
        ("mat4x3", Matrix(4, 3, None)),
        ("mat4x3f", Matrix(4, 3, Some(F32))),
        ("mat4x3h", Matrix(4, 3, Some(F16))),
        ("mat4x4", Matrix(4, 4, None)),
        ("mat4x4f", Matrix(4, 4, Some(F32))),
        ("mat4x4h", Matrix(4, 4, Some(F16))),
        ("array", Array),
        ("atomic", Atomic),
        ("buffer", Buffer),
        ("ptr", Pointer),
        ("sampler", Sampler),
        ("sampler_comparison", ComparisonSampler),
    ]
};
