//! Every name that a shader declares, and where each is in scope.

use tinct_syntax::tree::{
    Damage, Declaration, DeclarationKind, Field, Function, Run, Siblings, StatementKind, Variable,
};
use tinct_syntax::{Span, Tree};

const EVERYWHERE: Span = Span::new(0, u32::MAX);

#[derive(Clone, Copy)]
pub(crate) struct Declared {
    pub(crate) name: Span,
    pub(crate) kind: Kind,
    /// The whole declaration, with its attributes.
    pub(crate) extent: Span,
    /// Declarations of one block end their scopes together. A member's is empty.
    pub(crate) scope: Span,
}

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Function(Function),
    Struct(Run<Field>),
    Alias,
    Variable(Variable),
    Parameter(Field),
    /// With the name of its structure.
    Member(Field, Span),
}

impl Declared {
    pub(crate) fn is_global(&self) -> bool {
        self.scope == EVERYWHERE
    }

    pub(crate) fn is_member(&self) -> bool {
        matches!(self.kind, Kind::Member(..))
    }

    pub(super) fn is_local_at(&self, offset: u32) -> bool {
        !self.is_global() && (self.scope.start..self.scope.end).contains(&offset)
    }
}

pub(super) fn of(tree: &Tree) -> Vec<Declared> {
    let mut outliner = Outliner { tree, found: Vec::new(), open_end: None };
    tree.declarations.iter().for_each(|declaration| outliner.declaration(declaration));
    outliner.found
}

struct Outliner<'t> {
    tree: &'t Tree<'t>,
    found: Vec<Declared>,
    /// The end of the current declaration, if its last brace may be missing.
    open_end: Option<u32>,
}

impl Outliner<'_> {
    fn declaration(&mut self, declaration: &Declaration) {
        let Some(name) = declaration.name.map(|name| name.span) else { return };
        let kind = match declaration.kind {
            DeclarationKind::Variable(variable) => Kind::Variable(self.tree[variable]),
            DeclarationKind::Alias(_) => Kind::Alias,
            DeclarationKind::Struct(members) => Kind::Struct(members),
            DeclarationKind::Function(function) => Kind::Function(function),
            DeclarationKind::ConstAssert(_) | DeclarationKind::Error => return,
        };
        let end = declaration.span.end;
        self.open_end = (declaration.damage == Damage::Whole).then_some(end);
        self.found.push(Declared { name, kind, extent: declaration.span, scope: EVERYWHERE });
        match kind {
            Kind::Struct(members) => {
                self.fields(members, Span::new(end, end), |field| Kind::Member(field, name));
            }
            Kind::Function(function) => {
                let body = &self.tree[function.body];
                let scope = Span::new(body[0].span.start, self.scope_end(end, false));
                self.fields(function.parameters, scope, Kind::Parameter);
                self.statements(Siblings(body), scope.end);
            }
            _ => {}
        }
    }

    fn fields(&mut self, fields: Run<Field>, scope: Span, kind: impl Fn(Field) -> Kind) {
        for &field in &self.tree[fields] {
            let name = field.name.span;
            let first = self.tree[field.attributes].first().map_or(name, |it| it.span);
            let extent = first.to(self.tree.span_of(field.ty));
            self.found.push(Declared { name, kind: kind(field), extent, scope });
        }
    }

    fn statements(&mut self, statements: Siblings, scope_end: u32) {
        for (statement, inside) in statements {
            let extent = statement.span;
            if let StatementKind::Variable(variable) = statement.kind {
                let (variable, scope) = (self.tree[variable], Span::new(extent.end, scope_end));
                let (name, kind) = (variable.name.span, Kind::Variable(variable));
                self.found.push(Declared { name, kind, extent, scope });
            } else if !inside.0.is_empty() {
                let is_damaged = matches!(statement.kind, StatementKind::Error);
                self.statements(inside, self.scope_end(extent.end, is_damaged));
            }
        }
    }

    /// What is unfinished takes in the blanks after it, since that is where its author is typing.
    fn scope_end(&self, end: u32, is_damaged: bool) -> u32 {
        if !is_damaged && self.open_end != Some(end) {
            return end;
        }
        let next = self.tree.tokens_in(Span::new(end, u32::MAX)).first();
        next.map_or(end, |next| next.span.start) + 1
    }
}
