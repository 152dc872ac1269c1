//! Calls of built-in functions.

use crate::checker::Checker;
use crate::failure::Fallible;
use crate::operand::{Extent, Kind, Operand, Phase, View};
use tinct_ir::eval::Operation;
use tinct_ir::overload::{self, Callee};
use tinct_ir::{Builtin, Family, Span, Type};

impl Checker<'_> {
    /// The result takes the place of the `callee`.
    #[inline(never)]
    pub(super) fn builtin(
        &mut self,
        builtin: Builtin,
        callee: &mut Operand,
        args: &mut [Operand],
        span: Span,
    ) -> Fallible {
        if let Some(extension) = overload::extension(builtin) {
            self.require_extension(extension, callee.span);
        }
        if let Some(feature) = overload::language_feature(builtin) {
            self.require_feature(feature, callee.span);
        }
        let template = Some(callee.ty).filter(|&ty| ty != Type::VOID);
        // One argument too many fails as surely as more do.
        let mut types = [Type::VOID; overload::MAX_PARAMS + 1];
        let types = &mut types[..args.len().min(overload::MAX_PARAMS + 1)];
        let mut is_const = builtin.family() == Family::Const;
        for (ty, arg) in types.iter_mut().zip(&*args) {
            (*ty, is_const) = (arg.ty, is_const & (arg.phase() == Phase::Const));
        }
        let Some(signature) =
            overload::builtin(&self.module.types, builtin, template, types, is_const)
        else {
            fail!(self.no_overload(Callee::Builtin(builtin), template, args, span))
        };
        for (position, (arg, &ty)) in args.iter_mut().zip(signature.params()).enumerate() {
            self.convert(arg, ty)?;
            if signature.needs_const(position) {
                self.require_phase(arg, Phase::Const, "this argument")?;
            }
        }
        let ty = signature.result(self.module);
        let result = self.apply(Operation::Builtin(builtin), ty, args, span)?;
        self.call_must_be_used = overload::must_use(builtin);
        callee.replace(if ty == Type::VOID { Kind::Nothing } else { result.kind }, ty);
        if ty.is_pointer() {
            self.check_view(ty, span)?;
            callee.kind = Kind::Pointer(View { pointer: self.lower(callee), extent: Extent::Part });
        }
        Ok(())
    }
}
