use crate::store::{self, id};
use crate::{
    FunctionId, GlobalId, Id, IdSet, Inst, InstSet, Name, Op, OpSet, Opcode, Operands, Value,
};
use std::ops::Index;

id! {
    /// An instruction of a [`Body`].
    InstId
}

id! {
    /// A run of operands in a [`Body`].
    List
}

/// What a body holds, so that a transform or analysis can skip it unread.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub ops: OpSet,
    /// The variables that it names itself.
    pub globals: IdSet<GlobalId>,
    /// The functions that it calls itself.
    pub callees: IdSet<FunctionId>,
}

/// A run of instructions. It only grows: a transform makes a new body from the old one.
#[derive(Clone, Debug, Default)]
pub struct Body {
    insts: Vec<Inst>,
    /// Each list is its length, in the guise of a value, and then its operands.
    lists: Vec<Value>,
    names: Vec<(InstId, Name)>,
    proven: InstSet,
    summary: Summary,
}

impl Body {
    /// With room for about this many instructions.
    #[inline]
    pub fn with_capacity(insts: usize) -> Body {
        Body {
            insts: Vec::with_capacity(insts),
            lists: Vec::with_capacity(insts * 5 / 8),
            ..Body::default()
        }
    }

    /// With room for a copy of `source` that has grown a little.
    #[inline]
    pub fn with_room_for(source: &Body) -> Body {
        let grown = |len: usize| len + len / 2 + 8;
        Body {
            insts: Vec::with_capacity(grown(source.insts.len())),
            lists: Vec::with_capacity(2 * source.lists.len() + 16),
            names: Vec::with_capacity(source.names.len()),
            ..Body::default()
        }
    }

    /// Inlined, so that a caller who knows the kind of instruction pays for no match on it.
    #[inline(always)]
    pub fn push(&mut self, inst: Inst) -> Value {
        self.note_operands(inst.op);
        self.push_noted(inst, Opcode::of(&inst))
    }

    /// Adds the variables and the function that `op` names to the summary.
    #[inline(always)]
    pub fn note_operands(&mut self, mut op: Op) {
        self.summary.note_callee(&op);
        match op.operands() {
            Operands::None => {}
            Operands::One(a) => self.summary.note(*a),
            Operands::Two(a, b) => {
                self.summary.note(*a);
                self.summary.note(*b);
            }
            Operands::List(list) => self.note_list(*list),
        }
    }

    /// Copies an instruction of `source`, with what `map` gives for each operand.
    #[inline(always)]
    pub fn push_copy(
        &mut self,
        source: &Body,
        inst: &Inst,
        opcode: Opcode,
        map: impl Fn(Value) -> Value,
    ) -> Value {
        // It is changed in place, as to put it together from parts takes longer.
        let result = InstId::new(self.insts.len()).into();
        self.summary.ops.insert(opcode);
        self.insts.extend_from_slice(std::slice::from_ref(inst));
        let mut new = |old: Value| {
            let value = map(old);
            self.summary.note(value);
            value
        };
        match self.insts.last_mut().expect("it was pushed").op.operands() {
            Operands::None => {}
            Operands::One(a) => *a = new(*a),
            Operands::Two(a, b) => (*a, *b) = (new(*a), new(*b)),
            Operands::List(list) => {
                let (old, start) = (&source[*list], self.lists.len());
                self.lists.push(InstId::new(old.len()).into());
                old.iter().for_each(|&value| self.lists.push(new(value)));
                *list = List::new(start);
                self.summary.note_callee(&inst.op);
            }
        }
        result
    }

    /// Pushes an instruction that names no variable or function, or has been [noted](Self::note_operands).
    #[inline(always)]
    pub fn push_noted(&mut self, inst: Inst, opcode: Opcode) -> Value {
        self.summary.ops.insert(opcode);
        self.insts.push(inst);
        InstId::new(self.insts.len() - 1).into()
    }

    #[inline]
    pub fn list(&mut self, values: impl IntoIterator<Item = Value>) -> List {
        let start = self.lists.len();
        self.lists.push(InstId::new(0).into());
        values.into_iter().for_each(|value| self.lists.push(value));
        self.lists[start] = InstId::new(self.lists.len() - start - 1).into();
        List::new(start)
    }

    /// Gives an instruction's result a name. Of several, the first counts.
    #[inline]
    pub fn name(&mut self, inst: InstId, name: Name) {
        store::start(&mut self.names, self.insts.capacity() / 4 + 2);
        self.names.push((inst, name));
    }

