//! The transforms that only back ends use: WGSL in, IR text out.

use expect_test::{Expect, expect};
use tinct_transform::engine::{self, Transform};
use tinct_transform::transforms::*;

#[track_caller]
fn check(transforms: &[&dyn Transform], source: &str, expected: Expect) {
    let module = tinct_check::check(source, &tinct_check::Features::ALL).module.unwrap();
    let first: [&dyn Transform; _] = [
        &SingleEntryPoint::default(),
        &SubstituteOverrides::default(),
        &TargetPolyfills(tinct_ir::Polyfills::WORKGROUP_UNIFORM_LOAD),
    ];
    let lowered = engine::run(&module, &[&first, transforms].concat()).unwrap();
    expected.assert_eq(&tinct_ir::text(&lowered));
}

#[test]
fn a_uniform_load_is_a_load_between_barriers() {
    let source = "
        var<workgroup> w: atomic<u32>;
        @compute @workgroup_size(1) fn main() { let seen = workgroupUniformLoad(&w); }";
    check(
        &[],
        source,
        expect![[r#"
        var w: ptr<workgroup, atomic<u32>>

        @compute @workgroup_size(1i, 1i, 1i)
        fn main() {
          workgroupBarrier()
          %seen: u32 = atomicLoad(w)
          workgroupBarrier()
          return
        }
    "#]],
    );
}

#[test]
fn a_discarded_fragment_goes_on_but_writes_no_buffer() {
    let source = "
        @group(0) @binding(0) var<storage, read_write> count: atomic<u32>;
        var<private> own: u32;
        @fragment fn main() { discard; own = atomicAdd(&count, 1); }";
    check(
        &[&DemoteToHelper],
        source,
        expect![[r#"
        @group(0) @binding(0) var count: ptr<storage, atomic<u32>, read_write>
        var own: ptr<private, u32>
        var discarded: ptr<private, bool>

        @fragment
        fn main() {
          store discarded, true
          %1: ptr<function, u32> = var 0u
          %2: bool = load discarded
          %3: bool = !%2
          if %3 {
            %4: u32 = atomicAdd(count, 1u)
            store %1, %4
          }
          %5: u32 = load %1
          store own, %5
          %6: bool = load discarded
          if %6 {
            discard
          }
          return
        }
    "#]],
    );
}

#[test]
fn a_store_to_a_buffer_leaves_padding_alone() {
    let source = "
        struct Padded { a: f32, b: mat2x3f }
        @group(0) @binding(0) var<uniform> given: Padded;
        @group(0) @binding(1) var<storage, read_write> copy: Padded;
        @compute @workgroup_size(1) fn main() { copy = given; }";
    check(
        &[&SplitBufferAccess],
        source,
        expect![[r#"
        @size(48) @align(16) struct Padded {
          @offset(0) a: f32
          @offset(16) b: mat2x3<f32>
        }

        @group(0) @binding(0) var given: ptr<uniform, Padded>
        @group(0) @binding(1) var copy: ptr<storage, Padded, read_write>

        @compute @workgroup_size(1i, 1i, 1i)
        fn main() {
          %1: ptr<uniform, f32> = given.a
          %2: f32 = load %1
          %3: ptr<uniform, mat2x3<f32>> = given.b
          %4: mat2x3<f32> = load %3
          %5: Padded = construct(%2, %4)
          %6: ptr<storage, f32, read_write> = copy.a
          %7: f32 = %5.a
          store %6, %7
          %8: ptr<storage, mat2x3<f32>, read_write> = copy.b
          %9: mat2x3<f32> = %5.b
          %10: ptr<storage, vec3<f32>, read_write> = %8.0
          %11: vec3<f32> = %9.0
          store %10, %11
          %12: ptr<storage, vec3<f32>, read_write> = %8.1
          %13: vec3<f32> = %9.1
          store %12, %13
          return
        }
    "#]],
    );
}

#[test]
fn inputs_and_outputs_become_variables() {
    let source = "
        enable f16;
        struct Out { @location(0) shade: f16, @builtin(sample_mask) mask: u32 }
        @fragment fn main(@location(1) light: f16) -> Out { return Out(light, 1); }";
    check(
        &[&IoVariables { widen_f16: true, mask_is_array: true }],
        source,
        expect![[r#"
        @size(8) @align(4) struct Out {
          @offset(0) @location(0) shade: f16
          @offset(4) @builtin(sample_mask) mask: u32
        }

        @location(1) var light: ptr<input, f32>
        @builtin(sample_mask) var mask: ptr<output, array<u32, 1>>
        @location(0) var shade: ptr<output, f32>

        @fragment
        fn main() {
          %1: f32 = load light
          %light: f16 = convert %1
          %2: Out = construct(%light, 1u)
          %3: ptr<output, u32> = mask.0
          %4: f16 = %2.shade
          %5: f32 = convert %4
          store shade, %5
          %6: u32 = %2.mask
          store %3, %6
          return
        }
    "#]],
    );
}

#[test]
fn a_function_is_copied_for_each_path_that_it_is_given() {
    let source = "
        var<private> one: u32;
        var<private> many: array<u32, 4>;
        fn clear(p: ptr<private, u32>) { *p = 0; }
        @compute @workgroup_size(1) fn main() { clear(&many[one]); clear(&one); clear(&many[one + 1]); }";
    check(
        &[&DirectAccess],
        source,
        expect![[r#"
        var one: ptr<private, u32>
        var many: ptr<private, array<u32, 4>>

        fn clear.1(%index: u32) {
          %p: ptr<private, u32> = many[%index]
          store %p, 0u
          return
        }

        fn clear() {
          store one, 0u
          return
        }

        @compute @workgroup_size(1i, 1i, 1i)
        fn main() {
          %1: u32 = load one
          %2: ptr<private, u32> = many[%1]
          call clear.1(%1)
          call clear()
          %3: u32 = load one
          %4: u32 = %3 + 1u
          %5: ptr<private, u32> = many[%4]
          call clear.1(%4)
          return
        }
    "#]],
    );
}

#[test]
fn a_uniform_that_breaks_std140_is_read_as_rows() {
    let source = "
        @group(0) @binding(0) var<uniform> turn: mat2x2f;
        @fragment fn main(@location(0) @interpolate(flat) i: u32) { let column = turn[i]; }";
    check(
        &[&SplitBufferAccess, &DirectAccess, &FlattenBuffers],
        source,
        expect![[r#"
        @group(0) @binding(0) var turn: ptr<uniform, array<vec4<u32>, 1>>

        @fragment
        fn main(@location(0) @interpolate(flat) %i: u32) {
          %1: u32 = %i >> 1u
          %2: ptr<uniform, vec4<u32>> = turn[%1]
          %3: u32 = %i * 2u
          %4: u32 = %3 & 3u
          %5: ptr<uniform, u32> = %2[%4]
          %6: u32 = load %5
          %7: f32 = bitcast(%6)
          %8: u32 = %i >> 1u
          %9: ptr<uniform, vec4<u32>> = turn[%8]
          %10: u32 = %i * 2u
          %11: u32 = %10 + 1u
          %12: u32 = %11 & 3u
          %13: ptr<uniform, u32> = %9[%12]
          %14: u32 = load %13
          %15: f32 = bitcast(%14)
          %column: vec2<f32> = construct(%7, %15)
          return
        }
    "#]],
    );
}

#[test]
fn a_value_is_put_in_memory_once_to_be_indexed() {
    let source = "
        @fragment fn main(@location(0) @interpolate(flat) i: u32) {
            let pair = array(i, 2);
            let sum = pair[i] + pair[i + 1];
        }";
    check(
        &[&SpillIndexedValues],
        source,
        expect![[r#"
        @fragment
        fn main(@location(0) @interpolate(flat) %i: u32) {
          %pair: array<u32, 2> = construct(%i, 2u)
          %1: ptr<function, array<u32, 2>> = var %pair
          %2: ptr<function, u32> = %1[%i]
          %3: u32 = load %2
          %4: u32 = %i + 1u
          %5: ptr<function, u32> = %1[%4]
          %6: u32 = load %5
          %sum: u32 = %3 + %6
          return
        }
    "#]],
    );
}
