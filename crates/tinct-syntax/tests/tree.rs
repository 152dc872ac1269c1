//! The shape of the tree. What the parser says of errors is tested with the checker's diagnostics.

use expect_test::{Expect, expect};
use std::fmt::Write;
use tinct_syntax::tree::{DeclarationKind, Siblings};
use tinct_syntax::vocabulary::PREDECLARED;
use tinct_syntax::{Standing, TokenKind, Tree, parse};

fn parse_valid(source: &str) -> Tree<'_> {
    let mut diagnostics = Vec::new();
    let tree = parse(source, &mut diagnostics);
    assert_eq!(diagnostics, []);
    tree
}

/// Lists each node of an expression with its role, in the order stored.
fn check_expression(expression: &str, expected: Expect) {
    let source = format!("const_assert {expression};");
    let tree = parse_valid(&source);
    let nodes = tree[tree.declarations[0].nodes].iter();
    expected.assert_eq(
        &nodes
            .map(|node| format!("{:?} {}\n", node.role, tree.text(node.span)))
            .collect::<String>(),
    );
}

fn check_body(source: &str, expected: Expect) {
    let tree = parse(source, &mut Vec::new());
    let DeclarationKind::Function(function) = tree.declarations[0].kind else {
        panic!("a function")
    };
    let mut outline = String::new();
    write_outline(&mut outline, &tree, Siblings(&tree[function.body]), 0);
    expected.assert_eq(&outline);
}

fn write_outline(out: &mut String, tree: &Tree, statements: Siblings, depth: usize) {
    for (statement, inside) in statements {
        let kind = format!("{:?}", statement.kind);
        let kind = kind.split(['(', ' ']).next().unwrap();
        writeln!(out, "{}{kind} {:?}", "  ".repeat(depth), tree.text(statement.span)).unwrap();
        write_outline(out, tree, inside, depth + 1);
    }
}

