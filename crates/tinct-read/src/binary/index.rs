//! Where each declaration, decoration, function and block of a module is.

use super::usage::Usage;
use super::{ById, HEADER_LENGTH, Instruction, Words, opcode};
use crate::refusal::Result;
use hashbrown::HashMap;
use spirv::{AddressingModel, Decoration, Op as Spv, Word};
use std::ops::Range;

/// In place of a member's number: the decorated thing itself.
pub(crate) const WHOLE: u32 = u32::MAX;

/// Positions are never 0, which stands for none.
#[derive(Clone, Copy, Default)]
struct Definition {
    at: u32,
    name_at: u32,
    /// Of a label or function: one more than its place in the list of those.
    ordinal: u32,
    /// A bit for each decoration of it or a member, modulo 32. Most look-ups find nothing.
    decorated: u32,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Block {
    pub label: Word,
    /// Its instructions are from here up to `end`, where its merge or branch is.
    pub start: u32,
    pub end: u32,
    pub terminator: u32,
    /// Where its first and last `OpControlBarrier` are.
    pub first_barrier: u32,
    pub last_barrier: u32,
}

/// A SPIR-V function.
#[derive(Default)]
pub(crate) struct Routine {
    pub at: u32,
    pub blocks: Range<usize>,
    /// Its place in [`Index::calls`].
    pub calls: Range<usize>,
    /// A bit for each of the [shared inputs](super::SHARED_INPUTS) that it names itself.
    pub shared_inputs: u8,
    pub has_barrier: bool,
    /// The semantics of all its `OpMemoryBarrier`s together.
    pub fences: Word,
}

/// What a phi takes from one predecessor.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Incoming {
    from: Word,
    pub phi_at: u32,
    pub value: Word,
}

pub(crate) struct Index<'a> {
    pub words: Words<'a>,
    /// How many ids a [`ById`] should have room for.
    pub dense_ids: usize,
    /// Constants and variables, in order.
    pub declarations: Vec<Instruction<'a>>,
    pub entry_points: Vec<Instruction<'a>>,
    /// In order of the function that they apply to.
    modes: Vec<Instruction<'a>>,
    pub routines: Vec<Routine>,
    pub blocks: Vec<Block>,
    pub calls: Vec<Instruction<'a>>,
    pub usage: Usage,
    /// The id of the `GLSL.std.450` instruction set.
    pub glsl: Word,
    definitions: ById<Definition>,
    decorations: HashMap<(Word, u32, Word), Word>,
    member_names: HashMap<(Word, u32), u32>,
    incoming: Vec<Incoming>,
}

