//! Calls of built-in functions.

use crate::checker::Checker;
use crate::failure::Fallible;
use crate::operand::{Extent, Kind, Operand, Phase, View, latest_phase};
use smallvec::SmallVec;
use tinct_ir::eval::Operation;
use tinct_ir::overload::{self, Callee};
use tinct_ir::{Builtin, Family, Span, Type};

impl Checker<'_> {
    pub(super) fn builtin(
        &mut self,
        builtin: Builtin,
        callee: &Operand,
        args: &mut [Operand],
        span: Span,
    ) -> Fallible<Operand> {
        if let Some(extension) = overload::extension(builtin) {
            self.require_extension(extension, callee.span);
        }
        if let Some(feature) = overload::language_feature(builtin) {
            self.require_feature(feature, callee.span);
        }
        let template = Some(callee.ty).filter(|&ty| ty != Type::VOID);
        let types: SmallVec<[Type; 8]> = args.iter().map(|arg| arg.ty).collect();
        let is_const = builtin.family() == Family::Const && latest_phase(args) == Phase::Const;
        let Some(signature) =
            overload::builtin(&self.module.types, builtin, template, &types, is_const)
        else {
            fail!(self.no_overload(Callee::Builtin(builtin), template, args, span))
        };
        for (position, (arg, &ty)) in args.iter_mut().zip(signature.params()).enumerate() {
            self.convert(arg, ty)?;
            if signature.needs_const(position) {
                self.require_phase(arg, Phase::Const, "this argument")?;
            }
        }
        let ty = signature.result(&mut self.module);
        let result = self.apply(Operation::Builtin(builtin), ty, args, span)?;
        self.call_must_be_used = overload::must_use(builtin);
        if !ty.is_pointer() {
            return Ok(result);
        }
        self.check_view(ty, span)?;
        let view = View { pointer: self.lower(&result), extent: Extent::Part };
        Ok(Operand { kind: Kind::Pointer(view), ..result })
    }
}
