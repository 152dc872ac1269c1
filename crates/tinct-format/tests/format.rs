//! The style, by example, and the laws that hold wherever a comment is put.

use expect_test::{Expect, expect};
use tinct_format::format;

/// Narrow, to keep the examples short.
const WIDTH: u16 = 60;

#[track_caller]
fn check(source: &str, expected: Expect) {
    let formatted = format(source, WIDTH).unwrap();
    expected.assert_eq(&formatted);
    assert_eq!(format(&formatted, WIDTH).unwrap(), formatted);
}

const EVERYTHING: &str = "enable f16,subgroups,;diagnostic(off,derivative_uniformity);
alias V=array<vec2<f32>,4,>;const_assert 1<2;struct S{@align(16)a:f32,b:V};
@group(0)@binding(0)var<storage,read_write>the_results_of_the_last_pass:array<S>;
@compute@workgroup_size(8,8,)fn main(@builtin(global_invocation_id)id:vec3u,){
var a=-1;let p=&a;*p=- -a* *p--a;a++;_=!(a>>1u<=~a);{}
if a>0{return;}else if(a<0){discard;}else{;}
for(var i=0;i<4;i--){continue;}for(;;){break;}while false{}
loop{continuing{break if true;}}
switch a{case 1,2,:{}case 3,default,{f(mat2x2f(1,0,0,1)[a+1].x);}}}
@must_use fn f(x:f32)->f32{@diagnostic(off,a.b){}return bitcast<f32>(x);}";

