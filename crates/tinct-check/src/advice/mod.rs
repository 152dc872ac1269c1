//! Errors that several rules share, and those that come with a guess at what was meant.

mod conversions;

use crate::checker::Checker;
use crate::operand::{Kind, Operand, Phase};
use crate::scope::{Declared, Origin};
use tinct_ir::{AddressSpace, Diagnostic, Extension, Span, Type};
use tinct_syntax::tree::Role;
use tinct_syntax::vocabulary::{PREDECLARED, Predeclared};
use tinct_syntax::{TokenKind, suggest};

/// How many declarations, innermost first, are searched for a likely name.
const NAMES_COMPARED: usize = 4096;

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
        if self.is_unwanted(&error) {
            return error;
        }
        if let Some(ours) = suggest::foreign_name(name).filter(|_| noun != "name") {
            return error.fix(format!("in WGSL, this is `{ours}`"), span, ours);
        }
        if name.starts_with("gl_") {
            return error.note("in WGSL, this is a `@builtin` parameter or result");
        }
        let fits = |declared: &&Declared| match declared.operand.kind {
            _ if declared.operand.span == Span::NONE => false,
            Kind::Error => true,
            Kind::Type => matches!(role, Role::Type | Role::Callee),
            Kind::Function(_) => role == Role::Callee,
            _ => role != Role::Callee,
        };
        let declared = self
            .scopes
            .all()
            .iter()
            .rev()
            .take(NAMES_COMPARED)
            .filter(fits)
            .map(|it| self.text(it.operand.span));
        let predeclared = PREDECLARED.iter().copied().filter(|(_, meaning)| match meaning {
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
            Kind::Generator(_) if expected == "a type" => {
                let error = error!(
                    ArgumentCount,
                    found.span,
                    "{} needs template arguments",
                    self.quote(found.span)
                );
                return error
                    .note("they follow in angle brackets, as in `vec3<f32>` or `array<u32, 4>`");
            }
            Kind::Type | Kind::Generator(_) => "a type",
            Kind::Builtin(_) | Kind::Function(_) => "a function",
            Kind::AddressSpace(_) => "an address space",
            Kind::Access(_) => "an access mode",
            Kind::TexelFormat(_) => "a texel format",
            Kind::Reference(_) => "a variable",
            Kind::Nothing => "a call",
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
                (Origin::Let, _) => "is a `let`, whose value is known only at run time",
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

    /// Adds to `error` why `target` is a value and not memory.
    #[cold]
    pub(crate) fn not_memory(&self, error: Diagnostic, target: &Operand) -> Diagnostic {
        if matches!(target.kind, Kind::Pointer(_)) {
            let start = Span::new(target.span.start, target.span.start);
            return error.fix(
                "it is a pointer; for the memory that it points at, use `*`",
                start,
                "*",
            );
        }
        let Some(declared) = self.root_of(target.span) else { return error };
        let name = declared.operand.span;
        match declared.origin {
            Origin::Let if !declared.operand.ty.is_pointer() => {
                let before = self.tree.tokens_in(Span::new(0, name.start));
                let keyword = before.last().map_or(name, |keyword| keyword.span);
                let error = error.label(name, "a `let` names a value, which never changes");
                error.fix("declare it with `var`", keyword, "var")
            }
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
        let Some(declared) = self.root_of(target.span) else { return error };
        let name = declared.operand.span;
        let error = error.label(name, "declared here");
        let before = self.tree.tokens_in(Span::new(0, name.start));
        let list = before.iter().rposition(|token| token.kind == TokenKind::Var);
        match (declared.origin, target.ty.space(), list.map(|var| &before[var + 1..])) {
            (Origin::Var, Some(AddressSpace::Storage), Some([open, .., close])) => {
                error.fix("make it writable", open.span.to(close.span), "<storage, read_write>")
            }
            _ => error.note("only a `storage` buffer with `read_write` access can be written"),
        }
    }
}
