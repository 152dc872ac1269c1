use crate::{ask, covered, list, open, start, text};
use expect_test::{Expect, expect};
use serde_json::json;

const PRELUDE: &str = "
// A point light.
// It has no direction.
struct Light {
    position: vec3f,
    @align(16) power: f32, // in watts
}
struct Scene { count: u32, lights: array<Light> }
const N = 2u * 3;
@group(0) @binding(0) var<storage, read_write> scene: Scene;
@group(0) @binding(1) var image: texture_2d<f32>;
fn shade(light: Light, v: vec3f) -> f32 { return light.power * v.x; }
";

/// Shows what `answer` makes of each line, as the body of a function or, after `::`, as it is.
fn check(lines: &str, answer: impl Fn(&str) -> String, expected: Expect) {
    let show = |line: &str| {
        let shader = match line.strip_prefix("::") {
            Some(declaration) => format!("{PRELUDE}{declaration}"),
            None => format!("{PRELUDE}fn f(light: Light, v: vec3f) {{\n{line}\nlet later = 1;\n}}"),
        };
        let answer = answer(&shader);
        format!("{line}\n{}", String::from_iter(answer.lines().map(|line| format!("    {line}\n"))))
    };
    expected.assert_eq(&String::from_iter(lines.trim().lines().map(str::trim).map(show)));
}

fn hover(shader: &str) -> String {
    let (editor, hover) = ask("textDocument/hover", shader, json!({}));
    let contents = hover["contents"]["value"].as_str();
    contents.map_or(String::new(), |it| {
        format!("{} => {}", covered(&editor, &hover), it.replace("\n\n", "\n"))
    })
}

fn completion(shader: &str) -> String {
    let (_, offered) = ask("textDocument/completion", shader, json!({}));
    let labels = list(&offered["items"]).iter().map(|item| text(&item["label"]));
    Vec::from_iter(labels.take(11)).join(" ")
}

