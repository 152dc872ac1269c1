//! Decides how each instruction of a function is printed: not at all, inside the expression that
//! uses it, or as a statement. One [`scan`] does that: [`moves`] places each value, and [`control`]
//! chooses the shape of each `if`, loop and `&&`.

mod control;
mod effects;
mod moves;
mod scan;
mod stage_io;
mod statements;

pub(super) use control::LoopShape;

use super::{Dialect, Ident};
use crate::cache::Cache;
use effects::Effect;
use smallvec::SmallVec;
use statements::{StatementSet, Statements};
use std::ops::{Index, IndexMut};
use tinct_ir::{Body, FunctionId, Id, InstId, Module, Name, Op, Value};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Form {
    /// It is printed wherever it is used, which may be nowhere.
    #[default]
    Inline,
    /// Its result gets a name.
    Declaration,
    /// It is printed for its effect alone.
    Action,
    /// A store that is printed as `place <op>= right`.
    CompoundAssignment,
    /// A variable that is declared in the header of a `for`.
    LoopVariable,
    /// It is dead, but names a variable or override that must stay in use.
    Mention,
    /// Control flow, in its usual shape.
    Marker,
    /// An `if` whose arms are printed as siblings.
    FlatChain,
    /// An arm whose condition is one expression.
    ElseIf,
}

/// The place of the one instruction that uses a value, and so might take it in.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct User(u32);

impl User {
    /// The first instruction has no operands.
    const NONE: User = User(0);
    /// The value is mentioned more than once. This is past the end of any body.
    const MANY: User = User(u32::MAX);

    #[inline(always)]
    fn at(index: usize) -> User {
        User(index as u32)
    }

    #[inline(always)]
    fn add(&mut self, other: User) {
        *self = std::hint::select_unpredictable(*self == User::NONE, other, User::MANY);
    }
}

/// How many constructs something is in, and in the low bits, how many expressions it is printed in.
/// The count of constructs may wrap, as it only tells near ones apart.
#[derive(Clone, Copy, Default)]
struct Level(u16);

impl Level {
    /// Downstream compilers limit nesting, and people do too.
    const MAX_DEPTH: u16 = 32;
    const CONSTRUCT: u16 = 2 * Level::MAX_DEPTH;

    /// One expression deeper, if this is directly in the construct at `own` and there is room.
    #[inline(always)]
    fn deeper_in(self, own: Level) -> Option<Level> {
        (self.0.wrapping_sub(own.0) < Level::MAX_DEPTH).then_some(Level(self.0 + 1))
    }

    fn inner(self) -> Level {
        Level(self.0.wrapping_add(Level::CONSTRUCT))
    }

    fn outer(self) -> Level {
        Level(self.0.wrapping_sub(Level::CONSTRUCT))
    }
}

/// What the plan knows of one instruction.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    pub form: Form,
    /// Of its operands.
    level: Level,
    user: User,
    /// The place as far as which its operands are moved, if they print inside it. For a loop, its
    /// place in [`Plan::loops`].
    anchor: u32,
    /// One more than its place among the body's names, or 0.
    name: u32,
    /// For a `Let` of a pointer or handle, or a member that is known, what it stands for. For one end
    /// of a short circuit, the other.
    pub link: Option<Value>,
    /// What it is called, once it has been declared.
    pub ident: Option<Ident>,
}

impl Slot {
    pub(super) fn is_used(&self) -> bool {
        self.user != User::NONE
    }

    pub(super) fn is_named(&self) -> bool {
        self.name != 0
    }
}

pub(super) struct Plan {
    /// By instruction. During the scan, one more takes the uses of all other values.
    slots: Vec<Slot>,
    pub statements: Statements,
    loops: SmallVec<[LoopShape; 4]>,
    /// Of calling each function that has been planned.
    calls: Cache<Effect, 64>,
}

impl Plan {
    /// `slots` is the room that it starts with.
    #[inline(always)]
    pub(super) fn new(slots: Vec<Slot>) -> Plan {
        Plan {
            slots,
            statements: Statements::default(),
            loops: SmallVec::new(),
            calls: Cache::default(),
        }
    }

    /// Callees must be planned before their callers.
    #[inline(never)]
    pub(super) fn make<D: Dialect>(&mut self, module: &Module, dialect: &D, id: FunctionId) {
        let body = &module.functions[id].body;
        self.slots.clear();
        self.slots.resize(body.insts().len() + 1, Slot::default());
        self.loops.clear();
        for (place, &(named, _)) in (1..).zip(body.names()) {
            self[named].name = place;
        }
        let found = scan::run(self, module, dialect, body);
        *self.calls.get_mut(id.index()) = found.effect;
        self.slots.pop();
        if found.has_chains {
            self.shorten_chains(body);
        }
    }

    /// Links each alias straight to the end of its chain, so that no use has to walk it.
    #[cold]
    fn shorten_chains(&mut self, body: &Body) {
        for (id, _) in body.iter().filter(|(_, inst)| matches!(inst.op, Op::Let(_))) {
            let further = self[id].link.and_then(|target| self.of(target)?.link);
            self[id].link = further.or(self[id].link);
        }
    }

    /// Of the instruction that gives `value`, if one does.
    #[inline]
    pub(super) fn of(&self, value: Value) -> Option<&Slot> {
        self.slots.get(value.position())
    }

    pub(super) fn loop_shape(&self, start: InstId) -> LoopShape {
        self.loops[self[start].anchor as usize]
    }

    /// Whether it would make no difference to skip the expression that `value` prints as.
    pub(super) fn is_inert(&self, body: &Body, value: Value) -> bool {
        let Some(id) = value.as_inst().filter(|&id| self[id].ident.is_none()) else { return true };
        let left = self[id].link.filter(|_| matches!(body[id].op, Op::EndShortCircuit(_)));
        self[id].is_used()
            && effects::is_pure(body[id].op)
            && body.operands(body[id].op).chain(left).all(|part| self.is_inert(body, part))
    }

    /// What an instruction that has been declared is called.
    pub(super) fn ident(&self, id: InstId) -> Ident {
        self[id].ident.expect("it is declared before it is used")
    }

    #[inline]
    pub(super) fn name(&self, body: &Body, id: InstId) -> Option<Name> {
        body.names().get((self[id].name as usize).wrapping_sub(1)).map(|&(_, name)| name)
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
