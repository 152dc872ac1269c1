use super::{Parsed, Parser};
use crate::TokenKind::*;
use crate::tree::{Arguments, Attribute, Filter, Run};
use crate::vocabulary::{AttributeName, Word};

impl Parser<'_, '_> {
    #[inline]
    pub(super) fn attributes(&mut self) -> Parsed<Run<Attribute>> {
        if self.is_at_attribute() { self.some_attributes() } else { Ok(Run::EMPTY) }
    }

    #[inline]
    fn is_at_attribute(&self) -> bool {
        matches!(self.peek(), At | OpenBracket)
    }

    #[inline(never)]
    fn some_attributes(&mut self) -> Parsed<Run<Attribute>> {
        let first = self.tree.attributes.len();
        while self.is_at_attribute() {
            self.attribute()?;
        }
        Ok(Run::since(first, &self.tree.attributes))
    }

    fn attribute(&mut self) -> Parsed {
        if self.peek() == OpenBracket {
            return self.bracketed_attributes();
        }
        let start = self.advance().span.start;
        let Some(name) = AttributeName::from_name(self.tree.text(self.token.span)) else {
            return self.unknown_attribute(start);
        };
        self.advance();
        let arguments = match name {
            AttributeName::Compute
            | AttributeName::Fragment
            | AttributeName::Invariant
            | AttributeName::MustUse
            | AttributeName::Vertex => Arguments::None,
            AttributeName::Diagnostic => Arguments::Diagnostic(self.filter()?),
            _ => self.in_parentheses(|parser| parser.arguments(name))?,
        };
        self.tree.attributes.push(Attribute { name, arguments, span: self.span_from(start) });
        Ok(())
    }

    fn arguments(&mut self, name: AttributeName) -> Parsed<Arguments> {
        Ok(match name {
            AttributeName::Builtin => Arguments::Builtin(
                self.word("built-in value")?,
                self.optional(|parser| parser.word("depth mode"))?,
            ),
            AttributeName::Interpolate => Arguments::Interpolate(
                self.word("interpolation type")?,
                self.optional(|parser| parser.word("interpolation sampling"))?,
            ),
            AttributeName::WorkgroupSize => Arguments::WorkgroupSize([
                Some(self.expression()?),
                self.optional(Self::expression)?,
                self.optional(Self::expression)?,
            ]),
            _ => Arguments::One(self.expression()?),
        })
    }

    /// The arguments of `diagnostic`, as an attribute or a directive.
    #[inline(never)]
    pub(super) fn filter(&mut self) -> Parsed<Filter> {
        self.in_parentheses(|parser| {
            let severity = parser.word("severity")?;
            parser.expect(Comma)?;
            let first = parser.name()?;
            Ok(if parser.eat(Dot) {
                Filter { severity, namespace: Some(first.symbol), rule: parser.name()? }
            } else {
                Filter { severity, namespace: None, rule: first }
            })
        })
    }

    fn in_parentheses<T>(&mut self, arguments: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.expect(OpenParen)?;
        let arguments = arguments(self)?;
        self.eat(Comma);
        self.expect(CloseParen)?;
        Ok(arguments)
    }

    /// A further argument, if a comma follows that is not the list's last token.
    pub(super) fn optional<T>(
        &mut self,
        argument: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<Option<T>> {
        if self.peek() != Comma || matches!(self.ahead(1).kind, CloseParen | TemplateEnd) {
            return Ok(None);
        }
        self.advance();
        argument(self).map(Some)
    }
}
