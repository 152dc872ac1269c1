use crate::{ask, covered, list, open, text};
use expect_test::expect;
use serde_json::{Value, json};

fn rename(marked: &str, name: &str) -> Result<String, String> {
    let (mut editor, cursor) = open(marked);
    let edits = editor.ask("textDocument/rename", cursor, json!({ "newName": name })).unwrap()?;
    Ok(editor.edited(&edits))
}

#[test]
fn a_name_leads_to_the_declaration_that_is_in_scope() {
    let shader = "const a = 1; fn f() { let a = a; _ = ‸a; { _ = a; } }";
    let (editor, definition) = ask("textDocument/definition", shader, json!({}));
    assert_eq!(editor.bytes(&definition["range"]), 26..27);

    for (with_declaration, expected) in [(true, &[26, 37, 46][..]), (false, &[37, 46])] {
        let params = json!({ "context": { "includeDeclaration": with_declaration } });
        let (editor, found) = ask("textDocument/references", shader, params);
        assert_eq!(
            Vec::from_iter(list(&found).iter().map(|it| editor.bytes(&it["range"]).start)),
            expected
        );
    }
}

#[test]
fn rename_finds_every_use_and_nothing_else() {
    // `$` is the name, `a`, wherever it is to change.
    for shader in [
        "const ‸$ = 4; struct S { @size($ * 8) a: array<u32, $> } @compute @workgroup_size($) fn f() {}",
        "struct S { $: u32 } struct T { a: S } fn f(a: T, p: ptr<function, S>) { _ = a.a.‸$ + p.$; }",
        "struct $ { a: u32 } alias B = array<$, 2>; fn f() -> $ { return ‸$(B()[0].a); }",
        "fn f(a: vec4f) { { let $ = a.a; _ = $‸; } _ = a; } // a",
        "fn ‸$() {} fn f() { $(); let broken = ; }",
    ] {
        let expected = shader.replace('‸', "").replace('$', "né");
        assert_eq!(rename(&shader.replace('$', "a"), "né"), Ok(expected));
    }
    let member = "struct S { @builtin(position) ‸position: vec4f }";
    assert_eq!(rename(member, "length").unwrap(), "struct S { @builtin(position) length: vec4f }");
}

#[test]
fn rename_refuses_what_would_change_the_meaning() {
    let simple = "const ‸a = 1;";
    let refusals = [
        (simple, "loop"),
        (simple, "filter"),
        (simple, "max"),
        (simple, "vec3f"),
        (simple, "__a"),
        (simple, "a b"),
        (simple, "1a"),
        (simple, ""),
        ("const ‸a = 1; fn b() {}", "b"),
        ("struct S { ‸a: u32, b: u32 }", "b"),
        ("fn f(‸a: u32) { let b = 1; }", "b"),
        ("const b = 1; fn f() { let ‸a = 2; _ = b; }", "b"),
        ("const ‸a = 1; fn f() { let b = 2; _ = a; }", "b"),
        ("const ‸a = 1; fn f() { _ = (, a); }", "b"),
        ("struct S { ‸a: u32 } fn f() { _ = unknown.a; }", "b"),
        ("const a = ‸max(1, 2);", "b"),
    ];
    expect![[r#"
        `loop` is a keyword or a reserved word
        `filter` is a keyword or a reserved word
        `max` is built in, and would be hidden
        `vec3f` is built in, and would be hidden
        `__a` is a keyword or a reserved word
        `a b` is not a valid name
        `1a` is not a valid name
        `` is not a valid name
        `b` is declared there already
        `b` is declared there already
        `b` is declared there already
        one `b` would hide another, and change what the shader means
        one `b` would hide another, and change what the shader means
        an error leaves it unclear what one `a` means: mend that first
        an error leaves it unclear what one `a` means: mend that first
        `max` is not declared in this shader
    "#]]
    .assert_eq(&refusals.map(|(shader, name)| rename(shader, name).unwrap_err() + "\n").concat());
}

#[test]
fn symbols_are_the_module_and_its_members() {
    let shader =
        "struct S { a: u32, @size(8) b: f32 } const n = 1u; @fragment fn f() { let local = 1; }";
    let (editor, symbols) = ask("textDocument/documentSymbol", shader, json!({}));
    let all = list(&symbols).iter().flat_map(|it| [it].into_iter().chain(list(&it["children"])));
    let show =
        |it: &Value| format!("{} {}: {}\n", it["kind"], text(&it["detail"]), covered(&editor, it));
    expect![[r#"
        23 struct S: struct S { a: u32, @size(8) b: f32 }
        8 a: u32: a: u32
        8 b: f32: @size(8) b: f32
        14 const n: u32 = 1u: const n = 1u;
        12 fn f(): @fragment fn f() { let local = 1; }
    "#]]
    .assert_eq(&String::from_iter(all.map(show)));
}
