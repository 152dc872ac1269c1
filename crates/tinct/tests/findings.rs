//! What the fuzzer and the generated programs have found, each cut down to the fault.

use tinct::Program;

const OUT: &str = "@group(0) @binding(0) var<storage, read_write> out: array<u32, 4>;";

fn kernel(declarations: &str, body: &str) -> Program {
    let source = format!("{OUT} {declarations} @compute @workgroup_size(1) fn main() {{ {body} }}");
    Program::from_wgsl(&source).unwrap()
}

/// HLSL, MSL, GLSL and WGSL. The last must be valid.
fn texts(program: &Program) -> [String; 4] {
    let wgsl = program.to_wgsl(&Default::default()).unwrap().text;
    Program::from_wgsl(&wgsl).unwrap();
    [
        program.to_hlsl("main", &Default::default()).unwrap().text,
        program.to_msl("main", &Default::default()).unwrap().text,
        program.to_glsl("main", &Default::default()).unwrap().text,
        wgsl,
    ]
}

#[test]
fn a_loop_may_update_a_place_that_is_no_variable() {
    for text in texts(&kernel("", "for (; out[0] < 9; out[0]++) {}")) {
        assert!(text.contains("for (; "), "{text}");
    }
}

#[test]
fn nothing_follows_a_runtime_sized_array_in_msl() {
    let declarations = "struct S { @align(32) a: u32, tail: array<u32> }
                        @group(0) @binding(1) var<storage> s: S;";
    let [_, msl, ..] = texts(&kernel(declarations, "out[0] = s.tail[1];"));
    assert!(msl.contains("uint tail[1];\n};"), "{msl}");
}

#[test]
fn an_override_cannot_give_wgsl_output_an_array_that_is_too_long() {
    for user in ["var<workgroup> tile: Tile;", "fn f(tile: ptr<workgroup, Tile>) {}"] {
        let source = format!("override size: u32; alias Tile = array<u32, size>; {user}");
        let print = |size| {
            let mut options = tinct::wgsl::Options::default();
            options.overrides.insert("size".into(), size);
            Program::from_wgsl(&source).unwrap().to_wgsl(&options)
        };
        Program::from_wgsl(&print(65_535.0).unwrap().text).unwrap();
        assert_eq!(print(65_536.0).unwrap_err()[0].code, tinct::Code::LimitExceeded);
    }
}
