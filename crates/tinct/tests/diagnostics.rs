//! Placing and showing diagnostics.

use expect_test::expect;
use tinct::{Code, Program, Style};

/// The line, column, UTF-16 column and UTF-16 offset of the first error.
fn place(source: &str) -> [u32; 4] {
    let errors = Program::from_wgsl(source).unwrap_err();
    let start = errors.locate(errors[0].span).unwrap().start;
    [start.line, start.column, start.utf16_column, start.utf16_offset]
}

#[test]
fn every_line_break_of_wgsl_counts_once() {
    for ending in ["\n", "\r", "\r\n", "\x0b", "\x0c", "\u{85}", "\u{2028}", "\u{2029}"] {
        let units = ending.encode_utf16().count() as u32;
        assert_eq!(
            place(&format!(";{ending};{ending}const a = b;")),
            [3, 11, 11, 12 + 2 * units],
            "{ending:?}"
        );
    }
}

#[test]
fn columns_count_characters_and_code_units() {
    assert_eq!(place("/* é😀 */ const a = b;"), [1, 20, 21, 20]);
    let long = format!("/* {} */ const a = b;", "😀".repeat(1000));
    assert_eq!(place(&long), [1, 1018, 2018, 2017]);
}

#[test]
fn an_excerpt_shows_labels_and_the_fix() {
    let errors = Program::from_wgsl("fn f() {\r\n  let x = 1;\r\n  x = 2;\r\n}\r\n").unwrap_err();
    expect![[r#"
        error[not-assignable]: cannot assign to `x`
         --> f.wgsl:3:3
          |
        2 |   let x = 1;
          |       - a `let` names a value, which never changes
        3 |   x = 2;
          |   ^
          |
        help: declare it with `var`
          |
        2 -   let x = 1;
        2 +   var x = 1;
          |

    "#]]
    .assert_eq(&errors.render("f.wgsl", Style::Plain));
}

#[test]
fn a_fault_outside_the_source_has_no_place() {
    let program = Program::from_wgsl("@fragment fn paint() {}").unwrap();
    let errors = program.to_spirv("main", &Default::default()).unwrap_err();
    assert_eq!(errors.locate(errors[0].span), None);
    expect![[r#"
        error[unknown-entry-point]: the shader has no entry point `main`
        --> wgsl
         = note: choose from `paint`"#]]
    .assert_eq(&errors.to_string());
}

#[test]
fn only_a_coloured_style_has_escape_codes() {
    let errors = Program::from_wgsl("const a = b; // \x1b[2J").unwrap_err();
    assert!(!errors.render("\x1b[2J.wgsl", Style::Plain).contains('\x1b'));
    for style in [Style::Dark, Style::Light] {
        let text = errors.render("\x1b[2J.wgsl", style);
        assert!(text.contains("\x1b[1m") && !text.contains("\x1b[2J"), "{text:?}");
    }
}

#[test]
fn the_manual_lists_every_code() {
    let manual = include_str!("../../../docs/diagnostics.md");
    for code in Code::ALL {
        assert!(manual.contains(&format!("\n| `{code}` |")), "{code}");
    }
}
