//! Type errors, with the explicit conversion that would mend them.

use crate::checker::Checker;
use crate::operand::Operand;
use tinct_ir::overload::{self, Callee};
use tinct_ir::{BinaryOp, Diagnostic, Scalar, Span, Traits, Type};

impl Checker<'_> {
    #[cold]
    pub(crate) fn mismatch(&self, found: &Operand, expected: Type) -> Diagnostic {
        let error = error!(
            TypeMismatch,
            found.span,
            "expected {}, found {}",
            self.spell(expected),
            self.spell(found.ty)
        );
        self.suggest_conversion(error, found, expected)
    }

    /// Adds the edit that would make `found` an `expected`, if there is an obvious one.
    fn suggest_conversion(&self, error: Diagnostic, found: &Operand, expected: Type) -> Diagnostic {
        let (span, text) = (found.span, self.text(found.span));

        let same_shape = expected
            .scalar()
            .is_some_and(|it| found.ty.scalar().is_some() && found.ty.with_scalar(it) == expected);
        let splats = expected.is_vector()
            && overload::converts(&self.module.types, found.ty, expected.with_lanes(1));
        if expected == Type::BOOL && found.ty == Type::vector(Scalar::Bool, found.ty.lanes().max(2))
        {
            error.fix(
                "say whether `all` or `any` of the components must hold",
                span,
                format!("all({text})"),
            )
        } else if self.can_be_written(expected) && (same_shape || splats) {
            error.fix(
                "convert it explicitly",
                span,
                format!("{}({text})", self.module.spell(expected)),
            )
        } else if expected.is_pointer() && expected.pointee() == found.ty {
            error.fix("take its address", span, format!("&{text}"))
        } else if found.ty.is_pointer() && found.ty.pointee() == expected {
            error.fix("read the value that it points at", span, format!("*{text}"))
        } else {
            error
        }
    }

    #[cold]
    pub(crate) fn no_overload(
        &self,
        callee: Callee,
        template: Option<Type>,
        args: &[Operand],
        span: Span,
    ) -> Diagnostic {
        let types: Vec<_> = args.iter().map(|arg| arg.ty).collect();
        let mut error = match (callee, &types[..]) {
            (Callee::Unary(op), &[ty]) => {
                error!(NoMatchingOverload, span, "cannot apply `{op}` to {}", self.spell(ty))
            }
            (Callee::Binary(op), &[left, right]) => {
                error!(
                    NoMatchingOverload,
                    span,
                    "cannot apply `{op}` to {} and {}",
                    self.spell(left),
                    self.spell(right)
                )
            }
            _ => {
                let name = self.text(span).split('(').next().unwrap_or_default().trim_end();
                let list: Vec<_> =
                    types.iter().take(8).map(|&ty| self.module.spell(ty).to_string()).collect();
                error!(
                    NoMatchingOverload,
                    span,
                    "no overload of `{name}` takes `({})`",
                    list.join(", ")
                )
            }
        };
        if let (Callee::Binary(op), [left, right]) = (callee, args) {
            error =
                error.label(left.span, self.spell(left.ty)).label(right.span, self.spell(right.ty));
            error = self.suggest_operand_conversion(error, op, left, right);
        } else if let Callee::Builtin(builtin) = callee {
            let accepts = |types: &[Type]| {
                overload::builtin(&self.module.types, builtin, template, types, false).is_some()
            };
            error = self.suggest_argument_conversion(error, args, accepts);
        }
        if error.fix.is_some() {
            return error;
        }
        let nearest = overload::nearest(self.module, callee, template, &types);
        nearest
            .into_iter()
            .fold(error, |error, overload| error.note(format!("candidate: {overload}")))
    }

    /// Suggests converting an integer side to match a float one, or else the right side.
    fn suggest_operand_conversion(
        &self,
        error: Diagnostic,
        op: BinaryOp,
        left: &Operand,
        right: &Operand,
    ) -> Diagnostic {
        if let Some(pointer) = [left, right].into_iter().find(|operand| operand.ty.is_pointer()) {
            return self.suggest_conversion(error, pointer, pointer.ty.pointee());
        }
        let (Some(left_scalar), Some(right_scalar)) = (left.ty.scalar(), right.ty.scalar()) else {
            return error;
        };
        let concrete = |scalar: Scalar| {
            if scalar.is_float() && scalar.is_abstract() { Scalar::F32 } else { scalar }
        };
        let (new_left, new_right) = match op {
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => {
                (left.ty, right.ty.with_scalar(Scalar::U32))
            }
            _ if right_scalar.is_float() && !left_scalar.is_float() => {
                (left.ty.with_scalar(concrete(right_scalar)), right.ty)
            }
            _ => (left.ty, right.ty.with_scalar(concrete(left_scalar))),
        };
        match overload::binary(op, new_left, new_right, false) {
            Some(_) if new_left != left.ty => self.suggest_conversion(error, left, new_left),
            Some(_) => self.suggest_conversion(error, right, new_right),
            None => error,
        }
    }

    /// Suggests making every scalar argument a vector, or converting one argument, if the call then
    /// `accepts` them.
    fn suggest_argument_conversion(
        &self,
        error: Diagnostic,
        args: &[Operand],
        accepts: impl Fn(&[Type]) -> bool,
    ) -> Diagnostic {
        let (Some(first), Some(last), ..=8) = (args.first(), args.last(), args.len()) else {
            return error;
        };
        let types: Vec<_> = args.iter().map(|arg| arg.ty).collect();
        if let Some(&vector) = types.iter().find(|ty| ty.is_vector() && self.can_be_written(**ty))
            && accepts(
                &types
                    .iter()
                    .map(|&ty| if ty.is_scalar() { vector } else { ty })
                    .collect::<Vec<_>>(),
            )
        {
            let widen = |arg: &Operand| match self.text(arg.span) {
                text if arg.ty.is_scalar() => format!("{}({text})", self.module.spell(vector)),
                text => text.to_owned(),
            };
            let widened: Vec<_> = args.iter().map(widen).collect();
            return error.fix(
                "here, scalars and vectors do not mix",
                first.span.to(last.span),
                widened.join(", "),
            );
        }
        for (position, arg) in args.iter().enumerate().rev().filter(|(_, arg)| arg.ty.lanes() != 0)
        {
            let mut types = types.clone();
            for candidate in
                [Scalar::F32, Scalar::I32, Scalar::U32].map(|it| arg.ty.with_scalar(it))
            {
                types[position] = candidate;
                if accepts(&types) {
                    let label =
                        format!("expected {}, found {}", self.spell(candidate), self.spell(arg.ty));
                    return self.suggest_conversion(error.label(arg.span, label), arg, candidate);
                }
            }
        }
        error
    }

    fn can_be_written(&self, ty: Type) -> bool {
        !self.module.types.traits(ty).contains(Traits::ABSTRACT)
    }
}
