//! Decides how each instruction of a function is printed: not at all, inside the expression that
//! uses it, or as a statement. It takes two scans: [`liveness`] backwards, then [`inlining`]
//! forwards, which has [`control`] choose the shape of each `if`, loop and `&&`.

mod control;
mod effects;
mod inlining;
mod liveness;

pub(super) use control::LoopShape;

use super::Dialect;
use effects::Effect;
use hashbrown::HashMap;
use std::ops::{Index, IndexMut};
use tinct_ir::{Body, FunctionId, Id, InstId, Module, Name, Value};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Form {
    /// Nothing needs it.
    #[default]
    Dead,
    /// It is dead, but names a variable or override that must stay in use.
    Mention,
    /// It is printed where it is used. For a marker: as an operator, or as `else if`.
    Inline,
    Statement,
    /// A store that is printed as `place <op>= right`.
    CompoundAssignment,
    /// An `if` whose arms are printed as siblings.
    FlatChain,
}

/// What the plan knows of one instruction.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    pub form: Form,
    /// Of evaluating it together with the operands that print inside it.
    effect: Effect,
    depth: u8,
    /// A pointer whose indices are all names, so that it can be printed any number of times.
    is_pinned: bool,
    is_initializer_only: bool,
    pub uses: u32,
    last_use: u32,
    /// One more than its place among the body's names, or 0.
    name: u32,
    /// The inliner's clock, just after it.
    time: inlining::Clock,
    /// For a `Let` of a pointer or handle, what it stands for. For one end of a short circuit, the
    /// other end.
    pub link: Option<Value>,
}

#[derive(Default)]
pub(super) struct Plan {
    slots: Vec<Slot>,
    /// By the loop's first instruction.
    pub loops: HashMap<InstId, LoopShape>,
    /// Whether control can get to the function's last instruction.
    pub reaches_end: bool,
    /// Of calling each function that has been planned.
    calls: HashMap<FunctionId, Effect>,
}

impl Plan {
    /// Callees must be planned before their callers.
    pub(super) fn make<D: Dialect>(&mut self, module: &Module, dialect: &D, id: FunctionId) {
        let body = &module.functions[id].body;
        self.slots.clear();
        self.slots.resize(body.insts().len(), Slot::default());
        self.loops.clear();
        for (place, &(named, _)) in (1..).zip(body.names()) {
            self[named].name = place;
        }
        let effect = liveness::find::<D>(self, module, body);
        self.calls.insert(id, effect);
        inlining::choose(self, module, dialect, body);
    }

    /// Whether it would make no difference to skip the expression that `value` prints as.
    #[cfg(feature = "glsl")]
    pub(super) fn is_inert(&self, value: Value) -> bool {
        let slot = value.as_inst().map(|id| self[id]).filter(|slot| slot.form == Form::Inline);
        slot.is_none_or(|slot| slot.effect == Effect::None)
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