impl<'a> Index<'a> {
    pub(crate) fn new(words: Words<'a>) -> Result<Index<'a>> {
        let dense_ids = words.0.len().min(words.bound()? as usize);
        // Even the smallest module has a few dozen.
        let declarations = 32 + dense_ids / 8;
        let mut index = Index {
            words,
            dense_ids,
            declarations: Vec::with_capacity(declarations),
            entry_points: Vec::new(),
            modes: Vec::new(),
            routines: Vec::new(),
            blocks: Vec::with_capacity(dense_ids / 32),
            calls: Vec::new(),
            usage: Usage::new(dense_ids),
            glsl: 0,
            definitions: ById::new(dense_ids),
            decorations: HashMap::with_capacity(declarations),
            member_names: HashMap::with_capacity(declarations / 2),
            incoming: Vec::new(),
        };
        let mut at = HEADER_LENGTH;
        while (at as usize) < words.0.len() {
            let inst = words.instruction(at)?;
            let end = match inst.op {
                Spv::Function => index.note_routine(inst),
                _ => index.note_declaration(inst).map(|()| inst.end()),
            };
            at = end.map_err(|refusal| refusal.at(inst.span()))?;
        }
        ensure!(!index.entry_points.is_empty(), InvalidSpirv, "the module has no entry point");
        index.incoming.sort_unstable();
        index.modes.sort_by_key(|mode| mode.get(0));
        index.spread_uses_over_calls();
        Ok(index)
    }

    fn note_declaration(&mut self, inst: Instruction<'a>) -> Result {
        use Spv::*;
        match inst.op {
            Name => self.definitions.row(inst.get(0)).name_at = inst.at,
            MemberName => _ = self.member_names.insert((inst.get(0), inst.get(1)), inst.at),
            Decorate => self.decorate(inst.get(0), WHOLE, inst.skip(1))?,
            MemberDecorate => self.decorate(inst.get(0), inst.get(1), inst.skip(2))?,
            EntryPoint => self.entry_points.push(inst),
            ExecutionMode | ExecutionModeId => self.modes.push(inst),
            ExtInstImport => {
                self.define(inst.get(0), inst)?;
                if inst.string(1).eq(*b"GLSL.std.450") {
                    self.glsl = inst.get(0);
                }
            }
            MemoryModel if inst.get(0) != AddressingModel::Logical as Word => {
                fail!(Unsupported, "physical pointers")
            }
            TypeVoid | TypeBool | TypeInt | TypeFloat | TypeVector | TypeMatrix | TypeImage
            | TypeSampler | TypeSampledImage | TypeArray | TypeRuntimeArray | TypeStruct
            | TypePointer | TypeFunction => self.define(inst.get(0), inst)?,
            ConstantTrue
            | ConstantFalse
            | Constant
            | ConstantComposite
            | ConstantNull
            | Undef
            | SpecConstantTrue
            | SpecConstantFalse
            | SpecConstant
            | SpecConstantComposite
            | SpecConstantOp
            | Variable => {
                self.define(inst.get(1), inst)?;
                self.declarations.push(inst);
                if inst.op == Variable {
                    self.note_variable(inst);
                }
            }
            Nop
            | Capability
            | Extension
            | MemoryModel
            | Source
            | SourceContinued
            | SourceExtension
            | String
            | Line
            | NoLine
            | ModuleProcessed
            | DecorateId
            | DecorateString
            | MemberDecorateString
            | ExtInst
            | ExtInstWithForwardRefsKHR => {}
            _ => fail!(Unsupported, "this declaration"),
        }
        Ok(())
    }

    fn decorate(&mut self, target: Word, member: u32, rest: Instruction) -> Result {
        let [kind] = rest.take()?;
        if kind != Decoration::RelaxedPrecision as Word && kind != Decoration::ColMajor as Word {
            self.definitions.row(target).decorated |= 1 << (kind % 32);
            self.decorations.insert((target, member, kind), rest.get(1));
        }
        Ok(())
    }

    #[inline]
    pub(super) fn define(&mut self, id: Word, inst: Instruction) -> Result {
        let definition = self.definitions.row(id);
        ensure!(id != 0 && definition.at == 0, InvalidSpirv, "%{id} cannot be defined here");
        definition.at = inst.at;
        Ok(())
    }

    /// Gives the position after the function.
    fn note_routine(&mut self, function: Instruction) -> Result<u32> {
        let [_, id, _, _] = function.take()?;
        self.define(id, function)?;
        self.definitions.row(id).ordinal = self.routines.len() as u32 + 1;
        let (at, blocks, calls) = (function.at, self.blocks.len(), self.calls.len());
        let mut routine =
            Routine { at, blocks: blocks..blocks, calls: calls..calls, ..Routine::default() };
        let mut inst = self.in_function(function.end())?;
        while inst.op != Spv::FunctionEnd {
            let end = self.note_between_blocks(&mut routine, inst);
            inst = self.in_function(end.map_err(|refusal| refusal.at(inst.span()))?)?;
        }
        self.routines.push(routine);
        Ok(inst.end())
    }

    #[inline(always)]
    fn in_function(&self, at: u32) -> Result<Instruction<'a>> {
        let is_there = (at as usize) < self.words.0.len();
        ensure!(is_there, InvalidSpirv, "the module ends inside a function");
        self.words.instruction(at)
    }

