//! Declarations, values and layouts, in a few words.

use super::Analysis;
use super::outline::{Declared, Kind};
use super::signatures::Signature;
use tinct_check::record::Meaning;
use tinct_ir::{Const, ConstKind, Member, Traits, Type};
use tinct_syntax::tree::{Field, Function, Run, Variable};
use tinct_syntax::{Span, comments, is_line_break};

/// How many parts of a constant are shown. A `mat4x4` has 21.
const PARTS_SHOWN: usize = 24;

impl Analysis<'_> {
    /// A declaration in one line of WGSL, with the type and the value that the checker found.
    pub(crate) fn headline(&self, declared: &Declared) -> String {
        let name = self.text(declared.name);
        match (declared.kind, self.meaning_of(declared.name)) {
            (Kind::Function(function), _) => self.function_signature(name, &function).text,
            (Kind::Struct(_), _) => format!("struct {name}"),
            (Kind::Alias, Meaning::Type(ty)) => format!("alias {name} = {}", self.spell(ty)),
            (Kind::Alias, _) => format!("alias {name}"),
            (Kind::Variable(variable), meaning) => self.variable_headline(&variable, meaning),
            (Kind::Parameter(field) | Kind::Member(field, _), _) => self.field(&field),
        }
    }

    pub(super) fn function_signature(&self, name: &str, function: &Function) -> Signature {
        let result = function.result.map(|ty| format!(" -> {}", self.text(self.tree.span_of(ty))));
        let parameters = self.fields(function.parameters);
        Signature::new(&format!("fn {name}"), parameters, &result.unwrap_or_default())
    }

    fn variable_headline(&self, variable: &Variable, meaning: Meaning) -> String {
        let written = |expression| self.text(self.tree.span_of(expression));
        let mut line = self.text(variable.keyword).to_owned();
        let template = [variable.address_space, variable.access].into_iter().flatten();
        let template = Vec::from_iter(template.map(written));
        if !template.is_empty() {
            line += &format!("<{}>", template.join(", "));
        }
        line += &format!(" {}", self.text(variable.name.span));
        match (meaning, variable.ty) {
            (Meaning::Value(ty, value), _) => line + ": " + &self.typed_value(ty, value),
            (_, Some(ty)) => line + ": " + written(ty),
            _ => line,
        }
    }

    pub(super) fn fields(&self, fields: Run<Field>) -> Vec<String> {
        self.tree[fields].iter().map(|field| self.field(field)).collect()
    }

    fn field(&self, field: &Field) -> String {
        format!("{}: {}", self.text(field.name.span), self.text(self.tree.span_of(field.ty)))
    }

    pub(super) fn typed_value(&self, ty: Type, value: Option<Const>) -> String {
        match value {
            Some(value) => {
                format!("{} = {}", self.spell(ty), self.constant(value, &mut { PARTS_SHOWN }))
            }
            None => self.spell(ty),
        }
    }

    /// A constant may have billions of parts, so each takes one from a `budget`.
    fn constant(&self, constant: Const, budget: &mut usize) -> String {
        let (constants, types) = (&self.record.module.constants, &self.record.module.types);
        let ty = constants.ty(constant);
        *budget -= 1;
        let (listed, count) = match constants.kind(constant) {
            ConstKind::Number(number) => return number.to_string(),
            ConstKind::Zero => (&[][..], 0),
            ConstKind::Splat(part) => {
                let count = types.elements(ty).and_then(|(_, count)| count.fixed());
                (&[part][..], count.filter(|_| !ty.is_vector()).unwrap_or(1) as usize)
            }
            ConstKind::Composite(parts) => (parts, parts.len()),
        };
        let mut parts = Vec::new();
        for &part in listed.iter().cycle().take(count) {
            if *budget == 0 {
                parts.push("…".to_owned());
                break;
            }
            parts.push(self.constant(part, budget));
        }
        format!("{}({})", self.spell(ty), parts.join(", "))
    }

    /// The laid-out members of the structure with this name, unless it has an error.
    pub(super) fn members_of(&self, structure: Span) -> Option<&[Member]> {
        let Meaning::Type(ty) = self.meaning_of(structure) else { return None };
        Some(&self.record.module.types.structure(ty)?.members)
    }

    /// For a type that memory can hold.
    pub(super) fn layout(&self, ty: Type) -> Option<String> {
        self.size_and_alignment(&Member::new(tinct_ir::Name::at(Span::NONE), ty))
    }

    pub(super) fn member_layout(&self, member: &Member) -> Option<String> {
        Some(format!("offset {}, {}", member.offset, self.size_and_alignment(member)?))
    }

    fn size_and_alignment(&self, &Member { ty, size, align, .. }: &Member) -> Option<String> {
        let types = &self.record.module.types;
        let facts = types.facts(ty);
        if !facts.traits.contains(Traits::PLAIN) || facts.traits.contains(Traits::ABSTRACT) {
            return None;
        }
        let size = match types.runtime_tail(ty) {
            Some((0, stride)) => format!("{stride} × length"),
            Some((offset, stride)) => format!("{offset} + {stride} × length"),
            None if facts.traits.contains(Traits::OVERRIDE_SIZED) => {
                format!("{} × length", facts.size)
            }
            None => size.unwrap_or(facts.size).to_string(),
        };
        Some(format!("size {size}, alignment {}", align.unwrap_or(facts.align)))
    }

    /// The line comments straight above a declaration, or else the one after it.
    pub(super) fn documentation(&self, declared: &Declared) -> Vec<&str> {
        let Span { start, end } = declared.extent;
        let breaks = |from, to| {
            self.text(Span::new(from, to)).replace("\r\n", "\n").matches(is_line_break).count()
        };
        let previous = self.tokens_before(start).last().map(|token| token.span.end);
        let above =
            Vec::from_iter(comments(self.tree.source, Span::new(previous.unwrap_or(0), start)));
        let (mut found, mut next) = (Vec::new(), start);
        for &comment in above.iter().rev() {
            let is_after_code = previous
                .is_some_and(|code| comment == above[0] && breaks(code, comment.start) == 0);
            if is_after_code
                || breaks(comment.end, next) != 1
                || !self.text(comment).starts_with("//")
            {
                break;
            }
            found.push(comment);
            next = comment.start;
        }
        if found.is_empty() {
            let mut following = self.tree.tokens_in(Span::new(end, u32::MAX)).iter();
            let next = following.find(|token| token.kind != tinct_syntax::TokenKind::Comma);
            let gap = Span::new(end, next.map_or(end, |token| token.span.start));
            found.extend(
                comments(self.tree.source, gap).next().filter(|it| breaks(end, it.start) == 0),
            );
        }
        let lines =
            found.into_iter().rev().filter_map(|comment| self.text(comment).strip_prefix("//"));
        lines.map(|line| line.trim_start_matches('/').trim()).collect()
    }
}
