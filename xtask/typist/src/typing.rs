//! Ways to half-type a valid shader. Each puts it back as it was.

use crate::Editor;
use anyhow::{Result, ensure};
use fastrand::Rng;
use serde_json::json;
use std::ops::Range;
use tinct_syntax::{Token, TokenKind};

/// The most bytes that are typed or deleted in one go.
const STRETCH: usize = 24;

const SLIPS: [&str; 8] = [
    "é𝒳 /* 🙂\u{2028}",
    "foo(a, b.",
    "}\r\nfn (",
    "@builtin(",
    "var<",
    "if x. {",
    "#if\u{85}0x",
    "for (var i",
];

/// Asked in turn, as they cost more than hover and completion.
const OTHER_REQUESTS: [&str; 10] = [
    "textDocument/signatureHelp",
    "textDocument/definition",
    "textDocument/references",
    "textDocument/documentHighlight",
    "textDocument/rename",
    "textDocument/codeAction",
    "textDocument/inlayHint",
    "textDocument/documentSymbol",
    "textDocument/semanticTokens/full",
    "textDocument/formatting",
];

const FRESH_NAME: &str = "a_fresh_näme";

/// Opens a valid shader, and goes through each way of typing in it `rounds` times.
pub fn type_in(editor: &mut Editor, shader: &str, seed: u64, rounds: usize) -> Result<()> {
    editor.open(shader)?;
    let (verdict, tree) =
        (editor.diagnostics.clone(), tinct_syntax::parse(shader, &mut Vec::new()));
    let mut typist = Typist { editor, shader, tokens: tree.tokens(), random: Rng::with_seed(seed) };
    let ways = [
        Typist::retype,
        Typist::backspace,
        Typist::type_at_the_end,
        Typist::slip,
        Typist::complete_a_member,
        Typist::rename,
    ];
    for way in ways.iter().cycle().take(rounds * ways.len()) {
        way(&mut typist)?;
        let editor = &typist.editor;
        ensure!(
            editor.text == shader && editor.diagnostics == verdict,
            "the server has lost track of the text"
        );
    }
    Ok(())
}

struct Typist<'a> {
    editor: &'a mut Editor,
    shader: &'a str,
    tokens: &'a [Token],
    random: Rng,
}

impl Typist<'_> {
    fn retype(&mut self) -> Result<()> {
        let stretch = self.stretch();
        self.editor.edit(stretch.clone(), "")?;
        self.press(stretch.start, &self.shader[stretch])
    }

    fn backspace(&mut self) -> Result<()> {
        let stretch = self.stretch();
        let mut cursor = stretch.end;
        for key in keys(&self.shader[stretch.clone()]).rev() {
            cursor -= key.len();
            self.editor.edit(cursor..cursor + key.len(), "")?;
            self.look(cursor)?;
        }
        self.editor.edit(cursor..cursor, &self.shader[stretch])
    }

    /// As when the shader was first written, with nothing after the cursor.
    fn type_at_the_end(&mut self) -> Result<()> {
        let Range { start, end } = self.stretch();
        self.editor.edit(start..self.shader.len(), "")?;
        self.press(start, &self.shader[start..end])?;
        self.editor.edit(end..end, &self.shader[end..])
    }

    fn slip(&mut self) -> Result<()> {
        let (start, slip) = (self.stretch().start, SLIPS[self.random.usize(..SLIPS.len())]);
        self.press(start, slip)?;
        self.editor.edit(start..start + slip.len(), "")
    }

    /// With the rest of the line gone, a member or a swizzle must be offered after its dot.
    fn complete_a_member(&mut self) -> Result<()> {
        let Some(member) = self.pick(|before, _| before == TokenKind::Dot) else { return Ok(()) };
        let rest = &self.shader[member.start..];
        let line = &rest[..rest.find(['\r', '\n']).unwrap_or(rest.len())];
        self.editor.edit(member.start..member.start + line.len(), "")?;
        let offered = self
            .editor
            .ask("textDocument/completion", member.start, json!({}))?
            .unwrap_or_default();
        let name = &self.shader[member.clone()];
        let mut labels =
            offered["items"].as_array().into_iter().flatten().filter_map(|it| it["label"].as_str());
        let is_offered =
            labels.any(|label| label == name || (label.len() == 1 && name.starts_with(label)));
        ensure!(is_offered, "`{name}` is not offered at byte {}", member.start);
        self.editor.edit(member.start..member.start, line)
    }

    /// Whatever has a definition can be given a fresh name, and the shader stays valid.
    fn rename(&mut self) -> Result<()> {
        let Some(name) = self.pick(|_, kind| kind == TokenKind::Identifier) else { return Ok(()) };
        let definition = self.editor.ask("textDocument/definition", name.start, json!({}))?;
        let renamed =
            self.editor.ask("textDocument/rename", name.start, json!({ "newName": FRESH_NAME }))?;
        let is_declared = definition.is_ok_and(|location| !location.is_null());
        ensure!(renamed.is_ok() == is_declared, "at byte {}, rename gives {renamed:?}", name.start);
        let Ok(edits) = renamed else { return Ok(()) };
        self.editor.open(&self.editor.edited(&edits))?;
        let mut diagnostics = self.editor.diagnostics.as_array().into_iter().flatten();
        let is_sound =
            self.editor.text.contains(FRESH_NAME) && diagnostics.all(|it| it["severity"] != 1);
        ensure!(is_sound, "a rename at byte {} breaks the shader", name.start);
        self.editor.open(self.shader)
    }

    fn press(&mut self, mut cursor: usize, text: &str) -> Result<()> {
        for key in keys(text) {
            self.editor.edit(cursor..cursor, key)?;
            cursor += key.len();
            self.look(cursor)?;
        }
        Ok(())
    }

    /// Any answer will do, but a fault of the server's own.
    fn look(&mut self, cursor: usize) -> Result<()> {
        let params = json!({
            "context": { "includeDeclaration": true, "diagnostics": [], "triggerKind": 1, "isRetrigger": false },
            "newName": FRESH_NAME,
            "options": { "tabSize": 4, "insertSpaces": true },
            "range": self.editor.range(0..cursor),
        });
        let other = OTHER_REQUESTS[self.random.usize(..OTHER_REQUESTS.len())];
        for method in ["textDocument/hover", "textDocument/completion", other] {
            _ = self.editor.ask(method, cursor, params.clone())?;
        }
        Ok(())
    }

    /// A random token that, with the kind of the one before it, passes a test.
    fn pick(&mut self, test: fn(TokenKind, TokenKind) -> bool) -> Option<Range<usize>> {
        let pairs =
            self.tokens.array_windows().filter(|[before, token]| test(before.kind, token.kind));
        self.random.choice(Vec::from_iter(pairs)).map(|[_, token]| token.span.range())
    }

    /// A few characters from the start of some token.
    fn stretch(&mut self) -> Range<usize> {
        let start = self.pick(|_, _| true).map_or(0, |token| token.start);
        let end = self.shader.floor_char_boundary(start + self.random.usize(1..=STRETCH));
        start..end + usize::from(self.shader[end..].starts_with('\n'))
    }
}

/// The characters of a text, with a carriage return and what follows it as one.
fn keys(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split_inclusive(|character| character != '\r')
}
