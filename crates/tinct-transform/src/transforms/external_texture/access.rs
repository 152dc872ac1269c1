//! The three texture functions, on the parts of an external texture.

use super::Parts;
use super::params::Field;
use crate::engine::Builder;
use tinct_ir::BinaryOp::{Divide, Equal, Less, Multiply, NotEqual, Subtract};
use tinct_ir::{Builtin, Op, Scalar, Type, Value};

const PLACE: Type = Type::vector(Scalar::F32, 2);
const SIZE: Type = Type::vector(Scalar::U32, 2);
const RGB: Type = Type::vector(Scalar::F32, 3);
const TEXEL: Type = Type::vector(Scalar::F32, 4);

/// `rest` is the arguments after the texture. The helpers of a texture that `is_alone` have no
/// other to serve, so they name its variables, which spares `direct-access` a walk.
pub(super) fn call(
    b: &mut Builder<'_>,
    builtin: Builtin,
    parts: Parts,
    rest: &[Value],
    is_alone: bool,
) -> Value {
    let [plane0, plane1, params] = parts;
    let is_variable = |value: Value| is_alone && value.as_global().is_some();
    match (builtin, rest) {
        (Builtin::TextureLoad, &[coords]) => {
            let (name, coords) = ("load_external", b.convert(coords, Scalar::U32));
            if is_variable(plane0) {
                b.call_helper_on(name, TEXEL, [plane0], [coords], |b, [coords]| {
                    load(b, [plane0, plane1, params, coords])
                })
            } else {
                b.call_helper(name, TEXEL, [plane0, plane1, params, coords], load)
            }
        }
        (Builtin::TextureSampleBaseClampToEdge, &[sampler, coords]) => {
            let name = "sample_external";
            if is_variable(plane0) && is_variable(sampler) {
                b.call_helper_on(name, TEXEL, [plane0, sampler], [coords], |b, [coords]| {
                    sample(b, [plane0, plane1, params, sampler, coords])
                })
            } else {
                b.call_helper(name, TEXEL, [plane0, plane1, params, sampler, coords], sample)
            }
        }
        _ => field(b, params, Field::Size),
    }
}

fn load(b: &mut Builder<'_>, [plane0, plane1, params, coords]: [Value; 4]) -> Value {
    let size = field(b, params, Field::Size);
    let last = b.binary(size, Subtract, 1);
    let corner = b.min(coords, last);
    let (corner, size) = (b.convert(corner, Scalar::F32), b.convert(size, Scalar::F32));
    let centre = b.add(corner, 0.5);
    let shown = b.binary(centre, Divide, size);
    let transform = field(b, params, Field::Transform);
    let place = place_in_planes(b, transform, shown);
    read_planes(b, [plane0, plane1, params], |b, plane| {
        let size = plane_size(b, plane);
        let (texel, last) = (b.multiply(place, size), b.binary(size, Subtract, 1));
        let texel = b.clamp(texel, 0, last);
        let (texel, level) = (b.convert(texel, Scalar::U32), b.u32(0));
        b.builtin(Builtin::TextureLoad, TEXEL, [plane, texel, level])
    })
}

fn sample(b: &mut Builder<'_>, [plane0, plane1, params, sampler, coords]: [Value; 5]) -> Value {
    let transform = field(b, params, Field::Transform);
    let place = place_in_planes(b, transform, coords);
    let corners = [0, 1].map(|corner| {
        let corner = b.constant(PLACE, corner);
        place_in_planes(b, transform, corner)
    });
    let (low, high) = (b.apply(Builtin::Min, corners), b.apply(Builtin::Max, corners));
    read_planes(b, [plane0, plane1, params], |b, plane| {
        // Filtering must take in nothing from outside the crop.
        let (half, size) = (b.constant(PLACE, 0.5), plane_size(b, plane));
        let margin = b.binary(half, Divide, size);
        let (low, high) = (b.add(low, margin), b.subtract(high, margin));
        let above_low = b.apply(Builtin::Max, [place, low]);
        let (inside, level) = (b.min(above_low, high), b.zero(Type::F32));
        b.builtin(Builtin::TextureSampleLevel, TEXEL, [plane, sampler, inside, level])
    })
}

