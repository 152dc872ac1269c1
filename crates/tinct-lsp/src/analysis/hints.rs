//! The types that the source leaves unsaid.

use super::Analysis;
use super::outline::{Declared, Kind};
use tinct_check::record::Meaning;
use tinct_syntax::Span;
use tinct_syntax::tree::{NodeKind, Role};

impl Analysis<'_> {
    /// The end of each name in `span` that is declared with no type, and its type.
    pub(crate) fn type_hints(&self, span: Span) -> Vec<(u32, String)> {
        let inside =
            self.outline.iter().filter(|it| (span.start..=span.end).contains(&it.name.end));
        inside
            .filter_map(|declared| Some((declared.name.end, self.unsaid_type(declared)?)))
            .collect()
    }

    fn unsaid_type(&self, declared: &Declared) -> Option<String> {
        let (Kind::Variable(variable), Meaning::Value(ty, _)) =
            (declared.kind, self.meaning_of(declared.name))
        else {
            return None;
        };
        let nodes = &self.tree[variable.initializer.filter(|_| variable.ty.is_none())?];
        let is_call = matches!(nodes.last()?.kind, NodeKind::Call { .. });
        let callee = nodes.iter().find(|node| is_call && node.role == Role::Callee);
        let mut meanings = callee.into_iter().flat_map(|it| self.expressions_ending(it.span.end));
        let is_constructor = meanings.any(|(_, meaning)| matches!(meaning, Meaning::Type(_)));
        (!is_constructor).then(|| self.spell(ty))
    }
}
