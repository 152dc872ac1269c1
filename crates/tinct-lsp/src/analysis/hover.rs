//! What a name or an expression is.

use super::Analysis;
use super::outline::{Declared, Kind};
use tinct_check::record::{Meaning, Target};
use tinct_ir::overload::{self, Callee};
use tinct_ir::{Builtin, Predeclared};
use tinct_syntax::tree::{Field, Run};
use tinct_syntax::{Span, Token, TokenKind};

const MEMBERS_SHOWN: usize = 32;

pub(crate) struct Hover {
    pub(crate) span: Span,
    /// WGSL, or nearly.
    pub(crate) code: String,
    /// Plain text.
    pub(crate) paragraphs: Vec<String>,
}

impl Analysis<'_> {
    pub(crate) fn hover(&self, offset: u32) -> Option<Hover> {
        let Some(name) = self.name_at(offset) else { return self.hover_on_expression(offset) };
        match self.likely_target(name)? {
            Target::Declared(declared) => {
                Some(self.hover_on_declared(name.span, self.declared(declared)?))
            }
            Target::Predeclared(Predeclared::Function(builtin)) => {
                Some(self.hover_on_builtin(name, builtin))
            }
            Target::Predeclared(_) | Target::Component => self.hover_on_expression(name.span.start),
        }
    }

    fn hover_on_declared(&self, span: Span, declared: &Declared) -> Hover {
        let layout = match (declared.kind, self.meaning_of(declared.name)) {
            (Kind::Member(_, structure), _) => {
                let mut members = self.members_of(structure).into_iter().flatten();
                members.find(|it| it.span == declared.name).and_then(|it| self.member_layout(it))
            }
            (_, Meaning::Value(ty, _) | Meaning::Type(ty)) => self.layout(ty),
            _ => None,
        };
        let mut code = self.headline(declared);
        if let Kind::Struct(fields) = declared.kind {
            code += &self.body_with_offsets(declared.name, fields);
        }
        let documentation =
            Some(self.documentation(declared).join("\n")).filter(|it| !it.is_empty());
        Hover { span, code, paragraphs: layout.into_iter().chain(documentation).collect() }
    }

    fn body_with_offsets(&self, structure: Span, fields: Run<Field>) -> String {
        let (fields, members) =
            (self.fields(fields), self.members_of(structure).unwrap_or_default());
        let shown = &fields[..fields.len().min(MEMBERS_SHOWN)];
        let width =
            shown.iter().map(|field| field.chars().count() + 1).max().unwrap_or_default().min(60);
        let line = |(at, field)| match members.get(at).and_then(|it| self.member_layout(it)) {
            Some(layout) => format!("    {:width$} // {layout}\n", format!("{field},")),
            None => format!("    {field},\n"),
        };
        let more = if fields.len() > shown.len() { "    …\n" } else { "" };
        format!(" {{\n{}{more}}}", String::from_iter(shown.iter().enumerate().map(line)))
    }

    fn hover_on_builtin(&self, name: &Token, builtin: Builtin) -> Hover {
        let (module, arguments) = (&self.record.module, self.argument_types(name.span.end));
        let nearest = overload::nearest(module, Callee::Builtin(builtin), None, &arguments);
        let others = overload::ranked(module, builtin, &arguments).len() - nearest.len();
        let result =
            self.record.notes.expressions.iter().find_map(|&(span, meaning)| match meaning {
                Meaning::Value(ty, value) if span.start == name.span.start => {
                    Some(format!("Here it gives {}", self.typed_value(ty, value)))
                }
                _ => None,
            });
        let others = (others > 0).then(|| format!("Other overloads: {others}"));
        Hover {
            span: name.span,
            code: nearest.join("\n"),
            paragraphs: result.into_iter().chain(others).collect(),
        }
    }

    /// For the innermost expression that holds the token at `offset`.
    fn hover_on_expression(&self, offset: u32) -> Option<Hover> {
        let token = self.tokens_before(offset + 1).last()?;
        if offset >= token.span.end || token.kind == TokenKind::Comma {
            return None;
        }
        let all = &self.record.notes.expressions;
        let mut later = all[all.partition_point(|(span, _)| span.end <= offset)..].iter();
        // A generator, as in `vec3(1)`, takes its type from the call around it.
        let is_generator = |span: Span| span == token.span && token.kind == TokenKind::Identifier;
        let &(span, meaning) = later.find(|&&(span, meaning)| {
            span.start <= offset && !(matches!(meaning, Meaning::Other) && is_generator(span))
        })?;
        let (ty, value) = match meaning {
            Meaning::Value(ty, value) => (ty, value),
            Meaning::Type(ty) => (ty, None),
            Meaning::Other => return None,
        };
        Some(Hover {
            span,
            code: self.typed_value(ty, value),
            paragraphs: Vec::from_iter(self.layout(ty)),
        })
    }
}
