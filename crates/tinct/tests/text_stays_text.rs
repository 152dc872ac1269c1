//! Nothing that a user writes can become code in the output, or a command to a terminal.

use tinct::{Program, Style};

/// The text of each target that is not WGSL, for a shader that has `name` in every role.
fn outputs(name: &str, comment: &str) -> Vec<String> {
    let roles = [
        "struct NAME { NAME: u32 } @group(0) @binding(0) var<storage, read_write> s: NAME;
         @compute @workgroup_size(1) fn e() { /* NOTE */ s.NAME = 1; }",
        "@group(0) @binding(0) var<storage, read_write> NAME: u32; /* NOTE */
         fn g(NAME: u32) -> u32 { { var NAME = NAME; return NAME; } }
         @compute @workgroup_size(1) fn e() { NAME = g(NAME); }",
        "@fragment fn NAME(@location(0) NAME: f32) -> @location(0) f32 { /* NOTE */ return NAME; }",
    ];
    let compile = |role: &str| {
        let program =
            Program::from_wgsl(&role.replace("NAME", name).replace("NOTE", comment)).unwrap();
        let entry = program.entry_points().next().unwrap().name();
        [
            program.to_hlsl(entry, &Default::default()).unwrap().text,
            program.to_msl(entry, &Default::default()).unwrap().text,
            program.to_glsl(entry, &Default::default()).unwrap().text,
        ]
    };
    roles.into_iter().flat_map(compile).collect()
}

/// The text, with one letter for each word.
fn skeleton(text: &str) -> String {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let pieces = text.as_bytes().chunk_by(|a, b| is_word(a) && is_word(b));
    pieces.map(|piece| if is_word(&piece[0]) { 'w' } else { char::from(piece[0]) }).collect()
}

#[test]
fn a_name_is_one_harmless_word_in_every_target() {
    let plain = outputs("harmless", "");
    for name in ["float", "void", "_Pragma", "a__b", "größe", "名", "ǃ", "a\u{2054}b", "ǀǀ"] {
        for (text, plain) in outputs(name, "").iter().zip(&plain) {
            assert_eq!(skeleton(text), skeleton(plain), "{name}: {text}");
            let count = |text: &str| {
                text.split(|c: char| !c.is_alphanumeric() && c != '_')
                    .filter(|word| *word == name)
                    .count()
            };
            assert!(count(text) <= count(plain), "{name}: {text}");
        }
    }
}

#[test]
fn no_comment_reaches_the_output() {
    assert_eq!(outputs("a", "\n#include \"other.h\" \\\n\x1b[2J"), outputs("a", ""));
}

#[test]
fn a_rendered_diagnostic_has_only_its_own_escapes() {
    let obeyed = (0..0xa0).filter_map(char::from_u32).filter(|c| c.is_control() && *c != '\n');
    for c in obeyed.chain(['\u{202e}', '\u{2067}']) {
        let errors = Program::from_wgsl(&format!("/* {c} */ const a = {c};")).unwrap_err();
        let text = errors.render(&format!("a{c}\nerror: b"), Style::Plain);
        assert!(!text.contains(c) && !text.contains("\nerror: b"), "{c:?}: {text:?}");
    }
}
