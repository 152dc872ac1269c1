//! What is checked of a shader that has syntax errors, so that none of them brings on another.

use crate::checker::Checker;
use crate::operand::Operand;
use crate::scope::Origin;
use tinct_ir::{Code, Diagnostic, Span};
use tinct_syntax::TokenKind::*;
use tinct_syntax::Tree;
use tinct_syntax::tree::{Damage, Declaration, DeclarationKind, DirectiveKind, Name};

/// Without its directives, nothing can be said of a shader but false alarms.
pub(crate) fn is_worth_checking(tree: &Tree) -> bool {
    tree.token_count > 0
        && !tree.directives.iter().any(|it| matches!(it.kind, DirectiveKind::Error))
}

impl Checker<'_> {
    /// Whether a declaration is too damaged to check. For an editor, which is given no diagnostics
    /// by this walk, no function with a body is.
    #[inline]
    pub(crate) fn passes_over(&self, declaration: &Declaration) -> bool {
        declaration.damage == Damage::Whole
            && !(self.notes.is_some() && matches!(declaration.kind, DeclarationKind::Function(_)))
    }

    /// Whether no one is to see it, or a statement that could not be read may be its cause.
    pub(crate) fn is_unwanted(&self, diagnostic: &Diagnostic) -> bool {
        use Code::*;
        let needs_every_statement = matches!(
            diagnostic.code,
            MissingReturn | InvalidControlFlow | InvalidSwitch | UnreachableCode | Redeclaration
        );
        self.notes.is_some() || (self.is_in_damaged_function && needs_every_statement)
    }

    /// Any name in text that could not be parsed may have been declared there.
    #[cold]
    pub(crate) fn excuse_names_in(&mut self, span: Span) {
        for token in self.tree.tokens_in(span) {
            if matches!(token.kind, Identifier | Reserved) {
                self.scopes.excuse(token.symbol);
            }
        }
    }

    /// Gives an error's type to what a damaged statement seems to declare, since that may hide
    /// another declaration. A name after a name is C's way to declare one.
    #[cold]
    pub(crate) fn declare_names_in(&mut self, span: Span) {
        self.excuse_names_in(span);
        let tokens = self.tree.tokens_in(span);
        if tokens.first().is_some_and(|first| matches!(first.kind, If | For | While | Switch)) {
            return;
        }
        for [before, name] in tokens.array_windows() {
            let is_after_type = matches!(before.kind, Identifier | Reserved | TemplateEnd)
                && !self.text(Span::new(before.span.end, name.span.start)).contains('\n');
            if name.kind == Identifier
                && (is_after_type || matches!(before.kind, Let | Var | Const))
            {
                let name = Name { symbol: name.symbol, span: name.span };
                self.declare(name, Origin::Other, Operand::error(name.span));
            }
        }
    }
}
