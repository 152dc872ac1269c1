//! The uniform buffer that the host fills for each external texture. Its layout is part of the
//! manual, in `docs/spirv.md`.
//!
//! ```wgsl
//! struct TransferFunction { g: f32, a: f32, b: f32, c: f32, d: f32, e: f32, @size(8) f: f32 }
//!
//! struct ExternalTextureParams {
//!     size: vec2u,              //   0  what `textureDimensions` gives
//!     plane_count: u32,         //   8  1: plane 0 is RGBA; 2: plane 0 is Y, and plane 1 is UV
//!     convert_gamut: u32,       //  12  unless 0, apply `decode`, `gamut` and `encode`
//!     yuv_to_rgb: mat3x4f,      //  16  rgb = vec4(y, u, v, 1) * yuv_to_rgb
//!     gamut: mat3x3f,           //  64  linear = gamut * linear
//!     decode: TransferFunction, // 112  to linear light
//!     encode: TransferFunction, // 144  from linear light
//!     transform: mat2x3f,       // 176  place in the planes = vec3(place shown, 1) * transform
//! }                             // 208
//! ```
//!
//! Places run from 0 to 1. `transform` crops, turns and mirrors the frame.

use tinct_ir::{Member, Module, Scalar, Type};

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
    let mut coefficients =
        members(module, ["g", "a", "b", "c", "d", "e", "f"].map(|name| (name, Type::F32)));
    coefficients[6].size = Some(8);
    let transfer = add_struct(module, "TransferFunction", coefficients);
    let fields = [
        ("size", Type::U32.with_lanes(2)),
        ("plane_count", Type::U32),
        ("convert_gamut", Type::U32),
        ("yuv_to_rgb", matrix(3, 4)),
        ("gamut", matrix(3, 3)),
        ("decode", transfer),
        ("encode", transfer),
        ("transform", matrix(2, 3)),
    ];
    let fields = members(module, fields);
    add_struct(module, "ExternalTextureParams", fields)
}

fn members<const N: usize>(module: &mut Module, fields: [(&str, Type); N]) -> Vec<Member> {
    fields.map(|(name, ty)| Member::new(module.names.add(name), ty)).into()
}

fn add_struct(module: &mut Module, name: &str, members: Vec<Member>) -> Type {
    module.types.add_struct(module.names.add(name), members).expect("it is small")
}