    /// Gives the position after the instruction, or after the block that it starts.
    fn note_between_blocks(&mut self, routine: &mut Routine, inst: Instruction) -> Result<u32> {
        match inst.op {
            Spv::Label => return self.note_block(routine, inst),
            Spv::FunctionParameter if routine.blocks.is_empty() => {
                self.define(inst.get(1), inst)?;
                self.note_variable(inst);
            }
            Spv::Line | Spv::NoLine | Spv::ExtInst => {}
            _ => fail!(InvalidSpirv, "this is outside every block"),
        }
        Ok(inst.end())
    }

    #[inline(never)]
    fn note_block(&mut self, routine: &mut Routine, first: Instruction) -> Result<u32> {
        let (label, mut at) = (first.get(0), first.end());
        self.define(label, first)?;
        let mut block = Block { label, start: at, ..Block::default() };
        while block.terminator == 0 {
            at = self.note_common(routine, at)?;
            let inst = self.in_function(at)?;
            at = inst.end();
            self.note_code(routine, &mut block, inst).map_err(|refusal| refusal.at(inst.span()))?;
        }
        self.blocks.push(block);
        self.definitions.row(label).ordinal = self.blocks.len() as u32;
        routine.blocks.end = self.blocks.len();
        Ok(at)
    }

    /// Goes over a run of the most common instructions, and gives the position after it.
    #[inline(always)]
    fn note_common(&mut self, routine: &mut Routine, mut at: u32) -> Result<u32> {
        let words = self.words;
        while (at as usize) < words.0.len() {
            let (opcode, operands) = words.split(at)?;
            let inst = |op| Instruction { op, at, operands };
            let noted = match opcode {
                opcode::LOAD => self.note_uses(routine, inst(Spv::Load)),
                opcode::STORE => self.note_uses(routine, inst(Spv::Store)),
                opcode::ACCESS_CHAIN => self.note_uses(routine, inst(Spv::AccessChain)),
                opcode::SHUFFLE | opcode::EXTRACT | opcode::ADD | opcode::MULTIPLY => Ok(()),
                _ => break,
            };
            noted.map_err(|refusal| refusal.at(inst(Spv::Nop).span()))?;
            at = inst(Spv::Nop).end();
        }
        Ok(at)
    }

    #[inline(always)]
    fn note_code(
        &mut self,
        routine: &mut Routine,
        block: &mut Block,
        inst: Instruction<'a>,
    ) -> Result {
        use Spv::*;
        match inst.op {
            SelectionMerge | LoopMerge => {
                let mut next = self.in_function(inst.end())?;
                while matches!(next.op, Line | NoLine) {
                    next = self.in_function(next.end())?;
                }
                ensure!(ends_block(next.op), InvalidSpirv, "a merge must be followed by a branch");
                block.end = inst.at;
            }
            Label | Function | FunctionEnd => {
                fail!(InvalidSpirv, "the block before does not end in a branch")
            }
            Phi => {
                let pairs = inst.after(2).as_chunks().0.iter();
                let phi_at = inst.at;
                self.incoming.extend(pairs.map(|&[value, from]| Incoming { from, phi_at, value }));
            }
            ControlBarrier => {
                block.first_barrier =
                    if block.first_barrier == 0 { inst.at } else { block.first_barrier };
                (block.last_barrier, routine.has_barrier) = (inst.at, true);
            }
            MemoryBarrier => routine.fences |= self.literal(inst.get(1))?,
            op if ends_block(op) => {
                block.terminator = inst.at;
                block.end = if block.end == 0 { inst.at } else { block.end };
            }
            _ => self.note_uses(routine, inst)?,
        }
        Ok(())
    }
}

