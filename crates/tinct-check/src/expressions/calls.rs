//! Calls, and what is particular to those of declared functions.

use crate::advice::counted;
use crate::checker::Checker;
use crate::failure::{Failure, Fallible};
use crate::operand::{Extent, Kind, Operand};
use smallvec::SmallVec;
use tinct_ir::{FunctionId, Id, LanguageFeature, Op, Span, Type, overload};

impl Checker<'_> {
    /// The operands are the callee, then the arguments.
    pub(super) fn call(&mut self, operands: &mut [Operand], span: Span) -> Fallible<Operand> {
        let (callee, args) = operands.split_first_mut().ok_or(Failure::Consequence)?;
        self.call_must_be_used = true;
        match callee.kind {
            Kind::Type => self.construct(callee.ty, args, span),
            Kind::Generator(_) => self.construct_inferred(callee, args, span),
            Kind::Builtin(builtin) => self.builtin(builtin, callee, args, span),
            Kind::Function(Some(function)) => self.call_function(function, args, span),
            // Callees are checked first, so this one is in a cycle.
            Kind::Function(None) if self.flow.function.is_some() => Err(Failure::Consequence),
            Kind::Function(None) => {
                fail!(NotConstant, span, "a declared function cannot be called at module scope")
            }
            _ => fail!(self.wrong_kind(callee, "a function or a type")),
        }
    }

    fn call_function(
        &mut self,
        callee: FunctionId,
        args: &mut [Operand],
        span: Span,
    ) -> Fallible<Operand> {
        let function = &self.module.functions[callee];
        let parameters: SmallVec<[_; 8]> =
            function.params().map(|(_, it)| (it.ty, it.span)).collect();
        let (header, count) = (function.header, parameters.len());
        if header.entry.is_some() || args.len() != count {
            let name = self.text(header.span);
            let error = match header.entry {
                Some(_) => {
                    error!(InvalidCall, span, "`{name}` is an entry point, which cannot be called")
                }
                None => error!(
                    ArgumentCount,
                    span,
                    "`{name}` takes {}, not {}",
                    counted(count, "argument"),
                    args.len()
                ),
            };
            fail!(error.label(header.span, "declared here"));
        }
        for (arg, &(ty, name)) in args.iter_mut().zip(&parameters) {
            self.pass_pointer(arg, ty);
            self.convert(arg, ty).map_err(|failure| failure.label(name, "for this parameter"))?;
        }
        let args = self.lower_list(args);
        self.call_must_be_used = self.must_use[callee.index()];
        let result = self.emit(Op::Call { callee, args }, header.result, span);
        Ok(Operand { kind: Kind::Runtime(result), ty: header.result, span })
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
