//! The uniform buffer that the host fills for each external texture. Its layout is part of the
//! manual, in `docs/spirv.md`.
//!
//! ```wgsl
//! struct ExternalTextureParams {
//!     size: vec2u,              //   0  what `textureDimensions` gives
//!     plane_count: u32,         //   8  1: plane 0 is RGBA; 2: plane 0 is Y, and plane 1 is UV
//!     convert_gamut: u32,       //  12  unless 0, apply `decode`, `gamut` and `encode`
//!     yuv_to_rgb: mat3x4f,      //  16  rgb = vec4(y, u, v, 1) * yuv_to_rgb
//!     gamut: mat3x3f,           //  64  linear = gamut * linear
//!     decode: array<vec4f, 2>,  // 112  g, a, b, c, d, e, f of the curve to linear light
//!     encode: array<vec4f, 2>,  // 144  and of the one from linear light
//!     transform: mat2x3f,       // 176  place in the planes = vec3(place shown, 1) * transform
//! }                             // 208
//! ```
//!
//! Places run from 0 to 1. `transform` crops, turns and mirrors the frame.

use tinct_ir::{Count, Member, Module, Scalar, Type};

#[derive(Clone, Copy)]
pub(super) enum Field {
    Size,
    PlaneCount,
    ConvertGamut,
    YuvToRgb,
    Gamut,
    Decode,
    Encode,
    Transform,
}

pub(super) fn declare(module: &mut Module) -> Type {
    let matrix = |columns, rows| Type::matrix(Scalar::F32, columns, rows);
    let curve = module.types.array(Type::F32.with_lanes(4), Count::Fixed(2)).expect("it is small");
    let fields = [
        ("size", Type::U32.with_lanes(2)),
        ("plane_count", Type::U32),
        ("convert_gamut", Type::U32),
        ("yuv_to_rgb", matrix(3, 4)),
        ("gamut", matrix(3, 3)),
        ("decode", curve),
        ("encode", curve),
        ("transform", matrix(2, 3)),
    ];
    let members = fields.map(|(name, ty)| Member::new(module.names.add(name), ty)).into();
    let name = module.names.add("ExternalTextureParams");
    module.types.add_struct(name, members).expect("it is small")
}
