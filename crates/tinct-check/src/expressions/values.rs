//! The value of a literal, and of a reference.

use crate::checker::Checker;
use crate::failure::Fallible;
use crate::operand::{Kind, Operand, View};
use tinct_ir::{Diagnostic, Extension, Number, Op, Span, Traits, eval};
use tinct_syntax::Literal;
use tinct_syntax::tree::Role;

impl Checker<'_> {
    #[inline(always)]
    pub(super) fn literal(&mut self, literal: &Literal, span: Span) -> Operand {
        let number = |number| Operand::number(number, span);
        match *literal {
            Literal::AbstractInt(value) => number(Number::AbstractInt(value)),
            Literal::AbstractFloat(value) => number(Number::AbstractFloat(value)),
            Literal::I32(value) => number(Number::I32(value)),
            Literal::U32(value) => number(Number::U32(value)),
            Literal::F32(value) => number(Number::F32(value as f32)),
            Literal::F16(value) => {
                std::hint::cold_path();
                self.require_extension(Extension::F16, span);
                number(Number::F16(eval::round_to_f16(value)))
            }
        }
    }

    /// Makes a `result` that may be no value into one, if its role calls for that.
    #[inline]
    pub(super) fn use_in(&mut self, role: Role, result: &mut Operand) -> Fallible {
        if role == Role::Value { self.make_value(result) } else { Ok(()) }
    }

    /// Loads a reference, and refuses whatever is no value.
    #[inline]
    pub(crate) fn make_value(&mut self, operand: &mut Operand) -> Fallible {
        if operand.is_value() { Ok(()) } else { self.load(operand) }
    }

    #[inline(never)]
    fn load(&mut self, reference: &mut Operand) -> Fallible {
        let Kind::Reference(View { pointer, .. }) = reference.kind else {
            fail!(self.not_a_value(reference))
        };
        let ty = reference.ty.pointee();
        let is_constructible =
            ty.lanes() != 0 || self.module.types.traits(ty).contains(Traits::CONSTRUCTIBLE);
        ensure!(is_constructible, self.unloadable(reference));
        reference.replace(Kind::Runtime(self.emit(Op::Load(pointer), ty, reference.span)), ty);
        Ok(())
    }

    #[cold]
    fn not_a_value(&self, operand: &Operand) -> Diagnostic {
        match operand.kind {
            Kind::Nothing => {
                error!(InvalidCall, operand.span, "this function does not return a value")
            }
            _ => self.wrong_kind(operand, "a value"),
        }
    }

    #[cold]
    fn unloadable(&self, reference: &Operand) -> Diagnostic {
        let (ty, span) = (reference.ty.pointee(), reference.span);
        let error =
            error!(InvalidMemoryAccess, span, "{} cannot be read as a value", self.spell(ty));
        if ty.is_atomic() {
            return error.note(format!(
                "atomic functions take its address, as in `atomicLoad(&{})`",
                self.text(span)
            ));
        }
        error.note("read a part of it, or take its address with `&`")
    }
}
