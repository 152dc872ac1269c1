//! Spares an entry point the copies that stand between its structs and the stage's own variables.

use super::User;
use super::scan::Scan;
use crate::text::Dialect;
use tinct_ir::{AddressSpace, Inst, List, Op, Value};

impl<D: Dialect> Scan<'_, D> {
    /// An input never changes, so its own name can stand for its value anywhere.
    #[inline(always)]
    pub(super) fn is_input(&self, pointer: Value) -> bool {
        self.space_of_global(pointer) == Some(AddressSpace::Input)
    }

    /// An output is never read, so anything can move past a store to one.
    #[inline(always)]
    pub(super) fn is_output(&self, pointer: Value) -> bool {
        self.space_of_global(pointer) == Some(AddressSpace::Output)
    }

    #[inline(always)]
    fn space_of_global(&self, pointer: Value) -> Option<AddressSpace> {
        self.module.globals[pointer.as_global()?].ty.space()
    }

    /// The operand of the `Component` at `index`. A member that comes straight from an input, or goes
    /// straight to the result, is its own, so a struct that is only taken apart again is never declared.
    #[inline(always)]
    pub(super) fn source_of(&mut self, index: usize, base: Value, member: u32) -> Value {
        match self.body.definition(base) {
            Some(&Inst { op: Op::Construct(parts), ty, .. })
                if ty.is_tabled() && !D::GRAMMAR.is_wgsl =>
            {
                self.slots[index].link = self.part(index, base, parts, member);
                self.slots[index].link.unwrap_or(base)
            }
            _ => base,
        }
    }

    #[inline(always)]
    fn part(&self, index: usize, whole: Value, parts: List, member: u32) -> Option<Value> {
        let part = self.body[parts][member as usize];
        let is_input = matches!(self.body.definition(part), Some(&Inst { op: Op::Load(pointer), .. })
            if self.is_input(pointer));
        let is_result = !self.slots[whole.position()].is_named() && self.returns_next();
        // An operator on a literal would be folded, and might then be refused.
        let is_operand = !matches!(self.user_of(index), None | Some(Op::Store { .. }));
        (is_input || (is_result && !(is_operand && part.as_const().is_some()))).then_some(part)
    }

    /// Whether the load at `index` is of a variable that nothing writes before the function returns.
    /// The variable's name can then stand for it at each of its uses.
    #[inline(always)]
    pub(super) fn is_final_value(&self, index: usize, pointer: Value) -> bool {
        let slot = &self.slots[index];
        !D::GRAMMAR.is_wgsl
            && slot.user == User::MANY
            && !slot.is_named()
            && matches!(self.body.definition(pointer), Some(Inst { op: Op::Var(_), .. }))
            && self.returns_next()
    }

    /// Whether nothing but outputs is written before the function returns.
    #[inline(always)]
    fn returns_next(&self) -> bool {
        let next = self.body.insts().get(self.next_write as usize);
        matches!(next, Some(Inst { op: Op::Return(_), .. }))
    }
}