#[test]
fn every_construct() {
    check(
        EVERYTHING,
        expect![[r#"
        enable f16, subgroups;
        diagnostic(off, derivative_uniformity);
        alias V = array<vec2<f32>, 4>;
        const_assert 1 < 2;

        struct S {
            @align(16) a: f32,
            b: V,
        };

        @group(0) @binding(0)
        var<storage, read_write> the_results_of_the_last_pass: array<S>;

        @compute @workgroup_size(8, 8)
        fn main(@builtin(global_invocation_id) id: vec3u) {
            var a = -1;
            let p = &a;
            *p = - -a * *p --a;
            a++;
            _ = !(a >> 1u <= ~a);
            {}
            if a > 0 {
                return;
            } else if (a < 0) {
                discard;
            } else {
                ;
            }
            for (var i = 0; i < 4; i--) {
                continue;
            }
            for (;;) {
                break;
            }
            while false {}
            loop {
                continuing {
                    break if true;
                }
            }
            switch a {
                case 1, 2: {}
                case 3, default {
                    f(mat2x2f(1, 0, 0, 1)[a + 1].x);
                }
            }
        }

        @must_use
        fn f(x: f32) -> f32 {
            @diagnostic(off, a.b) {}
            return bitcast<f32>(x);
        }
    "#]],
    );
}

#[test]
fn long_lines() {
    check(
        "fn f() {
        let fits_on_the_next_line = textureSample(image, bilinear, uv + offset);
        let colour = textureSampleLevel(the_large_image, the_bilinear_sampler, uv, level + 1);
        let n = normalize(vec3f(height_to_the_left - height_to_the_right, 2, above - below));
        let sum = first_weight * first_sample + second_weight * second_sample - bias / 2;
        let scaled = scale * (first_weight * first_sample + second_weight * second_sample - bias);
        if position.x < 0 || position.y < 0 || (position.x >= size.x && b) || a { a(); }
        while (position.x >= 0 && position.y >= 0 && position.x < size.x && is_open) { a(); }
        if is_inside_of_the_box(position_of_the_particle, corner, other_corner) { a(); }
        for (var index = first_index_of_the_tile; index < last_index; index += stride) { a(); }
        let dot = a0 * b0 + a1 * b1 + a2 * b2 + a3 * b3 + a4 * b4 + a5 * b5 + a6 * b6 + a7 + a8;
        }",
        expect![[r#"
            fn f() {
                let fits_on_the_next_line =
                    textureSample(image, bilinear, uv + offset);
                let colour = textureSampleLevel(
                    the_large_image,
                    the_bilinear_sampler,
                    uv,
                    level + 1,
                );
                let n = normalize(vec3f(
                    height_to_the_left - height_to_the_right,
                    2,
                    above - below,
                ));
                let sum = first_weight * first_sample
                    + second_weight * second_sample
                    - bias / 2;
                let scaled = scale
                    * (
                        first_weight * first_sample
                        + second_weight * second_sample
                        - bias
                    );
                if position.x < 0
                    || position.y < 0
                    || (position.x >= size.x && b)
                    || a
                {
                    a();
                }
                while (
                    position.x >= 0
                    && position.y >= 0
                    && position.x < size.x
                    && is_open
                ) {
                    a();
                }
                if is_inside_of_the_box(
                    position_of_the_particle,
                    corner,
                    other_corner,
                ) {
                    a();
                }
                for (
                    var index = first_index_of_the_tile;
                    index < last_index;
                    index += stride
                ) {
                    a();
                }
                let dot = a0 * b0 + a1 * b1 + a2 * b2 + a3 * b3
                    + a4 * b4 + a5 * b5 + a6 * b6 + a7 + a8;
            }
        "#]],
    );
}

#[test]
fn a_closing_bracket_is_not_left_alone() {
    check(
        "fn f() {
        let c = textureSampleLevel(the_large_image, the_bilinear_sampler, uv, level + 1).rgb * 2.0;
        let d = (first_weight * first_sample + second_weight * second_sample) / (a + b) + 1;
        let e = (first_weight * first_sample + second_weight * second_sample)
            / the_total_of_all_the_weights_that_have_been_taken_so_far;
        if a { b(); } // yes
        else if c // no
        {}
        }",
        expect![[r#"
            fn f() {
                let c = textureSampleLevel(
                    the_large_image,
                    the_bilinear_sampler,
                    uv,
                    level + 1,
                ).rgb * 2.0;
                let d = (
                    first_weight * first_sample
                    + second_weight * second_sample
                ) / (a + b) + 1;
                let e = (
                    first_weight * first_sample
                    + second_weight * second_sample
                )
                    / the_total_of_all_the_weights_that_have_been_taken_so_far;
                if a {
                    b();
                } // yes
                else if c // no
                {}
            }
        "#]],
    );
}

#[test]
fn a_block_comment_moves_as_one() {
    check(
        "fn f() {
/*
 * Further in,

 */
a=1; /* under
      * its start, */
\t\t\t/* further out,
\t\t\t   from tabs,
as far as it goes, */
b=2; /*
  and with its statement.
*/
}",
        expect![[r#"
            fn f() {
                /*
                 * Further in,

                 */
                a = 1; /* under
                        * its start, */
                /* further out,
                   from tabs,
            as far as it goes, */
                b = 2; /*
                  and with its statement.
                */
            }
        "#]],
    );
    let formatted = format("// a\r\n/* b\n c\r d\r\n */", WIDTH).unwrap();
    assert_eq!(formatted, "// a\r\n/* b\r\n c\r\n d\r\n */\r\n");
}

#[test]
fn tables() {
    check(
        "const primes = array(2,3,5,7,11,13,17,19,23,29,31,37,41,43,47,53,59,61,67,71,73,79);
        const corners = array(vec2f(-1,-1),vec2f(1,-1),vec2f(1,1),vec2f(-1,1),vec2f(1.0/3,0));
        const rows = mat2x2f(1, 0,
                             0, 1);
        const turn = mat3x3f(cos(angle), sin(angle), 0, -sin(angle), cos(angle), 0, 0, 0, 1);
        const lights = array(Light(position_of_the_sun, white), Light(position_of_the_lamp, red));
        const groups = array(

            1, 2, // small

            300, 400 // large
        );",
        expect![[r#"
            const primes = array(
                2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47,
                53, 59, 61, 67, 71, 73, 79,
            );
            const corners = array(
                vec2f(-1, -1), vec2f(1, -1), vec2f(1, 1), vec2f(-1, 1),
                vec2f(1.0 / 3, 0),
            );
            const rows = mat2x2f(
                1, 0,
                0, 1,
            );
            const turn = mat3x3f(
                cos(angle), sin(angle), 0,
                -sin(angle), cos(angle), 0,
                0, 0, 1,
            );
            const lights = array(
                Light(position_of_the_sun, white),
                Light(position_of_the_lamp, red),
            );
            const groups = array(
                1, 2, // small

                300, 400, // large
            );
        "#]],
    );
}

#[test]
fn comments_and_blank_lines() {
    check(
        "

        /* A header /* nested */
         * that moves as one. */


        const a = 1; // one
        const longer = 2; // two
        // Of the function.
        @fragment // a stage
        fn f(/* nothing */) { // opens

            g(/* first */ 1, 2 /* second */);
            g(1, // first
              2 // second
            );



            if a { /* empty */ } // closes
            // Otherwise.
            else {
                let b = a + // why
                    1;
                // Last.

            }
        }
        // The end.",
        expect![[r#"
            /* A header /* nested */
             * that moves as one. */

            const a = 1;      // one
            const longer = 2; // two

            // Of the function.
            @fragment             // a stage
            fn f(/* nothing */) { // opens

                g(/* first */ 1, 2 /* second */);
                g(
                    1, // first
                    2, // second
                );

                if a { /* empty */ } // closes
                // Otherwise.
                else {
                    let b = a + // why
                        1;
                    // Last.
                }
            }

            // The end.
        "#]],
    );
}

#[test]
fn lines_end_as_the_first_does() {
    for ending in ["\n", "\r\n", "\r"] {
        let source = format!("// a{ending}{ending}{ending}const a=1;// b\u{2028}const b=2;\n");
        let expected = "// a\n\nconst a = 1; // b\nconst b = 2;\n".replace('\n', ending);
        assert_eq!(format(&source, WIDTH).unwrap(), expected);
    }
    assert_eq!(format(" \n", WIDTH).unwrap(), "");
}

#[test]
fn only_a_syntax_error_is_refused() {
    assert_eq!(format("const a = ;", WIDTH).unwrap_err().len(), 1);
    assert_eq!(
        format("const a:bool=missing+1 .x;", WIDTH).unwrap(),
        "const a: bool = missing + 1 .x;\n"
    );
}

#[test]
fn a_comment_in_any_gap_is_kept_and_then_stays_put() {
    let bare = |text: &str| text.replace([' ', '\n', ','], "");
    let tree = tinct_syntax::parse(EVERYTHING, &mut Vec::new());
    for token in tree.tokens() {
        let (before, after) = EVERYTHING.split_at(token.span.start as usize);
        for comment in [
            " /*c*/",
            " //c\n",
            "\n/*c*/",
            "\n\n//c\n\n",
            " /*c\n*/ /*d*/\n",
            "/*c\n   c*//*d\n */",
        ] {
            for width in [20, 100] {
                let source = [before, comment, after].concat();
                let once = format(&source, width).unwrap();
                assert_eq!(bare(&once), bare(&source));
                assert_eq!(format(&once, width).unwrap(), once, "{before}{comment}");
            }
        }
    }
}

#[test]
fn the_manual_shows_the_style_as_it_is() {
    let (_, rest) = include_str!("../../../docs/formatting.md").split_once("```wgsl\n").unwrap();
    let example = rest.split_once("```").unwrap().0;
    assert_eq!(format(example, WIDTH).unwrap(), example);
}
