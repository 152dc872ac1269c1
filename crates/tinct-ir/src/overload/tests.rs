use super::*;
use crate::Builtin::*;
use crate::Scalar::{AbstractFloat, AbstractInt, F16, F32, I32, U32};
use crate::{Access, AddressSpace, Count, Dimension, Texture, TextureClass};
use expect_test::expect;

const INT: Type = Type::ABSTRACT_INT;
const FLOAT: Type = Type::ABSTRACT_FLOAT;

/// The overload that a call resolves to, spelled out.
fn resolved(
    module: &mut Module,
    callee: Builtin,
    template: Option<Type>,
    args: &[Type],
    all_const: bool,
) -> Option<String> {
    let signature = builtin(&module.types, callee, template, args, all_const)?;
    let result = signature.result(module);
    assert!(signature.gives(&module.types, result));
    let params: Vec<_> =
        signature.params().iter().map(|&ty| module.spell(ty).to_string()).collect();
    Some(format!("{} -> {}", params.join(", "), module.spell(result)))
}

#[track_caller]
fn check(callee: Builtin, args: &[Type], all_const: bool, expected: Option<&str>) {
    assert_eq!(resolved(&mut Module::new(""), callee, None, args, all_const).as_deref(), expected);
}

#[test]
fn arguments_take_the_conversion_of_lowest_rank() {
    check(Max, &[INT, INT], true, Some("abstract-int, abstract-int -> abstract-int"));
    check(Max, &[INT, FLOAT], true, Some("abstract-float, abstract-float -> abstract-float"));
    check(Max, &[INT, Type::U32], true, Some("u32, u32 -> u32"));
    check(Sqrt, &[INT], true, Some("abstract-float -> abstract-float"));
    check(CountOneBits, &[INT], true, Some("i32 -> i32"));
    check(Max, &[FLOAT, Type::U32], true, None);
    check(Max, &[Type::F32, Type::vector(F32, 2)], true, None);
    check(Max, &[Type::F32], true, None);
}

#[test]
fn nothing_stays_abstract_beside_a_run_time_argument() {
    check(Select, &[INT, INT, Type::BOOL], false, Some("i32, i32, bool -> i32"));
    check(Ldexp, &[INT, Type::I32], false, Some("f32, i32 -> f32"));
    assert_eq!(binary(BinaryOp::ShiftLeft, INT, Type::U32, false).unwrap().result, Type::I32);
    assert_eq!(binary(BinaryOp::ShiftLeft, INT, Type::U32, true).unwrap().result, INT);
}

#[test]
fn some_results_are_structs() {
    check(Frexp, &[Type::vector(F16, 2)], false, Some("vec2<f16> -> __frexp_result_vec2_f16"));
    let atomic = |access| Type::pointer(AddressSpace::Storage, Type::atomic(U32), access);
    let expected = "ptr<storage, atomic<u32>, read_write>, u32, u32 \
        -> __atomic_compare_exchange_result_u32";
    check(AtomicCompareExchangeWeak, &[atomic(Access::ReadWrite), INT, INT], false, Some(expected));
    check(AtomicLoad, &[atomic(Access::Read)], false, None);
}

#[test]
fn operators_resolve_as_their_rows_would() {
    let types = &Types::default();
    let all =
        operators::SHAPES.map(|shape| crate::Scalar::ALL.map(|scalar| shape.with_scalar(scalar)));
    let all = [all.as_flattened(), &[Type::atomic(U32), Type::SAMPLER]].concat();
    let pairs = || all.iter().flat_map(|&left| all.iter().map(move |&right| [left, right]));
    for (&op, all_const) in BinaryOp::ALL.iter().flat_map(|op| [(op, false), (op, true)]) {
        for args in pairs() {
            let call = Call { types, template: None, args: &args, all_const };
            let expected = table::binary(op).iter().find_map(|row| call.match_row(Abs, row));
            let expected = expected.map(|it| (it.params[0], it.params[1], it.result));
            let found = binary(op, args[0], args[1], all_const);
            assert_eq!(found.map(|it| (it.left, it.right, it.result)), expected, "{op} {args:?}");
        }
    }
}

#[test]
fn products_follow_the_shapes_of_their_operands() {
    let product = |a, b| binary(BinaryOp::Multiply, a, b, false).map(|found| found.result);
    let (matrix, vector) = (Type::matrix(F32, 2, 3), |lanes| Type::vector(F32, lanes));
    assert_eq!(product(matrix, vector(2)), Some(vector(3)));
    assert_eq!(product(vector(3), matrix), Some(vector(2)));
    assert_eq!(product(matrix, Type::matrix(F32, 4, 2)), Some(Type::matrix(F32, 4, 3)));
    assert_eq!(product(INT, matrix), Some(matrix));
    assert_eq!(product(matrix, matrix), None);
    assert_eq!(unary(UnaryOp::Negate, matrix), None);
    assert_eq!(unary(UnaryOp::Negate, Type::U32), None);
}

