use crate::{at, check, only, run};
use expect_test::expect;
use tinct::transforms::*;

#[test]
fn every_kind_of_index_is_clamped() {
    let source = "
        override n: i32;
        struct Tail { head: u32, rest: array<mat2x3f> }
        @group(0) @binding(0) var<storage> tail: Tail;
        var<workgroup> sized: array<f32, n>;
        fn f(i: i32, u: u32, v: vec4f) -> f32 {
            return tail.rest[i][u][i] + tail.rest[0][1][2] + tail.rest[5][0][0] + sized[u] + v[u];
        }";
    check(
        only(Robustness::default()),
        source,
        expect![[r#"
        struct Tail {
            head: u32,
            rest: array<mat2x3f>,
        }

        override n: i32;

        @group(0) @binding(0) var<storage> tail: Tail;
        var<workgroup> sized: array<f32, n>;

        fn f(i: i32, u: u32, v: vec4f) -> f32 {
            return tail.rest[min(u32(i), arrayLength(&tail.rest) - 1u)][min(u, 1u)][min(u32(i), 2u)] + tail.rest[0i][1].z + tail.rest[min(5u, arrayLength(&tail.rest) - 1u)][0].x + sized[min(u, u32(n) - 1u)] + v[min(u, 3u)];
        }
    "#]],
    );
}

#[test]
fn texel_addresses_are_clamped_and_stores_are_guarded() {
    let source = "
        @group(0) @binding(0) var layers: texture_2d_array<f32>;
        @group(0) @binding(1) var samples: texture_multisampled_2d<f32>;
        @group(0) @binding(2) var image: texture_storage_2d_array<rgba8unorm, write>;
        fn f(at: vec2i, i: u32) {
            textureStore(image, at, i, textureLoad(layers, at, i, i) + textureLoad(samples, at, i));
        }";
    check(
        only(Robustness::default()),
        source,
        expect![[r#"
        @group(0) @binding(0) var layers: texture_2d_array<f32>;
        @group(0) @binding(1) var samples: texture_multisampled_2d<f32>;
        @group(0) @binding(2) var image: texture_storage_2d_array<rgba8unorm, write>;

        fn f(at: vec2i, i: u32) {
            let v = min(i, textureNumLevels(layers) - 1u);
            let v_1 = textureLoad(layers, min(vec2u(at), textureDimensions(layers, v) - vec2u(1)), min(i, textureNumLayers(layers) - 1u), v) + textureLoad(samples, min(vec2u(at), textureDimensions(samples) - vec2u(1)), min(i, textureNumSamples(samples) - 1u));
            if all(vec2u(at) < textureDimensions(image)) & (i < textureNumLayers(image)) {
                textureStore(image, at, i, v_1);
            }
        }
    "#]],
    );
}

#[test]
fn an_exempt_binding_is_left_alone_unless_it_is_a_parameter() {
    let source = "
        @group(0) @binding(0) var<storage> rows: array<array<u32, 4>>;
        @group(0) @binding(1) var image: texture_2d<u32>;
        fn through(p: ptr<storage, array<u32, 4>>, i: u32) -> u32 { return p[i]; }
        fn f(i: u32) -> u32 {
            let row = &rows[i];
            let copy = *row;
            return row[i] + copy[i] + through(row, i) + textureLoad(image, vec2(i), i)[i];
        }";
    check(
        only(Robustness { exempt: vec![at(0, 0), at(0, 1)] }),
        source,
        expect![[r#"
        @group(0) @binding(0) var<storage> rows: array<array<u32, 4>>;
        @group(0) @binding(1) var image: texture_2d<u32>;

        fn through(p: ptr<storage, array<u32, 4>>, i: u32) -> u32 {
            return (*p)[min(i, 3u)];
        }

        fn f(i: u32) -> u32 {
            let row = &rows[i];
            let copy = *row;
            return (*row)[i] + copy[min(i, 3u)] + through(row, i) + textureLoad(image, vec2u(i), i)[min(i, 3u)];
        }
    "#]],
    );
}

#[test]
fn a_guarded_loop_leaves_its_function_with_a_return() {
    let source = "fn f(x: u32) -> u32 { loop { if x > 1 { return x; } } }";
    check(
        only(BoundLoops),
        source,
        expect![[r#"
            fn f(x: u32) -> u32 {
                var iterations: vec2u;
                loop {
                    iterations.x++;
                    iterations.y += u32(iterations.x == 0u);
                    if iterations.y == 4294967295u {
                        break;
                    }
                    if x > 1u {
                        return x;
                    }
                }
                return 0u;
            }
        "#]],
    );
}

#[test]
fn a_guard_does_not_carry_a_value_that_is_not_uniform_out_of_its_loop() {
    for body in [
        "loop { x = 1; break; }",
        "loop { x = 1; if x == size { break; } x = i; }",
        "loop { continuing { x = 1; break if x == size; } }",
        "loop { loop { let p = &x; *p = 1; break; } break; }",
        "loop { if size == 0 { return; break; } set_one(&x); break; }",
        "while set_one(&x) {}",
        "set_in_loop(&x);",
        "x = 1; loop { if i == 0 { break; x = 2; } }",
        "x = 1; read_in_loop(&x, &x);",
    ] {
        let source = format!(
            "@group(0) @binding(0) var<uniform> size: u32;
            fn read(p: ptr<function, u32>) {{ _ = *p; }}
            fn read_in_loop(p: ptr<function, u32>, q: ptr<function, u32>) {{
                loop {{ read(p); if *q == 1 {{ break; }} }}
            }}
            fn set_one(p: ptr<function, u32>) -> bool {{ *p = 1; return size > 1; }}
            fn set_in_loop(p: ptr<function, u32>) {{ loop {{ set_one(p); break; }} }}
            @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {{
                var x = i;
                {body}
                if x == 0 {{ workgroupBarrier(); }}
            }}"
        );
        let text = crate::text(&run(only(BoundLoops), &source).program);
        assert!(text.contains("iterations"), "{text}");
    }
}

#[test]
fn a_guard_does_not_make_dead_code_break_uniformity() {
    let source = "
        @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
            loop { switch i { case 0 { break; } default { return; } } }
            workgroupBarrier();
        }";
    assert!(crate::text(&run(only(BoundLoops), source).program).contains("workgroupBarrier"));
}

#[test]
fn each_entry_point_zeroes_the_variables_that_it_uses() {
    let source = "
        struct Cell { count: atomic<u32>, sums: array<f32, 2> }
        struct In { @builtin(local_invocation_index) index: u32 }
        var<workgroup> cells: array<Cell, 4>;
        var<workgroup> flag: bool;
        fn raise() { flag = true; }
        @compute @workgroup_size(2, 2) fn both(input: In) { raise(); cells[0].sums[0] = 1; }
        @compute @workgroup_size(1) fn one() { raise(); }
        @compute @workgroup_size(1) fn none() {}";
    check(
        only(ZeroWorkgroupMemory),
        source,
        expect![[r#"
            struct Cell {
                count: atomic<u32>,
                sums: array<f32, 2>,
            }

            struct In {
                @builtin(local_invocation_index) index: u32,
            }

            var<workgroup> cells: array<Cell, 4>;
            var<workgroup> flag: bool;

            fn raise() {
                flag = true;
            }

            @compute @workgroup_size(2, 2)
            fn both(input: In) {
                let v = input.index;
                if v < 1u {
                    flag = false;
                }
                atomicStore(&cells[v].count, 0u);
                for (var i = v; i < 8u; i += 4u) {
                    let v_1 = i;
                    cells[v_1 / 2u].sums[v_1 % 2u] = 0.0f;
                }
                workgroupBarrier();
                raise();
                cells[0].sums[0] = 1.0f;
            }

            @compute @workgroup_size(1)
            fn one(@builtin(local_invocation_index) local_invocation_index: u32) {
                flag = false;
                workgroupBarrier();
                raise();
            }

            @compute @workgroup_size(1)
            fn none() {
            }
        "#]],
    );
}

#[test]
fn overrides_may_size_the_arrays_and_the_workgroup() {
    let source = "
        override rows: i32;
        override width: u32;
        var<workgroup> table: array<array<u32, 3>, rows>;
        var<workgroup> bytes: buffer<width>;
        @compute @workgroup_size(width, 2) fn main() { _ = &table; _ = &bytes; }";
    check(
        only(ZeroWorkgroupMemory),
        source,
        expect![[r#"
            override rows: i32;
            override width: u32;

            var<workgroup> table: array<array<u32, 3>, rows>;
            var<workgroup> bytes: buffer<width>;

            @compute @workgroup_size(width, 2)
            fn main(@builtin(local_invocation_index) local_invocation_index: u32) {
                let v = u32(rows) * 3u;
                let v_1 = width * 2u;
                for (var i = local_invocation_index; i < v; i += v_1) {
                    let v_2 = i;
                    table[v_2 / 3u][v_2 % 3u] = 0u;
                }
                let v_3 = width / 4u;
                let v_4 = width * 2u;
                for (var i = local_invocation_index; i < v_3; i += v_4) {
                    *bufferView<u32>(&bytes, i * 4u) = 0u;
                }
                workgroupBarrier();
                _ = &table;
                _ = &bytes;
            }
        "#]],
    );
}

#[test]
fn zeroing_needs_no_guards() {
    let source =
        "var<workgroup> w: array<array<u32, 5>, 9>; @compute @workgroup_size(4) fn f() { _ = &w; }";
    let pipeline = only(ZeroWorkgroupMemory).then(BoundLoops).then(Robustness::default());
    assert_eq!(run(pipeline, source).applied, ["zero-workgroup-memory"]);
}
