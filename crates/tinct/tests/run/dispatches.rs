use crate::{kernel, program, zeros};
use tinct::run::{Options, Value};

#[track_caller]
fn check<const N: usize>(declarations: &str, body: &str, expected: [u32; N]) {
    let mut options = zeros(N);
    options.subgroup_size = 4;
    let output = kernel(declarations, N as u32, body).run("main", &options).unwrap();
    assert_eq!(output.data["out"], expected.into());
}

#[test]
fn a_barrier_shows_what_the_others_wrote() {
    let body = "tile[i] = i + 1; workgroupBarrier(); out[i] = tile[3 - i];";
    check("var<workgroup> tile: array<u32, 4>;", body, [4, 3, 2, 1]);
    let body = "if i == 1 { one = 9; } out[i] = workgroupUniformLoad(&one); if i == 0 { one = 0; }";
    check("var<workgroup> one: u32;", body, [9, 9]);
}

#[test]
fn each_workgroup_and_each_invocation_starts_afresh() {
    let declarations = "var<workgroup> count: atomic<u32>; var<private> own = 10u;";
    let mut options = zeros(4);
    options.workgroups = [1, 2, 1];
    let output = kernel(declarations, 2, "own++; out[i] = own + atomicAdd(&count, 1);")
        .run("main", &options);
    assert_eq!(output.unwrap().data["out"], [11, 12, 11, 12].into());
}

#[test]
fn only_one_exchange_succeeds() {
    let body = "let r = atomicCompareExchangeWeak(&lock, 0, 5); out[i] = r.old_value * 2 + u32(r.exchanged);";
    check("var<workgroup> lock: atomic<u32>;", body, [1, 10]);
}

#[test]
fn a_subgroup_parts_and_comes_together_again() {
    const ENABLE: &str = "enable subgroups; diagnostic(off, subgroup_uniformity);";
    check(
        ENABLE,
        "out[i] = subgroupExclusiveAdd(i) + 10 * subgroupMax(i);",
        [30, 30, 31, 33, 50, 54],
    );
    let branch =
        "if i % 2 == 1 { out[i] = subgroupBallot(true).x; } out[i] += 100 * subgroupAdd(1u);";
    check(ENABLE, branch, [400, 410, 400, 410]);
    let turns =
        "for (var n = 0u; n <= i; n++) { if n == 0 && i == 3 { continue; } out[i] += count(); }";
    check(
        &format!("{ENABLE} fn count() -> u32 {{ return subgroupAdd(1u); }}"),
        turns,
        [3, 6, 8, 6],
    );
    check(ENABLE, "out[i] = quadSwapDiagonal(i) + 10 * subgroupShuffleXor(i, 1);", [13, 2, 31, 20]);
}

#[test]
fn raw_bytes_keep_their_padding() {
    let program = program(
        "struct S { a: u32, b: vec2u } @group(0) @binding(0) var<storage, read_write> s: S;
         @compute @workgroup_size(1) fn main() { s = S(); }",
    );
    let output = program.run("main", &Options::default().with("s", Value::Bytes(vec![7; 16])));
    assert_eq!(output.unwrap().data["s"], Value::Bytes([[0; 4], [7; 4], [0; 4], [0; 4]].concat()));
}

#[test]
fn a_view_reinterprets_its_buffer() {
    let body = "let view = bufferArrayView<array<f32>>(&bytes, 4 + i, 11 + i);
                view[1] = 1; out[0] = arrayLength(view); out[1] = bufferLength(&bytes);";
    let program = kernel("@group(0) @binding(1) var<storage, read_write> bytes: buffer;", 1, body);
    let output = program.run("main", &zeros(2).with("bytes", [0; 5])).unwrap();
    assert_eq!(output.data["out"], [2, 20].into());
    assert_eq!(output.data["bytes"], [0, 0, 1f32.to_bits(), 0, 0].into());
}

#[test]
fn texels_are_loaded_by_level_and_stored_by_format() {
    let declarations = "@group(0) @binding(1) var source: texture_2d_array<f32>;
                        @group(0) @binding(2) var image: texture_storage_2d<rg8unorm, write>;";
    let body = "textureStore(image, vec2(1, 0), textureLoad(source, vec2(0), 1, 1));
                out[0] = textureDimensions(source).x * 10 + textureNumLayers(source);";
    let texels = (0..6).map(|n| if n == 5 { [0.5, 7.0, 0.5, 0.5] } else { [0.0; 4] }).collect();
    let source = Value::of([("size", [2, 1, 2].into()), ("levels", 2.into()), ("texels", texels)]);
    let options =
        zeros(1).with("source", source).with("image", Value::of([("size", [2, 1].into())]));
    let output = kernel(declarations, 1, body).run("main", &options).unwrap();
    assert_eq!(output.data["out"], [22].into());
    let expected = [[0.0, 0.0, 0.0, 1.0], [128f32 / 255.0, 1.0, 0.0, 1.0]];
    assert_eq!(output.data["image"].member("texels"), Some(&expected.into()));
}