#[test]
fn operators_bind_by_precedence_and_from_the_left() {
    check_expression(
        "a - b - c * -d < e && (f)",
        expect![[r#"
        Value a
        Value b
        Value a - b
        Value c
        Value d
        Value -d
        Value c * -d
        Value a - b - c * -d
        Value e
        BeforeAnd a - b - c * -d < e
        Place f
        Value (f)
        Value a - b - c * -d < e && (f)
    "#]],
    );
}

#[test]
fn postfix_operators_bind_before_prefix_ones() {
    check_expression(
        "*&vec2<T>(a)[i].x",
        expect![[r#"
        Type T
        Callee vec2<T>
        Value a
        Place vec2<T>(a)
        Value i
        Place vec2<T>(a)[i]
        Place vec2<T>(a)[i].x
        Value &vec2<T>(a)[i].x
        Value *&vec2<T>(a)[i].x
    "#]],
    );
}

#[test]
fn statements_hold_their_clauses() {
    check_body(
        "fn f() { for (;a;i++) { if b {} else { ; } } switch c { default {} } }",
        expect![[r#"
            Block "{ for (;a;i++) { if b {} else { ; } } switch c { default {} } }"
              For "for (;a;i++) { if b {} else { ; } }"
                Empty ""
                Step "i++"
                Block "{ if b {} else { ; } }"
                  If "if b {} else { ; }"
                    Arm "b {}"
                    Arm "else { ; }"
                      Empty ";"
              Switch "switch c { default {} }"
                Block "{ default {} }"
                  Case "default {}"
        "#]],
    );
}

#[test]
fn a_broken_statement_becomes_an_error_node() {
    check_body(
        "fn f() { let a = ; if + { g(); } return; }",
        expect![[r#"
        Block "{ let a = ; if + { g(); } return; }"
          Error "let a = ;"
          Error "if + { g(); }"
          Return "return;"
    "#]],
    );
}

#[test]
fn tokens_keep_their_places_and_comments_are_the_gaps() {
    let tree = parse_valid("alias A=/* c */array<vec2<f32>,1<<2>; // d\nconst b=1.e+2>=0x1e+2;");
    let texts = |index: usize| {
        let tokens = tree.tokens_in(tree.declarations[index].span).iter();
        tokens.map(|token| tree.text(token.span)).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(texts(0), "alias A = array < vec2 < f32 > , 1 << 2 > ;");
    assert_eq!(texts(1), "const b = 1.e+2 >= 0x1e + 2 ;");
    assert_eq!(
        tree.tokens().iter().filter(|token| token.kind == TokenKind::TemplateStart).count(),
        2
    );
}

#[test]
fn a_word_has_one_symbol_whatever_its_length() {
    let words: Vec<_> =
        (1..200).flat_map(|len| ["x".repeat(len), "x".repeat(len - 1) + "\u{e9}"]).collect();
    let source = format!("const_assert f({0}, {0});", words.join(", "));
    let tree = parse_valid(&source);
    assert_eq!(tree.symbols.iter().len(), words.len() + 2);
    for token in tree.tokens().iter().filter(|token| token.kind == TokenKind::Identifier) {
        assert_eq!(tree.symbols.text(token.symbol), tree.text(token.span));
    }
}

#[test]
fn every_predeclared_name_is_found() {
    for (name, meaning) in PREDECLARED {
        let tree = parse(name, &mut Vec::new());
        assert_eq!(tree.symbols.predeclared(tree.tokens()[0].symbol), Some(meaning), "{name}");
    }
}

#[test]
fn tokens_do_not_depend_on_where_the_text_starts() {
    let long = "long".repeat(40);
    let spaced = format!(
        "a <<= 1.5e-3f >> .5 ; v < array < f32 , ( n > 2 ) > > = x . y -> caf\u{e9}s && 7 ; {long} != _"
    );
    for padding in 0..130 {
        for gap in [" ", "/* \u{e9} */", "// \u{e9}\n", "\u{2028}"] {
            let source = " ".repeat(padding) + &spaced.replace(' ', gap);
            let tree = parse(&source, &mut Vec::new());
            let texts: Vec<_> = tree.tokens().iter().map(|token| tree.text(token.span)).collect();
            assert_eq!(texts.join(" ").trim_end(), spaced);
            let ends = tree.tokens().iter().filter(|token| token.kind == TokenKind::TemplateEnd);
            assert_eq!(ends.count(), 2);
        }
    }
}

#[test]
fn every_byte_may_be_a_token() {
    for padding in 0..64 {
        for unit in ["(", "a<b>", "a<b<c>>"] {
            let source = " ".repeat(padding) + &unit.repeat(200);
            let tree = parse(&source, &mut Vec::new());
            let starts = tree.tokens().iter().map(|token| token.span.start as usize);
            assert!(starts.eq(padding..=source.len()), "{unit} after {padding}");
        }
    }
}

#[test]
fn a_token_may_end_the_text() {
    use TokenKind::*;
    let (name, number) = ("x".repeat(64), "1".repeat(64));
    let lasts = [
        ("const", Const),
        ("x\u{e9}", Identifier),
        (&name, Identifier),
        (&number, Number),
        ("1e+", Number),
        (">>=", ShiftRightEqual),
        ("/", Slash),
        ("/*", UnterminatedComment),
    ];
    for padding in 0..130 {
        for (text, kind) in lasts {
            let source = " ".repeat(padding) + text;
            let tree = parse(&source, &mut Vec::new());
            let tokens = tree.tokens().iter().map(|token| (tree.text(token.span), token.kind));
            assert_eq!(Vec::from_iter(tokens), [(text, kind), ("", End)], "after {padding}");
        }
    }
}

#[test]
fn a_large_vocabulary_has_a_symbol_for_each_word() {
    let words: Vec<_> = (0..10_000).map(|number| format!("w{number}")).collect();
    let source = format!("const_assert f({0}, {0});", words.join(", "));
    assert_eq!(parse_valid(&source).symbols.iter().len(), words.len() + 2);
}

#[test]
fn a_word_that_only_starts_as_a_known_one_does_is_not_it() {
    for name in ["textureSampleLevel2", "textureSampleLev", "vec4ff", "fn_"] {
        assert_eq!(Standing::of(name), Standing::Free, "{name}");
        let source = format!("const {name} = 1; const padding_at_the_end = 2;");
        let tree = parse_valid(&source);
        assert_eq!(tree.symbols.predeclared(tree.tokens()[1].symbol), None, "{name}");
    }
}
