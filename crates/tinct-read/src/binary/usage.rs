//! How each variable is used. WGSL wants in a declaration much that SPIR-V leaves to the
//! instructions: what is atomic, what is compared with, and what is read or written.

use super::{ById, Index, Instruction, Routine, WHOLE};
use crate::refusal::Result;
use hashbrown::HashSet;
use spirv::{BuiltIn, Decoration, Op as Spv, StorageClass, Word};
use tinct_ir::BuiltinValue;

/// The inputs that invocations have in common. WGSL would not believe that of a copy in private
/// memory, so these are passed down as parameters.
pub(crate) const SHARED_INPUTS: [(BuiltIn, BuiltinValue); 5] = [
    (BuiltIn::WorkgroupId, BuiltinValue::WorkgroupId),
    (BuiltIn::NumWorkgroups, BuiltinValue::NumWorkgroups),
    (BuiltIn::NumSubgroups, BuiltinValue::NumSubgroups),
    (BuiltIn::SubgroupId, BuiltinValue::SubgroupId),
    (BuiltIn::SubgroupSize, BuiltinValue::SubgroupSize),
];

bitflags::bitflags! {
    #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
    pub(crate) struct Uses: u8 {
        /// A load or a store reaches it.
        const ACCESSED = 1 << 0;
        /// Its memory or its texels are written.
        const WRITTEN = 1 << 1;
        const TEXELS_READ = 1 << 2;
        const ATOMIC = 1 << 3;
        /// Its texels are compared with a reference.
        const DEPTH = 1 << 4;
        /// It is the sampler of such a comparison.
        const COMPARISON = 1 << 5;
    }
}

/// Where a pointer, image or sampler comes from.
#[derive(Clone, Copy, Default)]
struct Origin {
    /// A variable or parameter.
    root: Word,
    /// The root of a sampled image's sampler.
    sampler: Word,
    /// Only a root has them.
    uses: Uses,
    shared_input: u8,
    is_output: bool,
    is_point_size: bool,
    /// Whether the members on the way to it have been marked as atomic.
    is_marked: bool,
}

pub(crate) struct Usage {
    origins: ById<Origin>,
    /// The members, by struct type, that are or hold the target of an atomic instruction.
    pub atomic_members: HashSet<(Word, u32)>,
    /// The members, by output variable, that something points into.
    pub named_outputs: HashSet<(Word, u32)>,
}

impl Usage {
    pub(super) fn new(dense_ids: usize) -> Usage {
        let (atomic_members, named_outputs) = Default::default();
        Usage { origins: ById::new(dense_ids), atomic_members, named_outputs }
    }

    pub(crate) fn of(&self, root: Word) -> Uses {
        self.origins.get(root).uses
    }

    /// The place of a variable's built-in value in [`SHARED_INPUTS`].
    pub(crate) fn shared_input(&self, variable: Word) -> Option<u8> {
        self.origins.get(variable).shared_input.checked_ilog2().map(|bit| bit as u8)
    }

    #[inline(always)]
    fn add(&mut self, id: Word, uses: Uses) {
        let root = self.origins.get(id).root;
        self.origins.row(root).uses |= uses;
    }
}

impl<'a> Index<'a> {
    /// For a module-scope variable or a parameter.
    pub(super) fn note_variable(&mut self, inst: Instruction) {
        let id = inst.get(1);
        let builtin = self.decoration(id, WHOLE, Decoration::BuiltIn).and_then(BuiltIn::from_u32);
        let shared = SHARED_INPUTS.iter().position(|&(input, _)| Some(input) == builtin);
        *self.usage.origins.row(id) = Origin {
            root: id,
            sampler: id,
            shared_input: shared.map_or(0, |bit| 1 << bit),
            is_output: inst.op == Spv::Variable && inst.get(2) == StorageClass::Output as Word,
            is_point_size: builtin == Some(BuiltIn::PointSize),
            ..Origin::default()
        };
    }

    #[inline(always)]
    pub(super) fn note_uses(&mut self, routine: &mut Routine, inst: Instruction<'a>) -> Result {
        use Spv::*;
        match inst.op {
            Load | Image => {
                let root = self.derive(routine, inst).root;
                self.usage.origins.row(root).uses |= Uses::ACCESSED;
            }
            AccessChain | InBoundsAccessChain | CopyObject => self.note_pointer(routine, inst)?,
            Store | CopyMemory => self.note_store(routine, inst)?,
            SampledImage => {
                self.derive(routine, inst);
                let sampler = self.usage.origins.get(inst.get(3)).root;
                self.usage.origins.row(inst.get(1)).sampler = sampler;
            }
            ImageSampleDrefImplicitLod
            | ImageSampleDrefExplicitLod
            | ImageSampleProjDrefImplicitLod
            | ImageSampleProjDrefExplicitLod
            | ImageDrefGather => {
                self.usage.add(inst.get(2), Uses::DEPTH);
                self.usage.add(self.usage.origins.get(inst.get(2)).sampler, Uses::COMPARISON);
            }
            ImageRead => self.usage.add(inst.get(2), Uses::TEXELS_READ),
            ImageWrite => self.usage.add(inst.get(0), Uses::WRITTEN),
            AtomicStore => self.note_atomic(inst.get(0))?,
            AtomicLoad
            | AtomicExchange
            | AtomicCompareExchange
            | AtomicIIncrement
            | AtomicIDecrement
            | AtomicIAdd
            | AtomicISub
            | AtomicSMin
            | AtomicUMin
            | AtomicSMax
            | AtomicUMax
            | AtomicAnd
            | AtomicOr
            | AtomicXor => self.note_atomic(inst.get(2))?,
            FunctionCall => {
                self.calls.push(inst);
                routine.calls.end = self.calls.len();
            }
            _ => {}
        }
        Ok(())
    }