#[test]
fn hover_gives_types_values_and_layouts() {
    check(
        "
        let a = Li‸ght();
        let a = light.po‸wer;
        _ = &sc‸ene;
        let a = N‸;
        const a = array(1, 2) [1] ‸* 1.5;
        const ‸a = array<array<f32, 30000>, 30000>();
        const ‸a = mat2x2(1, 1, 1, 1);
        let a = v.z‸y;
        var a: ‸array<vec3f, N>;
        let a = ‸vec3(1u);
        let a = sh‸ade(light, v);
        let a = m‸ax(2, N);
        let a = textureLo‸ad(image, vec2(0), 0);
        ‸let a = 1;
        ",
        hover,
        expect![[r#"
            let a = Li‸ght();
                Light => struct Light {
                    position: vec3f, // offset 0, size 12, alignment 16
                    power: f32,      // offset 16, size 4, alignment 16
                }
                size 32, alignment 16
                A point light.
                It has no direction.
            let a = light.po‸wer;
                power => power: f32
                offset 16, size 4, alignment 16
                in watts
            _ = &sc‸ene;
                scene => var<storage, read_write> scene: Scene
                size 16 + 32 × length, alignment 16
            let a = N‸;
                N => const N: u32 = 6u
                size 4, alignment 4
            const a = array(1, 2) [1] ‸* 1.5;
                array(1, 2) [1] * 1.5 => abstract-float = 3.0
            const ‸a = array<array<f32, 30000>, 30000>();
                a => const a: array<array<f32, 30000>, 30000> = array<array<f32, 30000>, 30000>()
                size 3600000000, alignment 4
            const ‸a = mat2x2(1, 1, 1, 1);
                a => const a: mat2x2<abstract-float> = mat2x2<abstract-float>(vec2<abstract-float>(1.0), vec2<abstract-float>(1.0))
            let a = v.z‸y;
                v.zy => vec2<f32>
                size 8, alignment 8
            var a: ‸array<vec3f, N>;
                array<vec3f, N> => array<vec3<f32>, 6>
                size 96, alignment 16
            let a = ‸vec3(1u);
                vec3(1u) => vec3<u32> = vec3<u32>(1u)
                size 12, alignment 16
            let a = sh‸ade(light, v);
                shade => fn shade(light: Light, v: vec3f) -> f32
            let a = m‸ax(2, N);
                max => max(a: V, b: V) -> V, where T is i32, u32, f32 or f16; V is T or vecN<T>
                Here it gives u32 = 6u
            let a = textureLo‸ad(image, vec2(0), 0);
                textureLoad => textureLoad(t: texture_2d<f32>, coords: vec2<i32> or vec2<u32>, level: i32 or u32) -> vec4<f32>
                Here it gives vec4<f32>
                Other overloads: 11
            ‸let a = 1;
        "#]],
    );
}

#[test]
fn hover_works_in_half_typed_code() {
    check(
        "
        let a = v * 2; shade(light, ‸a.
        let a = max(1, , ‸v
        for (var i = 0u; i < scene.lights[‸i].
        if true { let b = v.x; _ = ‸b; } else if
        ::fn g() { let a = 1.0; if true { ‸a
        ",
        hover,
        expect![[r#"
            let a = v * 2; shade(light, ‸a.
                a => let a: vec3<f32>
                size 12, alignment 16
            let a = max(1, , ‸v
                v => v: vec3f
                size 12, alignment 16
            for (var i = 0u; i < scene.lights[‸i].
                i => var i: u32
                size 4, alignment 4
            if true { let b = v.x; _ = ‸b; } else if
                b => let b: f32
                size 4, alignment 4
            ::fn g() { let a = 1.0; if true { ‸a
                a => let a: f32
                size 4, alignment 4
        "#]],
    );
}

#[test]
fn hover_keeps_a_comment_from_being_markup() {
    let markdown = json!({ "textDocument": { "hover": { "contentFormat": ["markdown"] } } });
    let mut editor = start(json!({ "capabilities": markdown })).unwrap();
    editor.open("// ![a](b) <i>\nconst a = 1;").unwrap();
    let hover = editor.ask("textDocument/hover", 21, json!({})).unwrap().unwrap();
    expect![[r#"
        ```wgsl
        const a: abstract-int = 1
        ```

        !\[a\](b) \<i\>"#]]
    .assert_eq(text(&hover["contents"]["value"]));
}

#[test]
fn completion_follows_the_place() {
    check(
        "
        light.‸
        let a = scene.lights[0].po‸;
        let p = &scene; if p.‸ {}
        let a = max(v.‸
        let a = light.position.xy‸
        var a: Light = missing(); a.‸
        let a = frexp(1.0).‸
        let a = Light(missing); a.‸
        let a = vec2f(1, 2, 3).‸
        ::fn g(a: u32) -> Light { return Light(); } fn h() { let q = g(); q.‸ }
        ::fn g(a: u32) -> bool { return true; } fn h() { _ = g() && g(1.5); Light(g()).‸ }
        for (var i = 0u; i < scene.lights[i].‸
        let v = 1; { let gone = 2; } let a = ‸
        let a: ‸
        var<‸
        var a: ptr<function, ‸
        let ‸
        let a = 1.‸
        // light.‸
        ::@‸
        ::@fragment fn g(@builtin(‸
        ::@fragment fn g(@location(0) @interpolate(flat, ‸) a: u32) {}
        ::struct S { a: f32, ‸ }
        ::var<storage, ‸> a: u32;
        ::var a: texture_storage_2d<‸
        ::enable f16, ‸
        ::const a = Light().‸
        ::fn g(a: Light) { if true { a.‸
        ",
        completion,
        expect![[r#"
            light.‸
                position power
            let a = scene.lights[0].po‸;
                position power
            let p = &scene; if p.‸ {}
                count lights
            let a = max(v.‸
                x y z xy xyz r g b rg rgb
            let a = light.position.xy‸
                xy xyx xyy xyz
            var a: Light = missing(); a.‸
                position power
            let a = frexp(1.0).‸
                fract exp
            let a = Light(missing); a.‸
                position power
            let a = vec2f(1, 2, 3).‸
                x y xy r g rg
            ::fn g(a: u32) -> Light { return Light(); } fn h() { let q = g(); q.‸ }
                position power
            ::fn g(a: u32) -> bool { return true; } fn h() { _ = g() && g(1.5); Light(g()).‸ }
                position power
            for (var i = 0u; i < scene.lights[i].‸
                position power
            let v = 1; { let gone = 2; } let a = ‸
                v light Light Scene N scene image shade f bool i32
            let a: ‸
                Light Scene bool i32 u32 f32 f16 vec2 vec2i vec2u vec2f
            var<‸
                function private workgroup uniform storage immediate
            var a: ptr<function, ‸
                Light Scene bool i32 u32 f32 f16 vec2 vec2i vec2u vec2f
            let ‸
            let a = 1.‸
            // light.‸
            ::@‸
                align binding blend_src builtin compute diagnostic fragment group id interpolate invariant
            ::@fragment fn g(@builtin(‸
                vertex_index instance_index clip_distances position front_facing frag_depth primitive_index sample_index sample_mask local_invocation_id local_invocation_index
            ::@fragment fn g(@location(0) @interpolate(flat, ‸) a: u32) {}
                center centroid sample first either
            ::struct S { a: f32, ‸ }
            ::var<storage, ‸> a: u32;
                read write read_write
            ::var a: texture_storage_2d<‸
                rgba8unorm rgba8snorm rgba8uint rgba8sint rgba16uint rgba16sint rgba16float r32uint r32sint r32float rg32uint
            ::enable f16, ‸
                f16 clip_distances dual_source_blending subgroups primitive_index subgroup_size_control
            ::const a = Light().‸
                position power
            ::fn g(a: Light) { if true { a.‸
                position power
        "#]],
    );
}

#[test]
fn a_bracket_alone_opens_no_list_of_every_name() {
    let typed = json!({ "context": { "triggerKind": 2, "triggerCharacter": "(" } });
    assert!(ask("textDocument/completion", "const a = max(‸", typed.clone()).1.is_null());
    assert!(!ask("textDocument/completion", "fn f(@builtin(‸", typed).1.is_null());
}

#[test]
fn signature_help_marks_the_argument() {
    let help = |shader: &str| {
        let (_, help) = ask("textDocument/signatureHelp", shader, json!({}));
        let Some(active) = help["activeParameter"].as_u64() else { return String::new() };
        let first = &help["signatures"][0];
        format!("{} in {}", first["parameters"][active as usize]["label"], text(&first["label"]))
    };
    check(
        "
        shade(‸
        shade(Light(v, 1), vec3f(1, ‸
        let a = Light(v, ‸);
        let a = mix(v, v, 0.5‸);
        let a = bitcast<u32>(‸
        let a = textureLoad(image, vec2(0), ‸
        let a = atomicAdd(&scene.count, ‸
        let a = f32(‸
        let a = vec4f(‸
        let a = vec4f(v, ‸
        let a = vec3<u32>(1, vec2(2)‸);
        let a = vec3(‸
        let a = = vec2h(‸
        let a = mat2x3f(v, ‸
        let a = mat2x2(1, 0, ‸
        let a = array<Light, 2>(‸
        ::alias Lamp = Light; const a = Lamp(vec3f(), ‸
        ::fn g(a: array<f32, 1 << 2>, b: f32) {} fn h() { g(x, ‸
        shade(light, v)‸
        ::fn g(‸
        ",
        help,
        expect![[r#"
            shade(‸
                "light: Light" in fn shade(light: Light, v: vec3f) -> f32
            shade(Light(v, 1), vec3f(1, ‸
                "y: f32" in vec3f(x: f32, y: f32, z: f32)
            let a = Light(v, ‸);
                "power: f32" in Light(position: vec3f, power: f32)
            let a = mix(v, v, 0.5‸);
                "blend: T" in mix(a: vecN<T>, b: vecN<T>, blend: T) -> vecN<T>, where T is f32 or f16
            let a = bitcast<u32>(‸
                "e: V" in bitcast<W>(e: V) -> W, where V is abstract-int or vecN<abstract-int>; W is u32 or vecN<u32>
            let a = textureLoad(image, vec2(0), ‸
                "level: i32 or u32" in textureLoad(t: texture_2d<f32>, coords: vec2<i32> or vec2<u32>, level: i32 or u32) -> vec4<f32>
            let a = atomicAdd(&scene.count, ‸
                "value: T" in atomicAdd(p: ptr<AS, atomic<T>, read_write>, value: T) -> T, where AS is storage or workgroup; T is i32 or u32
            let a = f32(‸
                "value: bool, i32, u32, f32 or f16" in f32(value: bool, i32, u32, f32 or f16)
            let a = vec4f(‸
                "x: f32" in vec4f(x: f32, y: f32, z: f32, w: f32)
            let a = vec4f(v, ‸
                "w: f32" in vec4f(xyz: vec3<f32>, w: f32)
            let a = vec3<u32>(1, vec2(2)‸);
                "yz: vec2<u32>" in vec3<u32>(x: u32, yz: vec2<u32>)
            let a = vec3(‸
                "x: T" in vec3(x: T, y: T, z: T)
            let a = = vec2h(‸
                "x: f16" in vec2h(x: f16, y: f16)
            let a = mat2x3f(v, ‸
                "column1: vec3<f32>" in mat2x3f(column0: vec3<f32>, column1: vec3<f32>)
            let a = mat2x2(1, 0, ‸
                "c1r0: T" in mat2x2(c0r0: T, c0r1: T, c1r0: T, c1r1: T)
            let a = array<Light, 2>(‸
                "elements: Light, …" in array<Light, 2>(elements: Light, …)
            ::alias Lamp = Light; const a = Lamp(vec3f(), ‸
                "power: f32" in Lamp(position: vec3<f32>, power: f32)
            ::fn g(a: array<f32, 1 << 2>, b: f32) {} fn h() { g(x, ‸
                "b: f32" in fn g(a: array<f32, 1 << 2>, b: f32)
            shade(light, v)‸
            ::fn g(‸
        "#]],
    );
}

#[test]
fn hints_give_the_types_that_are_not_written() {
    let shader = "fn f(v: vec2f) { let a = v.x; var b = vec2(1); let c: u32 = 1; let d = u32(); let e = &b; }";
    let (mut editor, _) = open(shader);
    let params = json!({ "range": editor.range(0..shader.len()) });
    let hints = editor.ask("textDocument/inlayHint", 0, params).unwrap().unwrap();
    let edit = |hint: &serde_json::Value| json!({ "range": { "start": hint["position"], "end": hint["position"] }, "newText": hint["label"] });
    expect!["fn f(v: vec2f) { let a: f32 = v.x; var b: vec2<i32> = vec2(1); let c: u32 = 1; let d = u32(); let e: ptr<function, vec2<i32>> = &b; }"].assert_eq(&editor.edited(&list(&hints).iter().map(edit).collect()));
}

#[test]
fn semantic_tokens_cover_words_and_comments() {
    let shader = "/* é\r\n🙂 */ const n = 1;\r@fragment fn f(@builtin(position) p: vec4f) { _ = abs(p.x) * n; }";
    let (editor, tokens) = ask("textDocument/semanticTokens/full", shader, json!({}));
    let numbers = Vec::from_iter(list(&tokens["data"]).iter().map(|it| it.as_u64().unwrap()));
    let (mut line, mut start, mut shown) = (0, 0, String::new());
    for &[down, along, length, kind, modifiers] in numbers.as_chunks().0 {
        (line, start) = (line + down, if down == 0 { start + along } else { along });
        let [start, end] =
            [start, start + length].map(|at| json!({ "line": line, "character": at }));
        let word = covered(&editor, &json!({ "range": { "start": start, "end": end } }));
        shown += &format!("[{word} {kind} {modifiers}]");
    }
    expect!["[/* é 10 0][🙂 */ 10 0][const 8 0][n 3 5][1 9 0][@ 7 0][fragment 7 0][fn 8 0][f 2 1][@ 7 0][builtin 7 0][position 6 0][p 4 1][vec4f 0 2][_ 8 0][abs 2 2][p 4 0][x 5 0][n 3 4]"].assert_eq(&shown);
}