fn field(b: &mut Builder<'_>, params: Value, field: Field) -> Value {
    let pointer = b.component(params, field as u32);
    b.load(pointer)
}

fn plane_size(b: &mut Builder<'_>, plane: Value) -> Value {
    let size = b.builtin(Builtin::TextureDimensions, SIZE, [plane]);
    b.convert(size, Scalar::F32)
}

fn place_in_planes(b: &mut Builder<'_>, transform: Value, shown: Value) -> Value {
    let one = b.constant(Type::F32, 1);
    let shown = b.construct(PLACE.with_lanes(3), [shown, one]);
    b.push(Op::Binary(Multiply, shown, transform), PLACE)
}

/// The colour of a texel, of which `read` gives each plane's share.
fn read_planes(
    b: &mut Builder<'_>,
    [plane0, plane1, params]: Parts,
    read: impl Fn(&mut Builder<'_>, Value) -> Value,
) -> Value {
    let first = read(b, plane0);
    let color = b.var(first);
    b.name(color, "color");

    let planes = field(b, params, Field::PlaneCount);
    let is_yuv = b.binary(planes, Equal, 2);
    b.when(is_yuv, |b| {
        let second = read(b, plane1);
        let (y, uv, one) =
            (b.component(first, 0), b.swizzle(second, &[0, 1]), b.constant(Type::F32, 1));
        let (yuv, matrix) = (b.construct(TEXEL, [y, uv, one]), field(b, params, Field::YuvToRgb));
        let rgb = b.push(Op::Binary(Multiply, yuv, matrix), RGB);
        let opaque = b.construct(TEXEL, [rgb, one]);
        b.store(color, opaque);
    });

    let convert = field(b, params, Field::ConvertGamut);
    let convert = b.binary(convert, NotEqual, 0);
    b.when(convert, |b| {
        let source = b.load(color);
        let (rgb, alpha) = (b.swizzle(source, &[0, 1, 2]), b.component(source, 3));
        let (linear, gamut) =
            (transfer(b, params, Field::Decode, rgb), field(b, params, Field::Gamut));
        let linear = b.push(Op::Binary(Multiply, gamut, linear), RGB);
        let rgb = transfer(b, params, Field::Encode, linear);
        let converted = b.construct(TEXEL, [rgb, alpha]);
        b.store(color, converted);
    });
    b.load(color)
}

/// ICC's parametric curve, mirrored for negative `x`: `c·x + f` below `d`, else `(a·x + b)^g + e`.
fn transfer(b: &mut Builder<'_>, params: Value, which: Field, rgb: Value) -> Value {
    let [gabc, def] = [0, 1].map(|index| {
        let curve = b.component(params, which as u32);
        let row = b.component(curve, index);
        b.load(row)
    });
    b.call_helper("apply_transfer", RGB, [rgb, gabc, def], |b, [rgb, rows @ ..]| {
        let [power, gain, shift, slope, knee, high_offset, low_offset] =
            std::array::from_fn(|index| {
                let coefficient = b.component(rows[index / 4], index as u32 % 4);
                b.splat(coefficient, 3)
            });
        let (x, sign) = (b.apply(Builtin::Abs, [rgb]), b.apply(Builtin::Sign, [rgb]));
        let (low, base) = (
            b.apply(Builtin::Fma, [slope, x, low_offset]),
            b.apply(Builtin::Fma, [gain, x, shift]),
        );
        let raised = b.apply(Builtin::Pow, [base, power]);
        let (high, is_low) = (b.add(raised, high_offset), b.binary(x, Less, knee));
        let magnitude = b.select(high, low, is_low);
        b.multiply(sign, magnitude)
    })
}