    /// Gives a result the origin of its first operand.
    #[inline(always)]
    fn derive(&mut self, routine: &mut Routine, inst: Instruction) -> Origin {
        let origin = *self.usage.origins.get(inst.get(2));
        routine.shared_inputs |= origin.shared_input;
        *self.usage.origins.row(inst.get(1)) = Origin { is_marked: false, ..origin };
        origin
    }

    #[inline(always)]
    fn note_pointer(&mut self, routine: &mut Routine, inst: Instruction) -> Result {
        let [_, id, base] = inst.take()?;
        self.define(id, inst)?;
        let origin = self.derive(routine, inst);
        if origin.is_output
            && origin.root == base
            && let Ok(member) = self.literal(inst.get(3))
        {
            self.usage.named_outputs.insert((base, member));
            let (_, block) = self.pointer(self.definition(base)?.get(0))?;
            if self.decoration(block, member, Decoration::BuiltIn)
                == Some(BuiltIn::PointSize as Word)
            {
                self.usage.origins.row(id).is_point_size = true;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn note_store(&mut self, routine: &mut Routine, inst: Instruction) -> Result {
        let [target, source] = inst.take()?;
        self.usage.add(target, Uses::ACCESSED | Uses::WRITTEN);
        if inst.op == Spv::CopyMemory {
            self.usage.add(source, Uses::ACCESSED);
            routine.shared_inputs |= self.usage.origins.get(source).shared_input;
        }
        if self.usage.origins.get(target).is_point_size {
            let is_one = self.literal(source).ok() == Some(1f32.to_bits());
            ensure!(is_one, Unsupported, "a point size other than the constant 1.0");
        }
        Ok(())
    }

    /// Marks the variable, and each member on the way from it to the pointer.
    fn note_atomic(&mut self, mut pointer: Word) -> Result {
        self.usage.add(pointer, Uses::ACCESSED | Uses::WRITTEN | Uses::ATOMIC);
        while !std::mem::replace(&mut self.usage.origins.row(pointer).is_marked, true)
            && let Ok(chain) = self.definition(pointer)
            && matches!(chain.op, Spv::AccessChain | Spv::InBoundsAccessChain | Spv::CopyObject)
            && let Ok(base) = self.definition(chain.get(2))
        {
            let (_, mut ty) = self.pointer(base.get(0))?;
            for &step in chain.after(3) {
                let composite = self.definition(ty)?;
                let member = if composite.op == Spv::TypeStruct { self.literal(step)? } else { 0 };
                self.usage.atomic_members.insert((ty, member));
                ty = composite.get(1 + member as usize);
            }
            pointer = chain.get(2);
        }
        Ok(())
    }

    /// A parameter must have the very type of its arguments, so they all share their uses.
    pub(super) fn spread_uses_over_calls(&mut self) {
        let mut links = Vec::new();
        for call in &self.calls {
            let Ok(callee) = self.definition(call.get(2)) else { continue };
            for (param, &arg) in self.parameters(callee).zip(call.after(3)) {
                let (param, origin) = (param.get(1), self.usage.origins.get(arg));
                for (root, uses) in
                    [(origin.root, !Uses::COMPARISON), (origin.sampler, Uses::COMPARISON)]
                {
                    if root != 0 {
                        links.extend([(root, param, uses), (param, root, uses)]);
                    }
                }
            }
        }
        links.sort_unstable();
        let mut changed: Vec<_> = links.chunk_by(|a, b| a.0 == b.0).map(|run| run[0].0).collect();
        while let Some(root) = changed.pop() {
            let (uses, first) = (self.usage.of(root), links.partition_point(|link| link.0 < root));
            for &(_, other, shared) in links[first..].iter().take_while(|link| link.0 == root) {
                if !self.usage.of(other).contains(uses & shared) {
                    self.usage.origins.row(other).uses |= uses & shared;
                    changed.push(other);
                }
            }
        }
    }

    pub(crate) fn parameters(
        &self,
        function: Instruction<'a>,
    ) -> impl Iterator<Item = Instruction<'a>> + use<'a> {
        let words = self.words;
        let next = move |inst: &Instruction| words.instruction(inst.end()).ok();
        let prologue = std::iter::successors(next(&function), next);
        // The cap keeps a long run of debug lines from being read again for each call.
        prologue
            .take(4 * tinct_syntax::limits::PARAMETERS)
            .take_while(|inst| !matches!(inst.op, Spv::Label | Spv::FunctionEnd))
            .filter(|inst| inst.op == Spv::FunctionParameter)
    }
}
