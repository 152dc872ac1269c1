//! Errors that several rules share, and those that come with a guess at what was meant.

use crate::checker::Checker;
use crate::operand::{Kind, Operand, Phase};
use crate::scope::{Declared, Origin};
use tinct_ir::overload::{self, Callee};
use tinct_ir::{BinaryOp, Diagnostic, Extension, Scalar, Span, Traits, Type};
use tinct_syntax::tree::Role;
use tinct_syntax::vocabulary::Predeclared;
use tinct_syntax::{Symbols, TokenKind, suggest};

/// "1 argument" or "2 arguments".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Adds a fix that puts the nearest of `candidates` in place of the name at `span`, if one is near.
pub(crate) fn did_you_mean<'a>(
    error: Diagnostic,
    wrong: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Diagnostic {
    let span = error.span;
    match suggest::nearest(wrong, candidates) {
        Some(near) => error.fix(format!("did you mean `{near}`?"), span, near),
        None => error,
    }
}

impl<'a> Checker<'a> {
    pub(crate) fn text(&self, span: Span) -> &'a str {
        self.tree.text(span)
    }

    /// A type in WGSL's spelling, quoted.
    #[cold]
    pub(crate) fn spell(&self, ty: Type) -> String {
        format!("`{}`", self.module.spell(ty))
    }

    /// Source text, quoted, or "this" if it is too long to repeat.
    #[cold]
    pub(crate) fn quote(&self, span: Span) -> String {
        match self.text(span) {
            text if text.len() <= 48 && !text.contains('\n') => format!("`{text}`"),
            _ => "this".to_owned(),
        }
    }

    #[cold]
    pub(crate) fn redeclaration(&self, name: Span, earlier: Span) -> Diagnostic {
        error!(Redeclaration, name, "`{}` is declared twice", self.text(name))
            .label(earlier, "first declared here")
    }

    #[cold]
    pub(crate) fn missing_extension(&self, extension: Extension, span: Span) -> Diagnostic {
        let error = error!(
            ExtensionNotEnabled,
            span,
            "{} needs the `{extension}` extension",
            self.quote(span)
        );
        if !self.features.allows_extension(extension) {
            return error.note("that extension is not available here");
        }
        error.fix(
            "enable it at the top of the shader",
            Span::new(0, 0),
            format!("enable {extension};\n"),
        )
    }

    #[cold]
    pub(crate) fn unknown_name(&self, name: &str, span: Span, role: Role) -> Diagnostic {
        let span = Span::new(span.start, span.start + name.len() as u32);
        let noun = match role {
            Role::Type => "type",
            Role::Callee => "function",
            _ => "name",
        };
        let error = error!(UnknownName, span, "unknown {noun} `{name}`");
        if let Some(ours) = suggest::foreign_name(name).filter(|_| noun != "name") {
            return error.fix(format!("in WGSL, this is `{ours}`"), span, ours);
        }
        if name.starts_with("gl_") {
            return error.note("built-in values are parameters and results of the entry point, marked with `@builtin`");
        }
        let fits = |declared: &&Declared| match declared.operand.kind {
            Kind::Error => declared.operand.span != Span::NONE,
            Kind::Type => matches!(role, Role::Type | Role::Callee),
            Kind::Function(_) => role == Role::Callee,
            _ => role != Role::Callee,
        };
        let declared =
            self.scopes.all().iter().rev().filter(fits).map(|it| self.text(it.operand.span));
        let predeclared = Symbols::all_predeclared().filter(|(_, meaning)| match meaning {
            Predeclared::Type(_) => matches!(role, Role::Type | Role::Callee),
            Predeclared::Function(_) => role == Role::Callee,
            _ => role == Role::Type,
        });
        did_you_mean(error, name, declared.chain(predeclared.map(|(text, _)| text)))
    }

    /// The declaration of the name that an expression starts with.
    fn root_of(&self, span: Span) -> Option<&Declared> {
        let name =
            self.tree.tokens_in(span).iter().find(|token| token.kind == TokenKind::Identifier)?;
        self.scopes.get(name.symbol)
    }

    /// For a name that means something, but not the `expected` kind of thing.
    #[cold]
    pub(crate) fn wrong_kind(&self, found: &Operand, expected: &str) -> Diagnostic {
        let what = match found.kind {
            Kind::Type => "a type",
            Kind::Generator(_) => "a type that lacks its template arguments",
            Kind::Builtin(_) | Kind::Function(_) => "a function",
            Kind::AddressSpace(_) => "an address space",
            Kind::Access(_) => "an access mode",
            Kind::TexelFormat(_) => "a texel format",
            Kind::Reference(_) => "a variable",
            _ => "a value",
        };
        let error = error!(
            WrongKindOfName,
            found.span,
            "expected {expected}, but {} is {what}",
            self.quote(found.span)
        );
        match self.root_of(found.span) {
            Some(declared) if self.tree.symbols.predeclared(declared.symbol).is_some() => {
                error.label(declared.operand.span, "this declaration hides the built-in meaning")
            }
            Some(declared) => error.label(declared.operand.span, "declared here"),
            None => error,
        }
    }

    /// For a value that is not known early enough to be `what`.
    #[cold]
    pub(crate) fn not_constant(&self, found: &Operand, needed: Phase, what: &str) -> Diagnostic {
        let kind = if needed == Phase::Const {
            "a const-expression"
        } else {
            "a const- or override-expression"
        };
        let error = error!(NotConstant, found.span, "{what} must be {kind}");
        let names = self
            .tree
            .tokens_in(found.span)
            .iter()
            .filter(|token| token.kind == TokenKind::Identifier);
        let mut culprits = names.filter_map(|name| {
            let declared = self.scopes.get(name.symbol)?;
            let reason = match (declared.origin, declared.operand.kind) {
                (Origin::Var, _) => "is a variable",
                (Origin::Let(_), _) => "is a `let`, whose value is known only at run time",
                (Origin::Parameter, _) => "is a parameter",
                (Origin::Override, _) if needed == Phase::Const => {
                    "is an `override`, which each pipeline may set"
                }
                (_, Kind::Function(_)) => "is a declared function, which runs only at run time",
                _ => return None,
            };
            Some((name.span, format!("`{}` {reason}", self.text(name.span))))
        });
        match culprits.next() {
            Some((span, reason)) => error.label(span, reason),
            None => error,
        }
    }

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
        let is_concrete = !self.module.types.traits(expected).contains(Traits::ABSTRACT);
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
        } else if is_concrete && (same_shape || splats) {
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
        let nearest = overload::nearest(&self.module, callee, template, &types);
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

    /// Suggests converting one argument, if the call `accepts` it as a splat or with other scalars.
    fn suggest_argument_conversion(
        &self,
        error: Diagnostic,
        args: &[Operand],
        accepts: impl Fn(&[Type]) -> bool,
    ) -> Diagnostic {
        use Scalar::{F32, I32, U32};
        let mut types: Vec<_> = args.iter().map(|arg| arg.ty).collect();
        for (position, arg) in
            args.iter().enumerate().take(8).rev().filter(|(_, arg)| arg.ty.lanes() != 0)
        {
            let splats =
                args.iter().map(|other| other.ty).filter(|ty| ty.is_vector() && arg.ty.is_scalar());
            for candidate in
                splats.take(8).chain([F32, I32, U32].map(|scalar| arg.ty.with_scalar(scalar)))
            {
                types[position] = candidate;
                if accepts(&types) {
                    let label =
                        format!("expected {}, found {}", self.spell(candidate), self.spell(arg.ty));
                    return self.suggest_conversion(error.label(arg.span, label), arg, candidate);
                }
            }
            types[position] = arg.ty;
        }
        error
    }

    /// Adds to `error` why `target` is a value and not memory.
    #[cold]
    pub(crate) fn not_memory(&self, error: Diagnostic, target: &Operand) -> Diagnostic {
        if matches!(target.kind, Kind::Pointer(_)) {
            return error.note("it is a pointer: `*` gives the memory that it points at");
        }
        let Some(declared) = self.root_of(target.span) else { return error };
        let name = declared.operand.span;
        match declared.origin {
            Origin::Let(keyword) if !declared.operand.ty.is_pointer() => error
                .label(name, "a `let` names a value, which never changes")
                .fix("declare it with `var`", Span::new(keyword, keyword + 3), "var"),
            Origin::Parameter if !declared.operand.ty.is_pointer() => error
                .label(name, "a parameter is a value, which never changes")
                .note("copy it into a `var` first"),
            Origin::Const | Origin::Override => {
                error.label(name, "this names a value, not a variable")
            }
            _ => error,
        }
    }

    /// For a store to memory that may only be read.
    #[cold]
    pub(crate) fn read_only(&self, target: &Operand) -> Diagnostic {
        let error = error!(
            NotAssignable,
            target.span,
            "cannot assign to {}, which is read-only",
            self.quote(target.span)
        );
        let error = match self.root_of(target.span) {
            Some(declared) => error.label(declared.operand.span, "declared here"),
            None => error,
        };
        error.note("a buffer that the shader writes is declared with `var<storage, read_write>`")
    }
}
