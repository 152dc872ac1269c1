use crate::{check, check_each};
use expect_test::expect;

#[test]
fn characters_and_comments() {
    check_each(
        "
        \u{feff}const a = 1;
        const a = 1; // \0
        const a = \u{201c}1;
        const a = 1; /* outer /* inner */
        ",
        expect![[r#"
            error[invalid-character] "\u{feff}": WGSL text may not hold a byte order mark
              fix: remove it "\u{feff}" => ""
            error[invalid-character] "\0": WGSL text may not hold a NUL character, even in a comment
              note: the file may be in UTF-16: save it as UTF-8
            error[invalid-character] "“": '“' (U+201C) cannot appear outside a comment
            error[unterminated-comment] "/*": this comment never ends
              note: block comments nest: each `/*` inside one needs a `*/` of its own
        "#]],
    );
}

#[test]
fn numbers() {
    check_each(
        "
        const a = 012;
        const a = 1.0u;
        const a = 4294967296u;
        const a = 0x1.00000001p0f;
        ",
        expect![[r#"
            error[invalid-literal] "012": a whole number may not start with `0`
              note: WGSL has no octal numbers
            error[invalid-literal] "1.0u": this is not a number that WGSL knows
              note: an integer may end with `i` or `u`, and a float with `f` or `h`
            error[invalid-literal] "4294967296u": this number is too large for `u32`
            error[invalid-literal] "0x1.00000001p0f": `f32` cannot hold this hexadecimal number exactly
        "#]],
    );
}

#[test]
fn missing_and_misplaced_tokens() {
    check_each(
        "
        const a = (1 + ;
        fn f() { let a = 1 }
        fn f(a) {}
        fn f() { let loop = 1; }
        fn f() { 1 + 2; }
        struct S {}
        struct S { a: f32 b: f32 }
        const a = 1; enable f16;
        var<private> a: array<f32, 2;
        ",
        expect![[r#"
            error[unexpected-token] ";": expected an expression, found `;`
            error[unexpected-token] "1": expected `;` after this
              fix: add it "" => ";"
            error[unexpected-token] ")": expected `:` and a type, found `)`
            error[unexpected-token] "loop": expected a name, found the keyword `loop`
            error[unexpected-token] "1": expected a statement, found `1`
            error[unexpected-token] "}": expected at least one member, found `}`
            error[unexpected-token] "b": expected `,` or `}`, found `b`
              fix: add a comma "" => ","
            error[misplaced-directive] "enable": directives must come before all declarations
              "const": move it above this
            error[unexpected-token] "<": expected `;`, found `<`
              "<": no `>` closes this template list
        "#]],
    );
}

#[test]
fn reserved_and_unknown_words() {
    check_each(
        "
        fn f(filter: f32) -> f32 { return filter * filter; }
        const __a = 1;
        @fragmnet fn f() {}
        @fragment fn f(@builtin(postion) p: vec4f) {}
        enable f64;
        ",
        expect![[r#"
            error[reserved-word] "filter": `filter` is a reserved word
              fix: choose another name "filter" => "filter_"
            error[reserved-word] "__a": a name may not start with two underscores
              fix: choose another name "__a" => "x__a"
            error[unknown-word] "fragmnet": unknown attribute `fragmnet`
              fix: did you mean `fragment`? "fragmnet" => "fragment"
            error[unknown-word] "postion": unknown built-in value `postion`
              fix: did you mean `position`? "postion" => "position"
            error[unknown-word] "f64": unknown extension `f64`
              note: expected `f16`, `clip_distances`, `dual_source_blending`, `subgroups`, `primitive_index` or `subgroup_size_control`
        "#]],
    );
}

#[test]
fn operators_that_need_parentheses() {
    check_each(
        "
        const a = 1 & 2 == 2;
        const a = true && false || true;
        const a = 1 + 2 << 3;
        const a = 1 < 2 < 3;
        ",
        expect![[r#"
            error[mixed-operators] "2 == 2": `==` needs parentheses to be an operand of `&`
              note: write `(a & b) == c` for bits, or `a & (b == c)` for a `bool`
            error[mixed-operators] "true && false": `&&` needs parentheses to be an operand of `||`
              fix: add them "true && false" => "(true && false)"
            error[mixed-operators] "1 + 2": `+` needs parentheses to be an operand of `<<`
              fix: add them "1 + 2" => "(1 + 2)"
            error[mixed-operators] "1 < 2": comparisons cannot be chained without parentheses
              fix: add them "1 < 2" => "(1 < 2)"
        "#]],
    );
}

#[test]
fn early_drafts() {
    check_each(
        "
        [[stage(compute), workgroup_size(1, 2)]] fn f() {}
        [[block]] struct S { a: f32 }
        @stage(fragment) fn f() {}
        struct S { a: f32; b: f32; };
        type A = f32;
        fn f() { if true {} elseif false {} }
        fn f() { switch 1 { case 0: { fallthrough; } default: {} } }
        ",
        expect![[r#"
            error[outdated-syntax] "[[stage(compute), workgroup_size(1, 2)]]": this attribute is from an early draft of WGSL
              fix: use today's spelling "[[stage(compute), workgroup_size(1, 2)]]" => "@compute @workgroup_size(1, 2)"
            error[outdated-syntax] "[[block]]": this attribute is from an early draft of WGSL
              fix: it is no longer needed "[[block]]" => ""
            error[outdated-syntax] "@stage(fragment)": this attribute is from an early draft of WGSL
              fix: use today's spelling "@stage(fragment)" => "@fragment"
            error[outdated-syntax] ";": members are separated by commas
              fix: use a comma, here and after the other members ";" => ","
            error[outdated-syntax] "type": `type` is now spelled `alias`
              fix: use today's spelling "type" => "alias"
            error[outdated-syntax] "elseif": `else if` is two words
              fix: use today's spelling "elseif" => "else if"
            error[outdated-syntax] "fallthrough": WGSL no longer has `fallthrough`
              note: one `case` may list several selectors, as in `case 1, 2, default`
        "#]],
    );
}

#[test]
fn other_languages() {
    check_each(
        "
        #define N 4
        layout(location = 0) in vec2 uv;
        float f(float x) { return x; }
        struct S { float4 colour; };
        fn f() { float3 v = vec3(1.0); }
        fn f() { const float x = 1.0; }
        fn f() { let a = true ? 1 : 2; }
        fn f() { var i = 0; let a = i++; }
        fn f() { for (int i = 0; i < 4; i++) {} }
        fn f() { if (true) return; }
        fn f() { if (true) return; else return; }
        fn f() { var a = 1; if (a = 2) {} }
        fn f() { do {} while (true); }
        fn f() { switch 1 { case 0: break; default: break; } }
        ",
        expect![[r##"
            error[foreign-syntax] "#define N 4": WGSL has no preprocessor
              note: name a value with `const`, or with `override` if pipelines set it
            error[foreign-syntax] "layout": this is GLSL or HLSL, not WGSL
              note: a resource is declared as `@group(0) @binding(0) var<uniform> name: Type;`
              note: a stage's inputs and outputs are its entry point's parameters and result
            error[foreign-syntax] "float f": in WGSL, the type comes after the name
              note: declare a function as `fn f(..) -> f32`
            error[foreign-syntax] "float4 colour": in WGSL, the type comes after the name
              fix: swap them "float4 colour" => "colour: vec4f"
            error[foreign-syntax] "float3 v": in WGSL, the type comes after the name
              fix: declare it with `var`, `let` or `const` "float3 v" => "var v: vec3f"
            error[foreign-syntax] "float x": in WGSL, the type comes after the name
              fix: swap them "float x" => "x: f32"
            error[foreign-syntax] "?": WGSL has no `?:` operator
              note: use `if`, or `select(if_false, if_true, condition)`, which evaluates both
            error[foreign-syntax] "++": `++` is a statement in WGSL, and gives no value
              note: write `name++;` on its own
            error[foreign-syntax] "int i": in WGSL, the type comes after the name
              fix: declare it with `var`, `let` or `const` "int i" => "var i: i32"
            error[unexpected-token] "return": expected `{`, found the keyword `return`
              note: the body of an `if`, a `case` or a loop always needs braces
            error[unexpected-token] "return": expected `{`, found the keyword `return`
              note: the body of an `if`, a `case` or a loop always needs braces
            error[unexpected-token] "=": expected `)`, found `=`
              fix: to compare, use `==` "=" => "=="
            error[foreign-syntax] "do": WGSL has no `do` loop
              note: write `loop { .. continuing { break if !condition; } }`
            error[unexpected-token] "break": expected `{`, found the keyword `break`
              note: the body of an `if`, a `case` or a loop always needs braces
        "##]],
    );
}

#[test]
fn each_mistake_is_reported_once() {
    check(
        "
        struct Light { colour: vec3f, power f32 }
        const scale = 2 +;
        fn shade(light: Light) -> f32 {
            let a = max(1.0, ;
            if a > 1 2 { return 0; } else { return 1; }
            for (var i = 0; i < ; i++) { continue; }
            return a * scale
        }
        fn sound() -> u32 { return shade(Light()) + 1.5f * true; }
        ",
        expect![[r#"
            error[unexpected-token] "f32": expected `:` before the type
              fix: add it "" => ":"
            error[unexpected-token] ";": expected an expression, found `;`
            error[unexpected-token] ";": expected an expression, found `;`
            error[unexpected-token] "2": expected `{`, found `2`
              note: the body of an `if`, a `case` or a loop always needs braces
            error[unexpected-token] ";": expected an expression, found `;`
            error[unexpected-token] "scale": expected `;` after this
              fix: add it "" => ";"
            error[no-matching-overload] "1.5f * true": cannot apply `*` to `f32` and `bool`
              "1.5f": `f32`
              "true": `bool`
              fix: convert it explicitly "true" => "f32(true)"
        "#]],
    );
}

#[test]
fn an_unclosed_block_ends_at_the_next_function() {
    check(
        "
        fn first() {
            if true {
        }
        fn second() { first(); missing(); }
        ",
        expect![[r#"
            error[unexpected-token] "fn": expected `}`, found the keyword `fn`
              "{": this block is still open
            error[unknown-name] "missing": unknown function `missing`
        "#]],
    );
}

#[test]
fn what_follows_an_extra_brace_is_skipped() {
    check(
        "
        fn first() {
            var a = 1; }
            a += 1;
            let b = a;
            return;
        }
        fn second() { missing(); }
        ",
        expect![[r#"
            error[unexpected-token] "a": expected a declaration, found `a`
            error[unknown-name] "missing": unknown function `missing`
        "#]],
    );
}
