//! What binary operators stand between: names, numbers, calls and parentheses, with their prefixes
//! and postfixes.

use super::{Parsed, Parser, Stop};
use crate::TokenKind::{self, *};
use crate::limits::{self, chrome};
use crate::tree::{LiteralId, Name, Node, NodeKind, Role};
use crate::vocabulary::UnaryOp;
use crate::{Code, Diagnostic, Span, Token, literal};

#[inline]
fn prefix_operator(kind: TokenKind) -> Option<NodeKind> {
    Some(match kind {
        Minus | MinusMinus => NodeKind::Unary(UnaryOp::Negate),
        Bang => NodeKind::Unary(UnaryOp::Not),
        Tilde => NodeKind::Unary(UnaryOp::Complement),
        And => NodeKind::AddressOf,
        Star => NodeKind::Dereference,
        _ => return None,
    })
}

#[inline]
pub(super) fn bare_name(&Token { symbol, span, .. }: &Token) -> Node {
    Node { kind: NodeKind::Name { symbol, template_arguments: 0 }, role: Role::Value, span }
}

impl Parser<'_, '_> {
    /// A primary expression with its prefix and postfix operators. Most are one name or number.
    #[inline(always)]
    pub(super) fn operand(&mut self) -> Parsed {
        let first = self.token;
        let node = if first.kind == Identifier {
            self.advance();
            bare_name(first)
        } else if first.kind == Number {
            self.number()
        } else {
            return self.other_operand();
        };
        self.tree.nodes.push(node);
        match self.peek() {
            TemplateStart | OpenParen | OpenBracket | Dot => self.suffixes(first),
            _ => Ok(()),
        }
    }

    /// The same, for where an operand is too rare to be worth its own copy of the code.
    #[inline(never)]
    pub(super) fn lone_operand(&mut self) -> Parsed {
        self.operand()
    }

    /// The rest of the operand that starts with `first`, whose own node has been added.
    #[inline(never)]
    fn suffixes(&mut self, first: &Token) -> Parsed {
        if self.peek() == TemplateStart {
            self.tree.nodes.pop();
            self.template_list(first)?;
        }
        if first.kind != Number && self.eat(OpenParen) {
            self.call(first)?;
        }
        self.postfixes(first.span.start)
    }

    /// It only chooses, so that nesting pays for the stack frame of one kind of operand alone.
    #[inline(never)]
    fn other_operand(&mut self) -> Parsed {
        match self.peek() {
            OpenParen => self.parenthesized(),
            True | False => self.boolean(),
            Reserved => self.reserved_operand(),
            kind if prefix_operator(kind).is_some() => self.prefixed(),
            _ => Err(self.unexpected("an expression")),
        }
    }

    fn parenthesized(&mut self) -> Parsed {
        let start = self.advance().span.start;
        self.bracketed()?;
        self.set_role(Role::Place);
        self.expect(CloseParen)?;
        self.push(NodeKind::Parentheses, start);
        self.postfixes(start)
    }

    fn boolean(&mut self) -> Parsed {
        let &Token { kind, span, .. } = self.advance();
        self.push(NodeKind::Bool(kind == True), span.start);
        self.postfixes(span.start)
    }

    /// A reserved word is reported, and then read as the name that it was meant to be.
    #[cold]
    fn reserved_operand(&mut self) -> Parsed {
        let first = self.token;
        self.name()?;
        self.tree.nodes.push(bare_name(first));
        self.suffixes(first)
    }

    #[inline(never)]
    fn bracketed(&mut self) -> Parsed {
        self.nested(|parser| parser.operations())
    }

    #[inline(never)]
    fn prefixed(&mut self) -> Parsed {
        let first = self.at();
        while prefix_operator(self.peek()).is_some() {
            self.advance();
        }
        let prefixes = &self.tokens[first..self.at()];
        self.lone_operand()?;
        self.apply_prefixes(prefixes)
    }

