//! Joins the sections of a module, behind the instructions that sum them up.

use super::Version;
use super::code::Functions;
use super::declare::Declarations;
use super::limits::Limit;
use super::words::{Words, string_words};
use crate::excerpt::Excerpt;
use spirv::{
    AddressingModel, Capability, ExecutionMode, ExecutionModel, MemoryModel, Op as Spv, Word,
};
use tinct_ir::{Diagnostic, Entry, Header, Span, Stage};

/// The header's word for a tool that Khronos has given no number.
const GENERATOR: Word = 0;

/// Enough for the header, the memory model, the import and the execution modes.
const PREAMBLE_WORDS: usize = 34;

pub(super) fn assemble(
    declared: &mut Declarations<'_>,
    functions: &Functions,
    main: Word,
    header: &Header,
    entry: Entry,
) -> Result<Vec<Word>, Diagnostic> {
    let name = Excerpt::of(&declared.module.names, header.name);
    let entry_words = 3 + string_words(name.len) + declared.interface.len();
    declared.within(Limit::NAME_BYTES, name.len, header.span);
    declared.within(Limit::WORDS, entry_words, header.span);
    declared.within(Limit::IDS, declared.bound as usize, Span::NONE);
    if let Some(fault) = declared.fault.take() {
        return Err(fault);
    }

    let sections = [&declared.names, &declared.decorations, &declared.definitions];
    let mut out = Words::with_capacity(
        PREAMBLE_WORDS
            + 2 * declared.capabilities.len()
            + entry_words
            + sections.iter().map(|section| section.len()).sum::<usize>()
            + functions.word_count(),
    );
    let version = version_word(declared.settings.version);
    out.append(&[spirv::MAGIC_NUMBER, version, GENERATOR, declared.bound, 0]);
    out.op(Spv::Capability, [Capability::Shader as Word]);
    for &capability in &declared.capabilities {
        out.op(Spv::Capability, [capability as Word]);
    }
    if let Some(glsl) = declared.glsl {
        let [a, b, c] = [*b"GLSL", *b".std", *b".450"].map(Word::from_le_bytes);
        out.op(Spv::ExtInstImport, [glsl, a, b, c, 0]);
    }
    out.op(Spv::MemoryModel, [AddressingModel::Logical as Word, MemoryModel::GLSL450 as Word]);

    out.text(Spv::EntryPoint, [model(entry.stage) as Word, main], name, declared.interface.len());
    out.append(&declared.interface);
    if entry.stage == Stage::Fragment {
        out.op(Spv::ExecutionMode, [main, ExecutionMode::OriginUpperLeft as Word]);
    }
    for &mode in &declared.modes {
        out.op(Spv::ExecutionMode, [main, mode as Word]);
    }
    if let Some(size) = entry.workgroup_size {
        let [x, y, z] =
            size.map(|extent| declared.module.integer(extent).expect("no overrides") as Word);
        out.op(Spv::ExecutionMode, [main, ExecutionMode::LocalSize as Word, x, y, z]);
    }

    for section in sections {
        out.append(section);
    }
    functions.append_to(&mut out);
    Ok(out.into_vec())
}

fn version_word(version: Version) -> Word {
    match version {
        Version::V1_3 => 0x0001_0300,
        Version::V1_4 => 0x0001_0400,
        Version::V1_5 => 0x0001_0500,
    }
}

fn model(stage: Stage) -> ExecutionModel {
    match stage {
        Stage::Vertex => ExecutionModel::Vertex,
        Stage::Fragment => ExecutionModel::Fragment,
        Stage::Compute => ExecutionModel::GLCompute,
    }
}
