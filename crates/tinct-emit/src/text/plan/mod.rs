//! Decides how each instruction of a function is printed: not at all, inside the expression that
//! uses it, or as a statement. It takes two scans: [`liveness`] backwards, then [`inlining`]
//! forwards, which has [`control`] choose the shape of each `if`, loop and `&&`.

mod control;
mod effects;
mod inlining;
mod liveness;

pub(super) use control::LoopShape;

use super::{Dialect, Ident};
use crate::cache::Cache;
use effects::{Effect, Leeway};
use smallvec::SmallVec;
use std::ops::{Index, IndexMut};
use tinct_ir::{Body, FunctionId, Id, InstId, Module, Name, Value};

/// Those that are printed where they stand come last.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Form {
    /// Nothing needs it.
    #[default]
    Dead,
    /// It is printed where it is used. For a marker: as an operator, or as a loop's condition.
    Inline,
    /// A variable that is declared in the header of a `for`.
    LoopVariable,
    /// It is dead, but names a variable or override that must stay in use.
    Mention,
    Statement,
    /// A store that is printed as `place <op>= right`.
    CompoundAssignment,
    /// Control flow, in its usual shape.
    Marker,
    /// An `if` whose arms are printed as siblings.
    FlatChain,
    /// An arm whose condition is one expression.
    ElseIf,
}

/// What the plan knows of one instruction.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    pub form: Form,
    /// Of evaluating it together with the operands that print inside it.
    effect: Effect,
    depth: u8,
    /// A pointer that has none has only names for indices.
    leeway: Leeway,
    pub uses: u32,
    last_use: u32,
    /// One more than its place among the body's names, or 0.
    name: u32,
    /// The block from which its user would take it in. For a loop, its place in [`Plan::loops`].
    home: u32,
    /// For a `Let` of a pointer or handle, what it stands for. For one end of a construct, the other.
    pub link: Option<Value>,
    /// What it is called, once it has been declared.
    pub ident: Option<Ident>,
}

/// Of calling each function that has been planned.
type CallEffects = Cache<Effect, 128>;

pub(super) struct Plan {
    /// By instruction. While uses are counted, one more takes those of all other values.
    slots: Vec<Slot>,
    loops: SmallVec<[LoopShape; 4]>,
    /// Whether control can get to the function's last instruction.
    pub reaches_end: bool,
    calls: CallEffects,
}

impl Plan {
    /// For functions of at most `longest` instructions.
    #[inline(always)]
    pub(super) fn new(longest: usize) -> Plan {
        let (loops, calls) = (SmallVec::new(), Cache::default());
        Plan { slots: Vec::with_capacity(longest + 1), loops, reaches_end: false, calls }
    }

    /// Callees must be planned before their callers.
    pub(super) fn make<D: Dialect>(&mut self, module: &Module, dialect: &D, id: FunctionId) {
        let body = &module.functions[id].body;
        self.slots.clear();
        self.slots.resize(body.insts().len() + 1, Slot::default());
        self.loops.clear();
        for (place, &(named, _)) in (1..).zip(body.names()) {
            self[named].name = place;
        }
        let effect = liveness::find(&mut self.slots, &self.calls, module, dialect, body);
        *self.calls.get_mut(id.index()) = effect;
        self.slots.pop();
        self.reaches_end =
            inlining::choose(&mut self.slots, &mut self.loops, module, dialect, body);
    }

    /// Of the instruction that gives `value`, if one does.
    #[inline]
    pub(super) fn of(&self, value: Value) -> Option<&Slot> {
        self.slots.get(value.position())
    }

    /// The next instruction that is printed where it stands.
    #[inline]
    pub(super) fn statement_from(&self, index: usize) -> Option<InstId> {
        let skipped = self.slots[index..].iter().position(|slot| slot.form >= Form::Mention)?;
        Some(InstId::new(index + skipped))
    }

    pub(super) fn loop_shape(&self, start: InstId) -> LoopShape {
        self.loops[self[start].home as usize]
    }

    /// Whether it would make no difference to skip the expression that `value` prints as.
    pub(super) fn is_inert(&self, value: Value) -> bool {
        let slot = self.of(value).filter(|slot| slot.form == Form::Inline);
        slot.is_none_or(|slot| slot.effect == Effect::None)
    }

    /// What an instruction that has been declared is called.
    pub(super) fn ident(&self, id: InstId) -> Ident {
        self[id].ident.expect("it is declared before it is used")
    }

    pub(super) fn name(&self, body: &Body, id: InstId) -> Option<Name> {
        self[id].name.checked_sub(1).map(|place| body.names()[place as usize].1)
    }
}

impl Index<InstId> for Plan {
    type Output = Slot;

    #[inline]
    fn index(&self, id: InstId) -> &Slot {
        &self.slots[id.index()]
    }
}

impl IndexMut<InstId> for Plan {
    #[inline]
    fn index_mut(&mut self, id: InstId) -> &mut Slot {
        &mut self.slots[id.index()]
    }
}
