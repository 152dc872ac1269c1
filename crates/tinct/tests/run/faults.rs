use crate::{call, kernel, summary, zeros};
use expect_test::expect;
use tinct::run::{Options, Value};

const IMAGE: &str = "@group(0) @binding(1) var image: texture_storage_1d<r32uint, read_write>;";

fn with_image(width: u32) -> Options {
    zeros(2).with("image", Value::of([("size", [width].into())]))
}

#[test]
fn each_kind_of_access_out_of_bounds_is_reported_or_clamped() {
    let declarations =
        format!("{IMAGE} var<workgroup> bytes: buffer<8>; const table = array(1u, 2u);");
    for (body, expected) in [
        ("out[i + 2] = 1;", "index 2 is out of bounds for `array<u32>`, whose length is 2"),
        (
            "out[0] = table[i32(i) - 1];",
            "index -1 is out of bounds for `array<u32, 2>`, whose length is 2",
        ),
        (
            "var v = vec2u(); v[i + 2] = 1;",
            "index 2 is out of bounds for `vec2<u32>`, whose length is 2",
        ),
        ("out[0] = textureLoad(image, 3).x;", "column 3 is out of bounds for `image`, which has 3"),
        (
            "let p = bufferView<vec2u>(&bytes, i + 8); p[i] = 1;",
            "a view of 8 bytes at offset 8 is out of bounds for a buffer of 8",
        ),
    ] {
        let (program, mut options) = (kernel(&declarations, 1, body), with_image(3));
        let found = summary(program.run("main", &options));
        assert!(found.starts_with("2: ") && found.ends_with(expected), "{found}");
        options.robustness = true;
        program.run("main", &options).unwrap();
    }
}

#[test]
fn a_race_shows_both_sides() {
    let program = kernel("var<workgroup> a: u32;", 2, "if i == 0 { a = 1; }\nout[i] = a;");
    expect![[r#"
        error[data-race]: data race on `a`: this read races with a write
         --> wgsl:3:10
          |
        2 | if i == 0 { a = 1; }
          |             ------ the other write
        3 | out[i] = a; }
          |          ^
          |
          = note: this came up in invocation (1, 0, 0), which is (1, 0, 0) of workgroup (0, 0, 0)
          = note: the other write was by invocation (0, 0, 0), which is (0, 0, 0) of workgroup (0, 0, 0)
          = note: a `workgroupBarrier()` between the two would order them"#]].assert_eq(&program.run("main", &zeros(2)).unwrap_err().to_string());
}

#[test]
fn only_the_right_barrier_orders_accesses() {
    let declarations = format!("{IMAGE} var<workgroup> tile: array<u32, 2>;");
    let barriers = ["workgroupBarrier();", "storageBarrier();", "textureBarrier();"];
    let accesses = [
        ("tile[i] = 1;", "_ = tile[1 - i] + 1;"),
        ("out[i] = 1;", "_ = out[1 - i] + 1;"),
        ("textureStore(image, i, vec4u());", "_ = textureLoad(image, 1 - i);"),
    ];
    for (memory, (write, read)) in accesses.into_iter().enumerate() {
        for (kind, barrier) in barriers.into_iter().enumerate() {
            for body in [[write, barrier, read].concat(), [read, barrier, write].concat()] {
                let result = kernel(&declarations, 2, &body).run("main", &with_image(2));
                let code = result.err().map(|errors| errors[0].code);
                assert_eq!(code, (kind != memory).then_some(tinct::Code::DataRace), "{body}");
            }
        }
    }
}

#[test]
fn no_barrier_orders_workgroups() {
    let (program, mut options) = (kernel("", 1, "storageBarrier(); out[0] += 1;"), zeros(1));
    options.workgroups = [2, 1, 1];
    let found = summary(program.run("main", &options));
    assert_eq!(found, "2: data-race: data race on `out`: this read races with a write");
    options.detect_races = false;
    assert_eq!(program.run("main", &options).unwrap().data["out"], [2].into());
}

#[test]
fn an_endless_loop_meets_the_step_limit() {
    let mut options = zeros(1);
    options.step_limit = 1000;
    let errors = kernel("", 2, "while i == 1 {}").run("main", &options).unwrap_err();
    assert!(errors[0].notes[0].contains("invocation (1, 0, 0)"), "{errors}");
    assert_eq!(summary(Err(errors)), "2: step-limit: the step limit of 1000 was reached");
}

#[test]
fn what_cannot_be_run_is_named() {
    let found = summary(call("fn f(a: f32) -> f32 {\nreturn dpdx(a); }", &[1.into()]));
    assert_eq!(found, "2: unsupported: `dpdx` cannot be run on the CPU, as it takes derivatives");
    let declarations =
        "@group(0) @binding(1) var t: texture_2d<f32>; @group(0) @binding(2) var s: sampler;";
    let program = kernel(declarations, 1, "_ = textureSampleLevel(t, s, vec2f(), 0);");
    assert!(summary(program.run("main", &zeros(1))).ends_with("as it uses a sampler"));
}

#[test]
fn too_much_is_refused_before_it_is_allocated() {
    const HUGE: &str = "array<array<u32, 30000>, 30000>";
    let mut wide = zeros(1);
    wide.workgroups = [65_535, 65_535, 2];
    for (declarations, size, body, options) in [
        (format!("var<private> a: {HUGE};"), 1, "a[i][i] = 1;", zeros(1)),
        (format!("var<workgroup> a: {HUGE};"), 1, "a[i][i] = 1;", zeros(1)),
        (String::new(), 1024, "var a: array<array<u32, 30000>, 30>; workgroupBarrier();", zeros(1)),
        (IMAGE.to_owned(), 1, "", with_image(u32::MAX)),
        (String::new(), 1025, "", zeros(1)),
        (String::new(), 1, "", wide),
    ] {
        let found = summary(kernel(&declarations, size, body).run("main", &options));
        assert!(found.contains("limit-exceeded"), "{found}");
    }
}

#[test]
fn data_must_match_the_variables() {
    let run = |options: Options| summary(kernel("", 1, "out[0] = 1;").run("main", &options));
    assert!(run(Options::default()).ends_with("no data is given for `out`"));
    assert!(run(zeros(1).with("outs", 1)).ends_with("the shader has no buffer or texture `outs`"));
    assert!(run(zeros(0)).ends_with("must be a list of at least 1, not a list of 0"));
    let short = Options::default().with("out", Value::Bytes(vec![0; 3]));
    assert!(run(short).ends_with("has 3 bytes, but `array<u32>` needs 4"));
}
