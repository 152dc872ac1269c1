//! Calls, and what is particular to those of declared functions.

use crate::advice::counted;
use crate::checker::Checker;
use crate::failure::{Failure, Fallible};
use crate::operand::{Extent, Kind, Operand};
use tinct_ir::{
    Diagnostic, Function, FunctionId, Id, Inst, LanguageFeature, Op, Span, Type, overload,
};

impl Checker<'_> {
    /// The operands are the callee, whose place the result takes, and then the arguments.
    #[inline(always)]
    pub(super) fn call(&mut self, operands: &mut [Operand], span: Span) -> Fallible {
        let (callee, args) = operands.split_first_mut().ok_or(Failure::Consequence)?;
        self.call_must_be_used = true;
        match callee.kind {
            Kind::Type => self.construct(callee, args, span),
            Kind::Builtin(builtin) => self.builtin(builtin, callee, args, span),
            Kind::Function(Some(function)) => self.call_function(function, callee, args, span),
            Kind::Generator(name) => {
                callee.ty = self.inferred_type(name, args, span)?;
                self.construct(callee, args, span)
            }
            _ => Err(self.not_callable(callee, span)),
        }
    }

    #[cold]
    fn not_callable(&self, callee: &Operand, span: Span) -> Failure {
        match callee.kind {
            // Callees are checked first, so this one is in a cycle.
            Kind::Function(_) if self.flow.function.is_some() => Failure::Consequence,
            Kind::Function(_) => {
                error!(NotConstant, span, "a declared function cannot be called at module scope")
                    .into()
            }
            _ => self.wrong_kind(callee, "a function or a type").into(),
        }
    }

    #[inline(never)]
    fn call_function(
        &mut self,
        callee: FunctionId,
        result: &mut Operand,
        args: &mut [Operand],
        span: Span,
    ) -> Fallible {
        // A body starts with its parameters, and then has a `Begin`.
        let function = &self.module.functions[callee];
        let after_parameters = function.body.insts().get(args.len());
        let fits = after_parameters.is_some_and(|inst| matches!(inst.op, Op::Begin));
        ensure!(
            fits && function.header.entry.is_none(),
            self.wrong_call(function, args.len(), span)
        );
        let ty = function.header.result;
        for (position, arg) in args.iter_mut().enumerate() {
            let Inst { ty, span: name, .. } = self.module.functions[callee].body.insts()[position];
            self.pass_pointer(arg, ty);
            self.convert(arg, ty).map_err(|failure| failure.label(name, "for this parameter"))?;
        }
        let args = self.lower_list(args);
        self.call_must_be_used = self.must_use[callee.index()];
        let value = self.emit(Op::Call { callee, args }, ty, span);
        result.replace(if ty == Type::VOID { Kind::Nothing } else { Kind::Runtime(value) }, ty);
        Ok(())
    }

    #[cold]
    fn wrong_call(&self, function: &Function, given: usize, span: Span) -> Diagnostic {
        let name = self.text(function.header.span);
        let error = if function.header.entry.is_some() {
            error!(InvalidCall, span, "`{name}` is an entry point, which cannot be called")
        } else {
            let needed = counted(function.params().count(), "argument");
            error!(ArgumentCount, span, "`{name}` takes {needed}, not {given}")
        };
        error.label(function.header.span, "declared here")
    }

    #[inline]
    fn pass_pointer(&mut self, arg: &mut Operand, ty: Type) {
        let Kind::Pointer(view) = arg.kind else { return };
        if view.extent != Extent::Whole {
            self.require_feature(LanguageFeature::UnrestrictedPointerParameters, arg.span);
        }
        if arg.ty != ty && overload::buffer_converts(&self.module.types, arg.ty, ty) {
            let pointer = self.emit(Op::Convert(view.pointer), ty, arg.span);
            *arg = Operand { kind: Kind::Runtime(pointer), ty, span: arg.span };
        }
    }
}