#[test]
fn template_arguments_choose_the_result() {
    let mut module = Module::new("");
    let mut cast = |to, from| resolved(&mut module, Bitcast, Some(to), &[from], true);
    assert_eq!(cast(Type::F32, INT).unwrap(), "i32 -> f32");
    assert_eq!(cast(Type::U32, INT).unwrap(), "abstract-int -> u32");
    assert_eq!(cast(Type::vector(F16, 2), FLOAT).unwrap(), "f32 -> vec2<f16>");
    assert_eq!(cast(Type::F16, Type::U32), None);
    assert_eq!(cast(Type::BOOL, Type::U32), None);

    let buffer = module.types.buffer(Count::Runtime);
    let pointer = Type::pointer(AddressSpace::Storage, buffer, Access::Read);
    let mut view = |callee, to, args: &[Type]| resolved(&mut module, callee, Some(to), args, false);
    let expected = "ptr<storage, buffer, read>, i32 -> ptr<storage, f32, read>";
    assert_eq!(view(BufferView, Type::F32, &[pointer, INT]).unwrap(), expected);
    assert_eq!(view(BufferView, Type::atomic(I32), &[pointer, INT]), None);
    assert_eq!(view(BufferArrayView, Type::F32, &[pointer, INT, INT]), None);
}

#[test]
fn a_texture_decides_the_other_parameters() {
    let mut module = Module::new("");
    let flat = Texture::d2(TextureClass::Depth);
    let cube = module.types.add_texture(Texture { dimension: Dimension::Cube, ..flat });
    let flat = module.types.add_texture(flat);
    let ints = |lanes| Type::vector(AbstractInt, lanes);
    let args = [flat, Type::SAMPLER, ints(2), INT, ints(2)];
    assert_eq!(
        resolved(&mut module, TextureSampleLevel, None, &args, false).unwrap(),
        "texture_depth_2d, sampler, vec2<f32>, i32, vec2<i32> -> f32"
    );
    let sample = |args: &[Type]| builtin(&module.types, TextureSampleLevel, None, args, false);
    assert!(sample(&args).unwrap().needs_const(4));
    assert!(sample(&args[..4]).is_some() && sample(&args[..3]).is_none());
    assert!(sample(&[cube, Type::SAMPLER, ints(3), INT, ints(3)]).is_none());
}

#[test]
fn composites_convert_as_their_scalars_do() {
    let mut module = Module::new("");
    let mut array = |ty, count| module.types.array(ty, Count::Fixed(count)).unwrap();
    let [ints, floats, halves, concrete] =
        [AbstractInt, AbstractFloat, F16, I32].map(|scalar| array(Type::vector(scalar, 2), 3));
    let longer = array(Type::vector(F16, 2), 4);
    assert_eq!(common(&module.types, floats, ints), Some(floats));
    assert_eq!(common(&module.types, floats, concrete), None);
    assert!(converts(&module.types, ints, halves) && !converts(&module.types, ints, longer));
    assert!(
        !converts(&module.types, INT, Type::atomic(I32))
            && !converts(&module.types, INT, Type::BOOL)
    );
    assert_eq!(concretize(&mut module, ints), concrete);

    let parts = module.types.result_struct(&mut module.names, Modf, FLOAT);
    let concrete = concretize(&mut module, parts);
    assert_eq!(module.spell(concrete).to_string(), "__modf_result_f32");
    assert!(converts(&module.types, parts, concrete) && !converts(&module.types, concrete, parts));
}

#[test]
fn only_the_nearest_overloads_are_offered() {
    let mut module = Module::new("");
    let texture = module.types.add_texture(Texture::d2(TextureClass::Sampled(U32)));
    let vector = Type::vector(F32, 3);
    let calls: [(Callee, Option<Type>, &[Type]); 8] = [
        (Callee::Binary(BinaryOp::Multiply), None, &[Type::F32, Type::U32]),
        (Callee::Binary(BinaryOp::Multiply), None, &[Type::matrix(F32, 4, 4), vector]),
        (Callee::Unary(UnaryOp::Negate), None, &[Type::U32]),
        (Callee::Builtin(Mix), None, &[vector, vector, Type::I32]),
        (Callee::Builtin(Bitcast), Some(Type::vector(U32, 2)), &[vector]),
        (Callee::Builtin(AtomicAdd), None, &[Type::U32, INT]),
        (Callee::Builtin(TextureLoad), None, &[texture, INT]),
        (Callee::Builtin(TextureSample), None, &[texture]),
    ];
    let offers = calls.map(|(callee, to, args)| nearest(&module, callee, to, args).join("\n"));
    expect![[r#"
        V * V -> V, where T is i32, u32, f32 or f16; V is T or vecN<T>

        matCxR<T> * vecC<T> -> vecR<T>, where T is f32 or f16

        -V -> V, where T is i32, f32 or f16; V is T or vecN<T>

        mix(a: vecN<T>, b: vecN<T>, blend: T) -> vecN<T>, where T is f32 or f16

        bitcast<W>(e: V) -> W, where T is i32, u32 or f32; V is T or vecN<T>; U is i32, u32 or f32; W is U or vecN<U>

        atomicAdd(p: ptr<AS, atomic<T>, read_write>, value: T) -> T, where AS is storage or workgroup; T is i32 or u32

        textureLoad(t: texture_2d<u32>, coords: vec2<i32> or vec2<u32>, level: i32 or u32) -> vec4<u32>

        textureSample(t: texture_2d<f32>, s: sampler, coords: vec2<f32>) -> vec4<f32>
        textureSample(t: texture_2d<f32>, s: sampler, coords: vec2<f32>, offset: vec2<i32>) -> vec4<f32>"#]].assert_eq(&offers.join("\n\n"));
}
