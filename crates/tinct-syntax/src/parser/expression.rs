//! Expressions and types. Nodes are added as they end, which puts them in post-order.

use super::{Parsed, Parser, Stop};
use crate::TokenKind::{self, *};
use crate::limits::{self, chrome};
use crate::tree::{Expression, Id, Name, Node, NodeKind, Role, Run};
use crate::vocabulary::{BinaryOp, Precedence, UnaryOp};
use crate::{Code, Diagnostic, Span, Token, literal};

/// A binary operator whose right operand is still being read.
#[derive(Clone, Copy)]
struct Waiting {
    operator: BinaryOp,
    /// The root of the left operand.
    left: u32,
}

/// Whether an `inner` operation may be an operand of `outer` without parentheses.
fn may_hold(outer: BinaryOp, inner: BinaryOp) -> bool {
    match outer.precedence() {
        Precedence::Sum | Precedence::Product => true,
        Precedence::Shift => false,
        Precedence::Comparison => inner.precedence() > Precedence::Comparison,
        Precedence::And | Precedence::Or | Precedence::Xor => inner == outer,
        Precedence::LogicalAnd | Precedence::LogicalOr => {
            inner == outer || inner.precedence() >= Precedence::Comparison
        }
    }
}

#[inline]
fn binary_operator(kind: TokenKind) -> Option<BinaryOp> {
    Some(match kind {
        Plus => BinaryOp::Add,
        Minus | MinusMinus => BinaryOp::Subtract,
        Star => BinaryOp::Multiply,
        Slash => BinaryOp::Divide,
        Percent => BinaryOp::Remainder,
        And => BinaryOp::And,
        Or => BinaryOp::Or,
        Xor => BinaryOp::Xor,
        ShiftLeft => BinaryOp::ShiftLeft,
        ShiftRight => BinaryOp::ShiftRight,
        EqualEqual => BinaryOp::Equal,
        BangEqual => BinaryOp::NotEqual,
        Less => BinaryOp::Less,
        LessEqual => BinaryOp::LessEqual,
        Greater => BinaryOp::Greater,
        GreaterEqual => BinaryOp::GreaterEqual,
        AndAnd => BinaryOp::LogicalAnd,
        OrOr => BinaryOp::LogicalOr,
        _ => return None,
    })
}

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

