//! A module has no text to show. So its diagnostics say in words which instructions they are about,
//! and where those came from, if the module's debug information tells.

use crate::binary::{HEADER_LENGTH, Instruction, Words};
use hashbrown::HashMap;
use spirv::{Op as Spv, Word};
use std::fmt::Write;
use tinct_ir::{Code, Diagnostic, Span};

/// The instruction set that `glslang -gV` writes, less its version, and three of its instructions.
const DEBUG_SET: &[u8] = b"NonSemantic.Shader.DebugInfo.";
const DEBUG_SOURCE: Word = 35;
const DEBUG_LINE: Word = 103;
const DEBUG_NO_LINE: Word = 104;

/// Longer names and paths are cut short.
const MAX_TEXT: usize = 256;

#[cold]
pub(crate) fn explain(words: Words, errors: &[Diagnostic]) -> Vec<Diagnostic> {
    let origins = Origins::new(words);
    errors.iter().map(|error| origins.explain(error)).collect()
}

/// WGSL's own advice is of no use to one who writes GLSL or HLSL.
fn advice(code: Code) -> Option<&'static str> {
    Some(match code {
        Code::DerivativeUniformity => "`--allow-non-uniform-derivatives` accepts this",
        Code::BarrierUniformity => {
            "move the barrier to where every invocation gets to it, or take the condition from a \
             buffer that is read-only"
        }
        Code::DuplicateBinding => {
            "give one of them another binding; DXC keeps the kinds of register apart only with \
             `-fvk-b-shift`, `-fvk-t-shift`, `-fvk-s-shift` and `-fvk-u-shift`"
        }
        _ => return None,
    })
}

#[derive(Clone, Copy)]
struct Line {
    /// The id of the path.
    file: Word,
    number: Word,
}

struct Origins<'a> {
    words: Words<'a>,
    /// By id: the `OpName` of a variable, or the `OpString` of a path.
    texts: HashMap<Word, Instruction<'a>>,
    /// Each line holds from its position up to the next.
    lines: Vec<(u32, Option<Line>)>,
}

impl<'a> Origins<'a> {
    /// Reads as far as the module is well formed.
    fn new(words: Words<'a>) -> Self {
        let (mut texts, mut lines, mut debug_set) = (HashMap::new(), Vec::new(), None);
        // By id: a constant's value, or the path of a `DebugSource`.
        let mut contents = HashMap::new();
        let first = words.instruction(HEADER_LENGTH).ok();
        for inst in std::iter::successors(first, |last| words.instruction(last.end()).ok()) {
            let debug_op =
                (inst.op == Spv::ExtInst && Some(inst.get(2)) == debug_set).then(|| inst.get(3));
            match (inst.op, debug_op) {
                (Spv::Name | Spv::String, _) => _ = texts.insert(inst.get(0), inst),
                (Spv::ExtInstImport, _)
                    if DEBUG_SET.iter().copied().eq(inst.string(1).take(DEBUG_SET.len())) =>
                {
                    debug_set = Some(inst.get(0));
                }
                (Spv::Constant, _) => _ = contents.insert(inst.get(1), inst.get(2)),
                (_, Some(DEBUG_SOURCE)) => _ = contents.insert(inst.get(1), inst.get(4)),
                (Spv::Line, _) => {
                    lines.push((inst.at, Some(Line { file: inst.get(0), number: inst.get(1) })));
                }
                (_, Some(DEBUG_LINE)) => {
                    let known = contents.get(&inst.get(4)).zip(contents.get(&inst.get(5)));
                    lines.push((inst.at, known.map(|(&file, &number)| Line { file, number })));
                }
                (Spv::NoLine | Spv::Label | Spv::FunctionEnd, _) | (_, Some(DEBUG_NO_LINE)) => {
                    lines.push((inst.at, None));
                }
                _ => {}
            }
        }
        Origins { words, texts, lines }
    }

    fn explain(&self, error: &Diagnostic) -> Diagnostic {
        let message = error.message.clone() + &self.place(error.span);
        // The others are about code that the reader has made up.
        let labels = error.labels.iter().filter(|label| label.span != Span::NONE);
        let labels = labels.map(|label| label.message.clone() + &self.place(label.span));
        let notes = advice(error.code).map_or(error.notes.clone(), |text| vec![text.to_owned()]);
        let bare = Diagnostic::new(error.severity, error.code, Span::NONE, message);
        labels.chain(notes).fold(bare, Diagnostic::note)
    }

    /// Such as `` (`OpVariable` at word 58, for `tint`, from lit.frag:12)``.
    fn place(&self, span: Span) -> String {
        let inst = self.words.instruction(span.start).ok().filter(|_| span != Span::NONE);
        let Some(inst) = inst else { return String::new() };
        let mut place = format!(" (`Op{:?}` at word {}", inst.op, inst.at);
        if let Some(name) = self.text(inst.get(1)).filter(|_| inst.op == Spv::Variable) {
            _ = write!(place, ", for `{name}`");
        }
        let earlier = &self.lines[..self.lines.partition_point(|&(at, _)| at < inst.at)];
        if let Some(&(_, Some(Line { file, number }))) = earlier.last()
            && let Some(path) = self.text(file)
        {
            _ = write!(place, ", from {path}:{number}");
        }
        place + ")"
    }

    fn text(&self, id: Word) -> Option<String> {
        let bytes = Vec::from_iter(self.texts.get(&id)?.string(1).take(MAX_TEXT));
        (!bytes.is_empty()).then(|| String::from_utf8_lossy(&bytes).into_owned())
    }
}
