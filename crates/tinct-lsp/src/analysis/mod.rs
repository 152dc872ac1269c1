//! What an editor asks about a shader, answered from the compiler's own tree and its checker's
//! record. Places are byte offsets. Nothing here needs the shader to be free of errors.

pub(crate) mod completion;
mod constructors;
mod context;
mod describe;
pub(crate) mod highlighting;
mod hints;
pub(crate) mod hover;
pub(crate) mod outline;
mod references;
pub(crate) mod signatures;

use outline::{Declared, Kind};
use tinct_check::record::{Meaning, Record, Target, record};
use tinct_ir::Type;
use tinct_syntax::{Span, Token, TokenKind, Tree};

pub(crate) struct Analysis<'s> {
    tree: Tree<'s>,
    record: Record,
    /// In order of place.
    outline: Vec<Declared>,
}

impl<'s> Analysis<'s> {
    pub(crate) fn new(source: &'s str) -> Analysis<'s> {
        let tree = tinct_syntax::parse(source, &mut Vec::new());
        Analysis { record: record(&tree), outline: outline::of(&tree), tree }
    }

    pub(crate) fn outline(&self) -> &[Declared] {
        &self.outline
    }

    pub(crate) fn text(&self, span: Span) -> &'s str {
        self.tree.text(span)
    }

    /// The tokens that start before `offset`.
    fn tokens_before(&self, offset: u32) -> &[Token] {
        self.tree.tokens_in(Span::new(0, offset))
    }

    /// The name that a cursor is in, or at either end of.
    fn name_at(&self, offset: u32) -> Option<&Token> {
        let mut near = self.tokens_before(offset + 1).iter().rev().take(2);
        near.find(|token| is_name(token) && offset <= token.span.end)
    }

    fn declared(&self, name: Span) -> Option<&Declared> {
        self.outline.binary_search_by_key(&name, |it| it.name).ok().map(|at| &self.outline[at])
    }

    /// What the checker took a name for. A declared name is its own target.
    fn target(&self, name: Span) -> Option<Target> {
        let mentions = &self.record.notes.mentions;
        match mentions.binary_search_by_key(&name, |mention| mention.span) {
            Ok(at) => Some(mentions[at].target),
            Err(_) => self.declared(name).map(|_| Target::Declared(name)),
        }
    }

    /// The same, or for a name that comes after a syntax error, what it would most likely mean.
    fn likely_target(&self, name: &Token) -> Option<Target> {
        self.target(name.span).or_else(|| {
            let before = self.tokens_before(name.span.start);
            let is_member = before.last().is_some_and(|last| last.kind == TokenKind::Dot);
            if is_member || context::word_set(&self.tree, before).is_some() {
                return None;
            }
            let mut visible = self.visible_at(name.span.start);
            match visible.find(|it| self.text(it.name) == self.text(name.span)) {
                Some(declared) => Some(Target::Declared(declared.name)),
                None => self.tree.symbols.predeclared(name.symbol).map(Target::Predeclared),
            }
        })
    }

    /// The declarations in scope, each before those that it hides.
    fn visible_at(&self, offset: u32) -> impl Iterator<Item = &Declared> {
        let locals = self.outline.iter().rev().filter(move |it| it.is_local_at(offset));
        locals.chain(self.outline.iter().filter(|it| it.is_global()))
    }

    /// A variable whose initializer has an error still has the type that is written for it.
    fn meaning_of(&self, declared: Span) -> Meaning {
        let written = || {
            let Kind::Variable(variable) = self.declared(declared)?.kind else { return None };
            match self.expressions_ending(self.tree.span_of(variable.ty?).end).next()? {
                &(_, Meaning::Type(ty)) => Some(Meaning::Value(ty, None)),
                _ => None,
            }
        };
        match self.record.notes.declarations.get(&declared) {
            None | Some(Meaning::Other) => written().unwrap_or(Meaning::Other),
            Some(&meaning) => meaning,
        }
    }

    /// The expressions that end at `offset`, innermost first.
    fn expressions_ending(&self, offset: u32) -> impl Iterator<Item = &(Span, Meaning)> {
        let all = &self.record.notes.expressions;
        let first = all.partition_point(|(span, _)| span.end < offset);
        all[first..].iter().take_while(move |(span, _)| span.end == offset)
    }

    fn type_of(&self, expression: Span) -> Option<Type> {
        match self.expressions_ending(expression.end).find(|(span, _)| *span == expression)? {
            &(_, Meaning::Value(ty, _)) => Some(ty),
            _ => None,
        }
    }

    fn spell(&self, ty: Type) -> String {
        self.record.module.spell(ty).to_string()
    }
}

fn is_name(token: &Token) -> bool {
    matches!(token.kind, TokenKind::Identifier | TokenKind::Reserved)
}