    /// Replaces each name with what `new` makes of its place among them.
    pub fn rename(&mut self, mut new: impl FnMut(usize) -> Name) {
        self.names.iter_mut().enumerate().for_each(|(index, (_, name))| *name = new(index));
    }

    pub fn mark_proven(&mut self, inst: InstId) {
        self.proven.insert(inst);
    }

    /// Whether an instruction has been shown to need no guard: an index or a texel is in bounds; a
    /// loop ends; a shift is by less than 32; `+`, `-`, `*` or a signed `<<` does not overflow; `/`
    /// has a divisor that is neither 0 nor -1; `%` has a positive divisor and no negative dividend.
    #[inline]
    pub fn is_proven(&self, inst: InstId) -> bool {
        self.proven.contains(inst)
    }

    /// All that [are proven](Self::is_proven).
    pub fn proofs(&self) -> &InstSet {
        &self.proven
    }

    /// Gives back the room that a guess has left over, for a body that is to be kept.
    pub fn trim(&mut self) {
        if self.insts.capacity() - self.insts.len() >= 16 {
            self.insts.shrink_to_fit();
        }
    }

    /// Puts the names and the summary in order. Nothing is pushed after this.
    pub(crate) fn finish(&mut self) {
        if !self.names.is_sorted_by(|a, b| a.0 < b.0) {
            std::hint::cold_path();
            self.names.sort_by_key(|&(inst, _)| inst);
            self.names.dedup_by_key(|&mut (inst, _)| inst);
        }
        self.summary.globals.sort();
        self.summary.callees.sort();
    }

    #[inline]
    pub fn insts(&self) -> &[Inst] {
        &self.insts
    }

    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (InstId, &Inst)> {
        self.insts.iter().enumerate().map(|(index, inst)| (InstId::new(index), inst))
    }

    /// The named instructions, in order.
    pub fn names(&self) -> &[(InstId, Name)] {
        &self.names
    }

    pub fn name_of(&self, inst: InstId) -> Option<Name> {
        let found = self.names.binary_search_by_key(&inst, |&(named, _)| named);
        found.ok().map(|index| self.names[index].1)
    }

    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The operands of one of this body's instructions, in order.
    #[inline(always)]
    pub fn operands(&self, mut op: Op) -> impl Iterator<Item = Value> {
        let (mut first, mut second, listed): (_, _, &[Value]) = match op.operands() {
            Operands::None => (None, None, &[]),
            Operands::One(a) => (Some(*a), None, &[]),
            Operands::Two(a, b) => (Some(*a), Some(*b), &[]),
            Operands::List(list) => (None, None, &self[*list]),
        };
        // Several times quicker than a chain of iterators, in the hottest loops.
        let mut listed = listed.iter().copied();
        std::iter::from_fn(move || {
            std::mem::replace(&mut first, second.take()).or_else(|| listed.next())
        })
    }

    /// Like [`operands`](Self::operands), but quicker, as `visit` is inlined for each place of one.
    #[inline(always)]
    pub fn for_each_operand(&self, mut op: Op, mut visit: impl FnMut(Value)) {
        match op.operands() {
            Operands::None => {}
            Operands::One(a) => visit(*a),
            Operands::Two(a, b) => {
                visit(*a);
                visit(*b);
            }
            Operands::List(list) => self[*list].iter().for_each(|&operand| visit(operand)),
        }
    }

    /// The instruction that gives `value`, if one does.
    #[inline]
    pub fn definition(&self, value: Value) -> Option<&Inst> {
        self.insts.get(value.position())
    }

    fn note_list(&mut self, list: List) {
        for &value in list_in(&self.lists, list) {
            self.summary.note(value);
        }
    }
}

impl Summary {
    #[inline]
    fn note_callee(&mut self, op: &Op) {
        if let Op::Call { callee, .. } = *op {
            self.callees.insert(callee);
        }
    }

    #[inline]
    fn note(&mut self, operand: Value) {
        if let Some(global) = operand.as_global() {
            self.globals.insert(global);
        }
    }
}

#[inline]
fn list_in(lists: &[Value], list: List) -> &[Value] {
    let start = list.index() + 1;
    &lists[start..start + lists[list.index()].index()]
}

impl Index<InstId> for Body {
    type Output = Inst;

    #[inline]
    fn index(&self, inst: InstId) -> &Inst {
        &self.insts[inst.index()]
    }
}

impl Index<List> for Body {
    type Output = [Value];

    #[inline]
    fn index(&self, list: List) -> &[Value] {
        list_in(&self.lists, list)
    }
}