impl<'t> Parser<'_, 't> {
    /// An expression that is not part of another.
    #[inline(never)]
    pub(super) fn expression(&mut self) -> Parsed<Expression> {
        self.outermost(Self::operations)
    }

    /// What a statement starts with: a call, or the target of an assignment.
    pub(super) fn place(&mut self) -> Parsed<Expression> {
        let place = self.outermost(Self::operand)?;
        self.set_role(Role::Place);
        Ok(place)
    }

    pub(super) fn type_specifier(&mut self) -> Parsed<Expression> {
        if !matches!(self.peek(), Identifier | Reserved) {
            return Err(self.unexpected("a type"));
        }
        let ty = self.outermost(|parser| parser.templated_name().map(drop))?;
        self.set_role(Role::Type);
        Ok(ty)
    }

    /// A template argument of `var`.
    pub(super) fn enumerant(&mut self) -> Parsed<Expression> {
        let enumerant = self.expression()?;
        self.set_role(Role::Type);
        Ok(enumerant)
    }

    #[inline(always)]
    fn outermost(&mut self, rule: impl FnOnce(&mut Self) -> Parsed) -> Parsed<Expression> {
        let first = self.tree.nodes.len();
        self.expression_depth = 0;
        rule(self)?;
        let expression = Run::since(first, &self.tree.nodes);
        if expression.len() > chrome::OPERATION_DEPTH as usize {
            self.warn_if_deep(expression);
        }
        Ok(expression)
    }

    /// An expression between brackets of some kind.
    #[inline(always)]
    fn nested(&mut self) -> Parsed {
        self.expression_depth += 1;
        if self.expression_depth + self.brace_depth >= chrome::BRACKET_DEPTH {
            self.deeply_nested()?;
        }
        self.operations()?;
        self.expression_depth -= 1;
        Ok(())
    }

    #[inline(always)]
    fn operations(&mut self) -> Parsed {
        self.operand()?;
        if binary_operator(self.peek()).is_some() { self.operator_chain() } else { Ok(()) }
    }

    #[inline(never)]
    fn operator_chain(&mut self) -> Parsed {
        // Each binds more tightly than the one before.
        let mut waiting = [Waiting { operator: BinaryOp::Add, left: 0 }; Precedence::COUNT];
        let mut count = 0;
        loop {
            let next = binary_operator(self.peek());
            while let Some(&top) = waiting[..count].last()
                && Some(top.operator.precedence()) >= next.map(BinaryOp::precedence)
            {
                self.finish_operation(top.operator, top.left as usize);
                count -= 1;
            }
            let Some(operator) = next else { return Ok(()) };
            match operator {
                BinaryOp::LogicalAnd => self.set_role(Role::BeforeAnd),
                BinaryOp::LogicalOr => self.set_role(Role::BeforeOr),
                _ => {}
            }
            waiting[count] = Waiting { operator, left: self.tree.nodes.len() as u32 - 1 };
            count += 1;
            if self.peek() == MinusMinus {
                self.subtract_negation()?;
            } else {
                self.advance();
                self.operand()?;
            }
        }
    }

    /// In `a--b`, the one token is two operators.
    #[cold]
    fn subtract_negation(&mut self) -> Parsed {
        if matches!(self.ahead(1).kind, Semicolon | CloseParen | CloseBracket | Comma) {
            return Err(self.unexpected("an operator"));
        }
        let second_sign = self.advance().span.start + 1;
        self.operand()?;
        self.push(NodeKind::Unary(UnaryOp::Negate), second_sign);
        Ok(())
    }

    #[inline(always)]
    fn finish_operation(&mut self, operator: BinaryOp, left: usize) {
        if operator.precedence() < Precedence::Sum {
            for operand in [left, self.tree.nodes.len() - 1] {
                if let Node { kind: NodeKind::Binary(inner), span, .. } = self.tree.nodes[operand]
                    && !may_hold(operator, inner)
                {
                    self.mixed_operators(operator, inner, span);
                    return self.abandon_operation(left);
                }
            }
        }
        self.push(NodeKind::Binary(operator), self.tree.nodes[left].span.start);
    }

    /// Ends an operation whose meaning is in doubt, so that no more is said of it.
    #[cold]
    fn abandon_operation(&mut self, left: usize) {
        self.push(NodeKind::Error { operands: 2 }, self.tree.nodes[left].span.start);
    }

    /// A primary expression with its prefix and postfix operators.
    #[inline(never)]
    fn operand(&mut self) -> Parsed {
        let (kind, start) = (self.peek(), self.token.span.start);
        if matches!(kind, Identifier | Reserved) {
            let name = self.templated_name()?;
            if self.eat(OpenParen) {
                self.call(name)?;
            }
        } else if kind == Number {
            self.number();
        } else {
            return self.other_operand();
        }
        self.postfixes(start)
    }

    #[inline(never)]
    fn other_operand(&mut self) -> Parsed {
        let start = self.token.span.start;
        match self.peek() {
            OpenParen => {
                self.advance();
                self.nested()?;
                self.set_role(Role::Place);
                self.expect(CloseParen)?;
                self.push(NodeKind::Parentheses, start);
            }
            True | False => {
                let value = self.advance().kind == True;
                self.push(NodeKind::Bool(value), start);
            }
            kind if prefix_operator(kind).is_some() => return self.prefixed(),
            _ => return Err(self.unexpected("an expression")),
        }
        self.postfixes(start)
    }

    fn prefixed(&mut self) -> Parsed {
        let first = self.at();
        while prefix_operator(self.peek()).is_some() {
            self.advance();
        }
        let prefixes = &self.tokens[first..self.at()];
        self.operand()?;
        if prefixes.len() as u32 + self.expression_depth + self.brace_depth >= chrome::BRACKET_DEPTH
        {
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
            if self.advance().kind == Dot {
                let member = self.name()?.symbol;
                self.push(NodeKind::Member(member), start);
            } else {
                self.index(start)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn index(&mut self, start: u32) -> Parsed {
        self.nested()?;
        self.expect(CloseBracket)?;
        self.push(NodeKind::Index, start);
        Ok(())
    }

    /// The rest of a call, after its `(`.
    #[inline(never)]
    fn call(&mut self, callee: &Token) -> Parsed {
        let Token { symbol, span, .. } = *callee;
        self.set_role(Role::Callee);
        self.tree.callees.push(Name { symbol, span });
        let arguments = self.list(CloseParen, Self::nested)?;
        if arguments > limits::CONSTRUCTED_ELEMENTS {
            return Err(self.too_many_arguments(span.start));
        }
        self.push(NodeKind::Call { arguments: arguments as u16 }, span.start);
        Ok(())
    }

    /// Gives the name's own token.
    #[inline(always)]
    fn templated_name(&mut self) -> Parsed<&'t Token> {
        let token = self.token;
        let symbol = self.name()?.symbol;
        let template_arguments =
            if self.peek() == TemplateStart { self.template_list()? } else { 0 };
        self.push(NodeKind::Name { symbol, template_arguments }, token.span.start);
        Ok(token)
    }

    #[inline(never)]
    fn template_list(&mut self) -> Parsed<u8> {
        self.advance();
        if self.peek() == TemplateEnd {
            return Err(self.unexpected("a template argument"));
        }
        let count = self.list(TemplateEnd, |parser| {
            parser.nested()?;
            parser.set_role(Role::Type);
            Ok(())
        })?;
        u8::try_from(count).map_err(|_| self.unexpected("a shorter template list before this"))
    }

    #[inline(always)]
    fn number(&mut self) {
        let span = self.advance().span;
        let kind = match self.tree.source.as_bytes()[span.range()] {
            [digit] => NodeKind::Digit(digit - b'0'),
            _ => self.literal(span),
        };
        self.push(kind, span.start);
    }

    #[inline(never)]
    fn literal(&mut self, span: Span) -> NodeKind {
        match literal::parse(self.tree.text(span)) {
            Ok(value) => NodeKind::Number(Id::push(&mut self.tree.literals, value)),
            Err(fault) => {
                self.bad_literal(fault, span);
                NodeKind::Error { operands: 0 }
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, kind: NodeKind, start: u32) {
        self.tree.nodes.push(Node {
            kind,
            role: Role::Value,
            span: Span::new(start, self.previous.span.end),
        });
    }

    /// Gives the role to the expression that has just ended.
    #[inline(always)]
    fn set_role(&mut self, role: Role) {
        if let Some(root) = self.tree.nodes.last_mut() {
            root.role = role;
        }
    }

    #[cold]
    fn too_many_arguments(&mut self, start: u32) -> Stop {
        let limit = limits::CONSTRUCTED_ELEMENTS;
        let message = format!("a constructor may list at most {limit} elements");
        self.report(Diagnostic::error(Code::LimitExceeded, self.span_from(start), message));
        Stop
    }

    #[cold]
    fn deeply_nested(&mut self) -> Parsed {
        if self.expression_depth > limits::EXPRESSION_DEPTH {
            return Err(self.too_deep("expressions", limits::EXPRESSION_DEPTH));
        }
        self.not_portable(
            self.token.span,
            "an expression nested this deep",
            "name an inner part with `let` or `const`",
        );
        Ok(())
    }

    #[cold]
    fn warn_if_deep(&mut self, expression: Expression) {
        let mut depths: Vec<u32> = Vec::new();
        for node in &self.tree[expression] {
            let operands = depths.len() - node.operand_count();
            let deepest = depths.drain(operands..).max();
            let is_operation = !matches!(node.kind, NodeKind::Parentheses);
            depths.push(deepest.map_or(0, |depth| depth + u32::from(is_operation)));
        }
        if depths.last() > Some(&chrome::OPERATION_DEPTH) {
            let what = format!("a chain of more than {} operations", chrome::OPERATION_DEPTH);
            self.not_portable(
                self.tree.span_of(expression),
                &what,
                "name a part of it with `let` or `const`",
            );
        }
    }
}