#[inline(always)]
fn ends_block(op: Spv) -> bool {
    use Spv::*;
    matches!(
        op,
        Branch
            | BranchConditional
            | Switch
            | Return
            | ReturnValue
            | Kill
            | Unreachable
            | TerminateInvocation
    )
}

/// Look-ups.
impl<'a> Index<'a> {
    /// The instruction that declares a type, constant, variable, parameter or pointer.
    #[inline]
    pub(crate) fn definition(&self, id: Word) -> Result<Instruction<'a>> {
        let at = self.definitions.get(id).at;
        ensure!(at != 0, InvalidSpirv, "%{id} is not declared");
        self.words.instruction(at)
    }

    /// The value of a 32-bit constant.
    pub(crate) fn literal(&self, id: Word) -> Result<Word> {
        let constant = self.definition(id)?;
        let is_known = matches!(constant.op, Spv::Constant | Spv::ConstantNull);
        ensure!(is_known, InvalidSpirv, "%{id} must be a constant");
        Ok(constant.get(2))
    }

    /// The storage class of a pointer type, and the type that it points at.
    pub(crate) fn pointer(&self, ty: Word) -> Result<(Word, Word)> {
        let pointer = self.definition(ty)?;
        ensure!(pointer.op == Spv::TypePointer, InvalidSpirv, "%{ty} must be a pointer type");
        pointer.take().map(|[_, class, pointee]| (class, pointee))
    }

    /// The operand of a decoration, or 0 for one that has none.
    #[inline]
    pub(crate) fn decoration(&self, target: Word, member: u32, kind: Decoration) -> Option<Word> {
        let may_have = self.definitions.get(target).decorated >> (kind as Word % 32) & 1 != 0;
        may_have.then(|| self.decorations.get(&(target, member, kind as Word)).copied())?
    }

    #[inline]
    pub(crate) fn has(&self, target: Word, member: u32, kind: Decoration) -> bool {
        self.decoration(target, member, kind).is_some()
    }

    #[inline]
    pub(crate) fn has_name(&self, id: Word) -> bool {
        self.definitions.get(id).name_at != 0
    }

    /// The words of a debug name. There are none if it has no name.
    pub(crate) fn name(&self, id: Word, member: u32) -> &'a [Word] {
        let (at, operand) = match member {
            WHOLE => (Some(self.definitions.get(id).name_at).filter(|&at| at != 0), 1),
            _ => (self.member_names.get(&(id, member)).copied(), 2),
        };
        at.and_then(|at| self.words.split(at).ok()?.1.get(operand..)).unwrap_or_default()
    }

    /// The place of a function in [`Index::routines`].
    pub(crate) fn routine(&self, id: Word) -> Result<usize> {
        ensure!(self.definition(id)?.op == Spv::Function, InvalidSpirv, "%{id} is no function");
        Ok(self.definitions.get(id).ordinal as usize - 1)
    }

    /// The place of one of a function's blocks in [`Index::blocks`].
    pub(crate) fn block(&self, routine: &Routine, label: Word) -> Result<usize> {
        let block = (self.definitions.get(label).ordinal as usize).wrapping_sub(1);
        let is_own = routine.blocks.contains(&block) && self.blocks[block].label == label;
        ensure!(is_own, InvalidSpirv, "%{label} is no block of this function");
        Ok(block)
    }

    /// What phis take from the block with this label.
    pub(crate) fn leaving(&self, label: Word) -> impl Iterator<Item = &Incoming> {
        let first = self.incoming.partition_point(|incoming| incoming.from < label);
        self.incoming[first..].iter().take_while(move |incoming| incoming.from == label)
    }

    /// The execution modes of a function.
    pub(crate) fn modes(&self, function: Word) -> &[Instruction<'a>] {
        let first = self.modes.partition_point(|mode| mode.get(0) < function);
        &self.modes[first..self.modes.partition_point(|mode| mode.get(0) <= function)]
    }
}
