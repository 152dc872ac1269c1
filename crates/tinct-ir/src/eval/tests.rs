use super::half::f16_from_bits;
use super::*;
use crate::BinaryOp::*;
use crate::Number::*;
use crate::{Code, Count, Scalar};

fn code<T>(result: Result<T, Fault>) -> Result<T, Code> {
    result.map_err(|fault| fault.at(Span::NONE).code)
}

#[test]
fn every_finite_f16_keeps_its_bits() {
    for bits in (0..=u16::MAX).filter(|bits| bits & 0x7c00 != 0x7c00) {
        let value = f16_from_bits(bits);
        assert_eq!(f16_bits(value), bits);
        assert_eq!(round_to_f16(value.into()).to_bits(), value.to_bits());
    }
    assert_eq!([0x3c00, 0xc000, 0x7bff].map(f16_from_bits), [1.0, -2.0, 65504.0]);
    assert_eq!(f16_from_bits(1), 0.5f32.powi(24));
}

#[test]
fn f16_rounds_once_to_nearest_even() {
    for bits in 0..0x7bff {
        let (low, high) = (f16_from_bits(bits), f16_from_bits(bits + 1));
        let middle = (f64::from(low) + f64::from(high)) / 2.0;
        assert_eq!(round_to_f16(middle), if bits % 2 == 0 { low } else { high });
        // By way of `f32`, these two would be taken for ties.
        assert_eq!(round_to_f16(middle.next_down()), low);
        assert_eq!(round_to_f16(middle.next_up()), high);
    }
    assert_eq!(round_to_f16(-65504.5), f32::NEG_INFINITY);
}

#[test]
fn only_concrete_integers_wrap() {
    assert_eq!(binary(Add, I32(i32::MAX), I32(1)), Ok(I32(i32::MIN)));
    assert_eq!(binary(Multiply, U32(u32::MAX), U32(u32::MAX)), Ok(U32(1)));
    assert_eq!(unary(UnaryOp::Negate, I32(i32::MIN)), I32(i32::MIN));
    assert_eq!(code(binary(Add, AbstractInt(i64::MAX), AbstractInt(1))), Err(Code::Overflow));
    assert_eq!(code(binary(Divide, I32(i32::MIN), I32(-1))), Err(Code::Overflow));
    assert_eq!(code(binary(Remainder, I32(i32::MIN), I32(-1))), Err(Code::Overflow));
    assert_eq!(binary(Remainder, I32(-7), I32(2)), Ok(I32(-1)));
}

#[test]
fn a_left_shift_may_lose_no_bits() {
    assert_eq!(binary(ShiftLeft, I32(-1), U32(31)), Ok(I32(i32::MIN)));
    assert_eq!(binary(ShiftLeft, AbstractInt(0), U32(100)), Ok(AbstractInt(0)));
    assert_eq!(binary(ShiftRight, AbstractInt(-5), U32(100)), Ok(AbstractInt(-1)));
    assert_eq!(code(binary(ShiftLeft, I32(1), U32(31))), Err(Code::Overflow));
    assert_eq!(code(binary(ShiftLeft, AbstractInt(-1), U32(64))), Err(Code::Overflow));
    assert_eq!(code(binary(ShiftRight, U32(0), U32(32))), Err(Code::ShiftTooLarge));
}

#[test]
fn floats_overflow_at_their_own_precision() {
    assert_eq!(binary(Add, F32(f32::MAX), F32(1e30)), Ok(F32(f32::MAX)));
    assert_eq!(binary(Add, F16(2048.0), F16(1.0)), Ok(F16(2048.0)));
    assert_eq!(binary(Add, F16(65504.0), F16(0.5f32.powi(24))), Ok(F16(65504.0)));
    assert_eq!(code(binary(Add, F16(65504.0), F16(1.0))), Err(Code::Overflow));
    assert_eq!(code(binary(Remainder, F32(1e30), F32(1e-30))), Err(Code::Overflow));
    assert_eq!(code(binary(Divide, F32(0.0), F32(-0.0))), Err(Code::DivisionByZero));
}

#[test]
fn conversions_clamp_to_integers_and_fail_to_floats() {
    assert_eq!(convert(F32(1e20), Scalar::I32), Ok(I32(2_147_483_520)));
    assert_eq!(convert(F32(1e20), Scalar::U32), Ok(U32(4_294_967_040)));
    assert_eq!(convert(AbstractFloat(1e20), Scalar::U32), Ok(U32(u32::MAX)));
    assert_eq!(convert(F16(-3.5), Scalar::U32), Ok(U32(0)));
    assert_eq!(convert(I32(-1), Scalar::U32), Ok(U32(u32::MAX)));
    assert_eq!(convert(F32(-0.0), Scalar::Bool), Ok(Bool(false)));
    assert_eq!(code(convert(AbstractInt(-1), Scalar::U32)), Err(Code::ValueOutOfRange));
    assert_eq!(code(convert(AbstractFloat(3.4028235e38), Scalar::F32)), Err(Code::ValueOutOfRange));
}

#[test]
fn pipeline_constants_convert_as_in_webgpu() {
    assert_eq!(convert_override_value(0.5, Scalar::Bool), Some(Bool(true)));
    assert_eq!(convert_override_value(-0.9, Scalar::U32), Some(U32(0)));
    assert_eq!(convert_override_value(-1.0, Scalar::U32), None);
    assert_eq!(convert_override_value(2_147_483_647.9, Scalar::I32), Some(I32(i32::MAX)));
    assert_eq!(convert_override_value(1e300, Scalar::I32), None);
    assert_eq!(convert_override_value(65505.0, Scalar::F16), None);
    assert_eq!(convert_override_value(f64::NAN, Scalar::Bool), None);
}

#[test]
fn converting_shared_arrays_does_not_expand_them() {
    let mut module = Module::new("");
    let nest = |module: &mut Module, leaves: [Number; 2]| {
        let mut pair = leaves.map(|leaf| module.constants.number(leaf));
        for _ in 0..29 {
            let ty = module.types.array(module.constants.ty(pair[0]), Count::Fixed(2)).unwrap();
            pair = [pair, [pair[1], pair[0]]]
                .map(|elements| module.constants.composite(&module.types, ty, &elements));
        }
        pair[0]
    };
    let from = nest(&mut module, [AbstractInt(1), AbstractInt(2)]);
    let to = nest(&mut module, [F32(1.0), F32(2.0)]);
    let ty = module.constants.ty(to);
    assert_eq!(evaluate(&mut module, Operation::Convert, ty, &[from], Span::NONE), Ok(to));
}
