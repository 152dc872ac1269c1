//! All of a module but its functions' code. Each thing is written the first time it is asked for,
//! and found again by its index in the IR.

mod constants;
mod images;
mod stage_io;
mod types;
mod variables;

pub(super) use variables::Variable;

use super::Settings;
use super::limits::Limit;
use super::words::{Operands, Words};
use crate::cache::{Cache, InlineList, Memo, NumberMap};
use crate::excerpt::Excerpt;
use smallvec::SmallVec;
use spirv::{Capability, Decoration, ExecutionMode, Op as Spv, Word};
use tinct_ir::{Diagnostic, FunctionId, Id, Module, Name, Span, Stage};
use types::PointerIds;

/// In a cache, the id of what has not been written yet. SPIR-V's ids start at 1.
pub(super) const NO_ID: Word = 0;

pub(super) struct Declarations<'m> {
    pub(super) module: &'m Module,
    pub(super) settings: Settings,
    pub(super) stage: Stage,
    /// The next free id.
    pub(super) bound: Word,
    /// The first reason that there can be no output. The walk goes on, so nothing need check this.
    pub(super) fault: Option<Diagnostic>,

    /// Those beyond `Shader`.
    pub(super) capabilities: SmallVec<[Capability; 8]>,
    /// The import of the extended instructions.
    pub(super) glsl: Option<Word>,
    /// The variables that the entry point lists.
    pub(super) interface: SmallVec<[Word; 16]>,
    pub(super) modes: SmallVec<[ExecutionMode; 4]>,
    pub(super) names: Words,
    pub(super) decorations: Words,
    /// Types, constants and variables.
    pub(super) definitions: Words,
    /// The functions that have an id, in the order that they got it.
    pub(super) called: SmallVec<[FunctionId; 16]>,

    /// By a type's index: its plain form, and its row of `pointers`. Few types have a row, and the
    /// rest share the blank row 0.
    types: Cache<Word, 192>,
    pointer_rows: Cache<u32, 192>,
    pointers: InlineList<PointerIds, 12>,
    /// By an array's or struct's row: its form in buffers.
    explicit_types: Cache<Word, 32>,
    constants: Cache<Word, 384>,
    variables: Cache<Variable, 64>,
    functions: Cache<Word, 32>,
    variable_count: usize,
    /// The `u32` constants that access chains use most, by value.
    small_numbers: [Word; 32],
    /// The constants that the emitter may ask for too, by their type and one word.
    simple_constants: NumberMap,
    /// The types that the IR has no index for, or has several for.
    distinct_types: Memo<(Spv, Operands), Word>,
}

impl<'m> Declarations<'m> {
    /// With room for what about `insts` instructions need.
    #[inline(always)]
    pub(super) fn new(module: &'m Module, settings: Settings, stage: Stage, insts: usize) -> Self {
        let globals = module.contents.globals.len();
        // With no call after these, the large fields are made in place.
        let names = if settings.debug_names { 100 + 12 * globals + insts } else { 0 };
        let [names, decorations, definitions] =
            [names, 40 + 20 * globals, 100 + 24 * globals + insts].map(Words::with_capacity);
        Declarations {
            module,
            settings,
            stage,
            bound: 1,
            fault: None,
            capabilities: SmallVec::new(),
            glsl: None,
            interface: SmallVec::new(),
            modes: SmallVec::new(),
            names,
            decorations,
            definitions,
            called: SmallVec::new(),
            types: Cache::default(),
            pointer_rows: Cache::default(),
            pointers: InlineList::new(1),
            explicit_types: Cache::default(),
            constants: Cache::default(),
            variables: Cache::default(),
            functions: Cache::default(),
            variable_count: 0,
            small_numbers: [NO_ID; 32],
            simple_constants: NumberMap::new(module.constants.count().min(insts)),
            distinct_types: Memo::default(),
        }
    }

    #[inline]
    pub(super) fn fresh_id(&mut self) -> Word {
        self.bound += 1;
        self.bound - 1
    }

    /// Asking for a function's id puts it in line to be written.
    pub(super) fn function(&mut self, function: FunctionId) -> Word {
        let id = self.functions.get_mut(function.index());
        if *id == NO_ID {
            *id = self.bound;
            self.bound += 1;
            self.called.push(function);
        }
        *id
    }

    #[inline]
    pub(super) fn glsl(&mut self) -> Word {
        let id = self.glsl.unwrap_or_else(|| self.fresh_id());
        *self.glsl.insert(id)
    }

    #[inline]
    pub(super) fn require(&mut self, capability: Capability) {
        if capability != Capability::Shader && !self.capabilities.contains(&capability) {
            self.capabilities.push(capability);
        }
    }

    /// Fails the compile if `needed` is past the limit.
    #[inline]
    pub(super) fn within(&mut self, limit: Limit, needed: usize, span: Span) {
        if needed > limit.most {
            self.fail(limit.exceeded(needed, span));
        }
    }

    #[cold]
    pub(super) fn fail(&mut self, fault: Diagnostic) {
        self.fault.get_or_insert(fault);
    }

    #[inline(never)]
    pub(super) fn name(&mut self, id: Word, name: Name) {
        if let Some(text) = self.debug_text(name) {
            self.names.text(Spv::Name, [id], text, 0);
        }
    }

    /// A name that is too long is only left out, as nothing depends on it.
    #[inline(always)]
    fn debug_text(&self, name: Name) -> Option<Excerpt<'m>> {
        let text = self.settings.debug_names.then(|| Excerpt::of(&self.module.names, name))?;
        (text.len <= Limit::NAME_BYTES.most).then_some(text)
    }

    fn decorate(&mut self, id: Word, decoration: Decoration) {
        self.decorations.op(Spv::Decorate, [id, decoration as Word]);
    }

    fn decorate_with(&mut self, id: Word, decoration: Decoration, value: Word) {
        self.decorations.op(Spv::Decorate, [id, decoration as Word, value]);
    }
}
