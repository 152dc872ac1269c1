//! The transforms that change a module's declarations.

use crate::{at, check, error, only, run, text};
use expect_test::expect;
use tinct::transforms::*;

fn substitute(values: &[(&str, f64)], keep_others: bool) -> SubstituteOverrides {
    let values = values.iter().map(|&(key, value)| (key.to_owned(), value)).collect();
    SubstituteOverrides { values, keep_others }
}

const OVERRIDES: &str = "
    override n: u32;
    @id(5) override m: u32 = n + 1;
    override divides = n != 0 && m % n == 0;
    override fits = m < 9 || n == 2;
    var<workgroup> tile: array<u32, m * (n + 2)>;
    var<private> scale = vec2(f32(n), f32(m));
    @compute @workgroup_size(m, n + 1) fn first() { tile[n] = u32(divides) + u32(scale.x); }
    @compute @workgroup_size(1) fn second() { _ = fits; }";

#[test]
fn overrides_take_their_defaults_in_every_entry_point() {
    let program = check(
        only(substitute(&[("n", 3.0)], false)),
        OVERRIDES,
        expect![[r#"
        var<workgroup> tile: array<u32, 20>;
        var<private> scale = vec2f(3.0, 4.0);

        @compute @workgroup_size(4, 4)
        fn first() {
            tile[3u] = 0u + u32(scale.x);
        }

        @compute @workgroup_size(1)
        fn second() {
        }
    "#]],
    )
    .program;
    assert_eq!(program.overrides().len(), 0);
}

#[test]
fn the_other_overrides_can_stay() {
    let some = check(
        only(substitute(&[("n", 0.0)], true)),
        OVERRIDES,
        expect![[r#"
        alias Sized = array<u32, (m * 2u)>;

        @id(5) override m: u32 = 1u;
        override divides: bool = false;
        override fits: bool = m < 9u || false;

        var<workgroup> tile: Sized;
        var<private> scale = vec2f(0.0f, f32(m));

        @compute @workgroup_size(m)
        fn first() {
            tile[0u] = u32(divides) + u32(scale.x);
        }

        @compute @workgroup_size(1)
        fn second() {
            _ = fits;
        }
    "#]],
    )
    .program;
    let in_two_steps = only(substitute(&[("5", 7.0)], false)).run(&some).unwrap();
    let at_once = run(only(substitute(&[("n", 0.0), ("m", 7.0)], false)), OVERRIDES);
    assert_eq!(text(&in_two_steps.program), text(&at_once.program));
}

#[test]
fn errors_that_waited_for_a_value_are_found() {
    let source = "override n: u32; override m: u32; fn f() -> u32 { return m / n; }";
    let errors = [
        error(only(substitute(&[], false)), source),
        error(only(substitute(&[("n", 0.0)], true)).then(Rename::default()), source),
        error(only(substitute(&[("k", 1.0)], true)), source),
        error(only(substitute(&[("m", 0.0)], true)), OVERRIDES),
        error(
            only(substitute(&[("n", 1.0)], false)).then(substitute(&[("m", 1.0)], true)),
            OVERRIDES,
        ),
    ];
    expect![[r#"
        missing-override: `substitute-overrides`: the override `n` needs a value ()
        division-by-zero: `substitute-overrides`: the right side of this integer `/` is zero ()
        unknown-override: `substitute-overrides`: the shader has no override `k` (choose from `n` or `m`)
        invalid-pipeline-size: `substitute-overrides`: a workgroup size must be at least 1, not 0 ()
        unknown-override: `substitute-overrides`: the shader has no override `m` (its overrides have been substituted already)
    "#]].assert_eq(&errors.concat());
}

#[test]
fn an_entry_point_is_chosen_by_name() {
    let named = |name: &str| SingleEntryPoint { entry_point: Some(name.into()) };
    let second = run(only(named("second")).then(SingleEntryPoint::default()), OVERRIDES).program;
    assert!(second.entry_points().map(|entry| entry.name()).eq(["second"]));
    let errors = [
        error(only(SingleEntryPoint::default()), OVERRIDES),
        error(only(SingleEntryPoint::default()), ""),
        error(only(named("second")).then(named("first")), OVERRIDES),
    ];
    expect![[r#"
        invalid-transform-settings: `single-entry-point`: the shader has several entry points (set `entryPoint` to `first` or `second`)
        invalid-transform-settings: `single-entry-point`: the shader has no entry point ()
        unknown-entry-point: `single-entry-point`: the shader has no entry point `first` (choose from `second`)
    "#]].assert_eq(&errors.concat());
}

#[test]
fn bindings_clash_only_within_an_entry_point() {
    let source = "
        @group(0) @binding(0) var a: sampler;
        @group(0) @binding(1) var b: sampler;
        @group(0) @binding(2) var c: sampler;
        @fragment fn first() { _ = a; _ = b; }
        @fragment fn second() { _ = c; }";
    let remap = |moves: &[(u32, u32)]| {
        let moves =
            moves.iter().map(|&(from, to)| BindingMove { from: at(0, from), to: at(0, to) });
        only(RemapBindings { bindings: moves.collect() })
    };
    check(
        remap(&[(0, 1), (1, 0), (2, 0), (9, 0)]),
        source,
        expect![[r#"
        @group(0) @binding(1) var a: sampler;
        @group(0) @binding(0) var b: sampler;
        @group(0) @binding(0) var c: sampler;

        @fragment
        fn first() {
            _ = a;
            _ = b;
        }

        @fragment
        fn second() {
            _ = c;
        }
    "#]],
    );
    assert!(run(remap(&[(9, 0)]), source).applied.is_empty());
    let errors = [error(remap(&[(0, 1)]), source), error(remap(&[(0, 4), (0, 5)]), source)];
    expect![[r#"
        binding-clash: `remap-bindings`: `a` and `b` would both have @group(0) @binding(1) (one entry point uses both, so move one elsewhere)
        invalid-transform-settings: `remap-bindings`: @group(0) @binding(0) is moved twice (list it once)
    "#]].assert_eq(&errors.concat());
}

#[test]
fn external_textures_are_lowered_in_every_function() {
    let source = "
        @group(0) @binding(0) var first: texture_external;
        @group(1) @binding(4) var second: texture_external;
        fn never_called(video: texture_external) -> vec2u { return textureDimensions(video); }
        @fragment fn a() -> @location(0) vec4f { return textureLoad(first, vec2(0)); }
        @fragment fn b() -> @location(0) vec4f { return textureLoad(second, vec2(0)); }";
    let chosen = ExternalBindings { texture: at(0, 0), plane1: at(2, 0), params: at(2, 1) };
    let lowered = run(only(ExternalTexture { bindings: vec![chosen] }), source);
    let next = ExternalBindings { texture: at(1, 4), plane1: at(1, 5), params: at(1, 6) };
    assert_eq!(lowered.external_textures, [chosen, next]);
    let output = text(&lowered.program);
    assert!(!output.contains("texture_external"), "{output}");
    assert_eq!(output.matches("fn load_external").count(), 1);
}

#[test]
fn dead_code_goes_but_resources_and_overrides_stay_in_use() {
    let source = "
        override n: u32;
        @group(0) @binding(0) var<uniform> named: vec2f;
        @group(0) @binding(1) var<uniform> unreached: f32;
        var<private> idle: f32;
        fn effect() -> f32 { discard; return 1; }
        fn dead() -> f32 { return unreached; }
        @fragment fn main() { let a = named.x * 2; let b = idle + effect(); var c = n + 1; }";
    check(
        only(RemoveUnused),
        source,
        expect![[r#"
        override n: u32;

        @group(0) @binding(0) var<uniform> named: vec2f;

        fn effect() -> f32 {
            discard;
            return 1.0f;
        }

        @fragment
        fn main() {
            _ = &named;
            effect();
            var c = n + 1u;
        }
    "#]],
    );
    assert!(run(only(RemoveUnused), "@fragment fn main() { discard; }").applied.is_empty());
}

const NAMED: &str = "
    struct Light { color: vec3f, range: f32 }
    override a: f32;
    @id(1) override numbered: f32;
    @group(0) @binding(0) var<uniform> light: Light;
    fn fade(distance: f32) -> f32 { let share = modf(distance / light.range).fract; return share * a; }
    @fragment fn b() -> @location(0) f32 { return fade(numbered); }";

#[test]
fn renaming_keeps_what_the_host_refers_to() {
    let renamed = check(
        only(Rename::default()),
        NAMED,
        expect![[r#"
        struct f {
            c: vec3f,
            d: f32,
        }

        override a: f32;
        @id(1) override e: f32;

        @group(0) @binding(0) var<uniform> c: f;

        fn d(g: f32) -> f32 {
            let h = modf(g / c.d).fract;
            return h * a;
        }

        @fragment
        fn b() -> @location(0) f32 {
            return d(e);
        }
    "#]],
    )
    .renamed;
    expect![[r#"{"Light": "f", "Light.color": "c", "Light.range": "d", "fade": "d", "light": "c", "numbered": "e"}"#]].assert_eq(&format!("{renamed:?}"));
}

#[test]
fn everything_can_be_renamed() {
    let Transformed { program, renamed, .. } = run(only(Rename { all: true }), NAMED);
    let mut options = tinct::spirv::Options::default();
    options.overrides.extend([(renamed["a"].clone(), 1.0), ("1".into(), 1.0)]);
    program.to_spirv(&renamed["b"], &options).unwrap();
}

#[test]
fn no_short_name_is_a_keyword() {
    let variables = String::from_iter((0..3000).map(|n| format!("var<private> v{n}: u32;")));
    let transformed = run(only(Rename::default()), &variables);
    assert!(!text(&transformed.program).contains('_'));
    assert!(
        !transformed.renamed.values().any(|name| ["as", "do", "fn", "if", "of"].contains(&&**name))
    );
}