    fn apply_prefixes(&mut self, prefixes: &[Token]) -> Parsed {
        let depth = prefixes.len() as u32 + self.expression_depth + self.brace_depth;
        if depth >= chrome::BRACKET_DEPTH {
            self.deeply_nested()?;
        }
        for prefix in prefixes.iter().rev() {
            match prefix.kind {
                And => self.set_role(Role::Place),
                MinusMinus => self.push(NodeKind::Unary(UnaryOp::Negate), prefix.span.start + 1),
                _ => {}
            }
            let kind = prefix_operator(prefix.kind).expect("only prefixes were passed");
            self.push(kind, prefix.span.start);
        }
        Ok(())
    }

    /// The members and indices of the operand that began at `start`.
    #[inline(always)]
    fn postfixes(&mut self, start: u32) -> Parsed {
        while matches!(self.peek(), Dot | OpenBracket) {
            self.set_role(Role::Place);
            if self.advance().kind == Dot { self.member(start) } else { self.index(start) }?;
        }
        Ok(())
    }

    #[inline]
    fn member(&mut self, start: u32) -> Parsed {
        let member = self.name()?.symbol;
        self.push(NodeKind::Member(member), start);
        Ok(())
    }

    #[inline]
    fn index(&mut self, start: u32) -> Parsed {
        self.bracketed()?;
        self.expect(CloseBracket)?;
        self.push(NodeKind::Index, start);
        Ok(())
    }

    /// The rest of a call, after its `(`.
    #[inline(always)]
    fn call(&mut self, callee: &Token) -> Parsed {
        let Token { symbol, span, .. } = *callee;
        self.set_role(Role::Callee);
        self.tree.callees.push(Name { symbol, span });
        let arguments = match self.eat(CloseParen) {
            true => 0,
            false => self.nested(|parser| parser.list(CloseParen, |parser| parser.operations()))?,
        };
        if arguments > limits::CONSTRUCTED_ELEMENTS {
            return Err(self.too_many_arguments(span.start));
        }
        self.push(NodeKind::Call { arguments: arguments as u16 }, span.start);
        Ok(())
    }

    /// The list after `name`, and then the node for both.
    #[inline(never)]
    pub(super) fn template_list(&mut self, name: &Token) -> Parsed {
        self.advance();
        if self.peek() == TemplateEnd {
            return Err(self.unexpected("a template argument"));
        }
        let argument =
            |parser: &mut Self| parser.operations().map(|()| parser.set_role(Role::Type));
        let count = self.nested(|parser| parser.list(TemplateEnd, argument))?;
        let Ok(template_arguments) = u8::try_from(count) else {
            return Err(self.unexpected("a shorter template list before this"));
        };
        self.push(NodeKind::Name { symbol: name.symbol, template_arguments }, name.span.start);
        Ok(())
    }

    #[inline]
    fn number(&mut self) -> Node {
        let span = self.advance().span;
        let kind = match span.end - span.start {
            1 => NodeKind::Digit(self.tree.source.as_bytes()[span.start as usize] - b'0'),
            _ => self.literal(span),
        };
        Node { kind, role: Role::Value, span }
    }

    #[inline(never)]
    fn literal(&mut self, span: Span) -> NodeKind {
        match literal::plain(&self.tree.source.as_bytes()[span.range()]) {
            Some(value) => NodeKind::Number(LiteralId::push(&mut self.tree.literals, value)),
            None => self.any_literal(span),
        }
    }

    #[inline(never)]
    fn any_literal(&mut self, span: Span) -> NodeKind {
        match literal::any(self.tree.text(span)) {
            Ok(value) => NodeKind::Number(LiteralId::push(&mut self.tree.literals, value)),
            Err(fault) => {
                self.bad_literal(fault, span);
                NodeKind::Error { operands: 0 }
            }
        }
    }

    #[cold]
    fn too_many_arguments(&mut self, start: u32) -> Stop {
        let limit = limits::CONSTRUCTED_ELEMENTS;
        let message = format!("a constructor may list at most {limit} elements");
        self.report(Diagnostic::error(Code::LimitExceeded, self.span_from(start), message));
        Stop
    }
}
