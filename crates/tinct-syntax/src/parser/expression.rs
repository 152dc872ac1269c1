//! Expressions and types. Nodes are added as they end, which puts them in post-order.

use super::{Parsed, Parser, Stop};
use crate::TokenKind::{self, *};
use crate::limits::{self, chrome};
use crate::tree::{Expression, LiteralId, Name, Node, NodeKind, Role, Run};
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

#[inline(always)]
fn bare_name(&Token { symbol, span, .. }: &Token) -> Node {
    Node { kind: NodeKind::Name { symbol, template_arguments: 0 }, role: Role::Value, span }
}

impl Parser<'_, '_> {
    /// An expression that is not part of another.
    #[inline(never)]
    pub(super) fn expression(&mut self) -> Parsed<Expression> {
        let first = self.begin_expression();
        self.operations()?;
        Ok(self.end_expression(first))
    }

    /// What a statement starts with: a call, or the target of an assignment.
    #[inline(always)]
    pub(super) fn place(&mut self) -> Parsed<Expression> {
        let first = self.begin_expression();
        self.lone_operand()?;
        self.set_role(Role::Place);
        Ok(self.end_expression(first))
    }

    #[inline(always)]
    pub(super) fn type_specifier(&mut self) -> Parsed<Expression> {
        let (first, name) = (self.tree.nodes.len(), self.token);
        if name.kind != Identifier {
            self.not_a_type()?;
        }
        self.advance();
        self.tree.nodes.push(Node { role: Role::Type, ..bare_name(name) });
        if self.peek() == TemplateStart {
            return self.templated_type(name);
        }
        Ok(Run::since(first, &self.tree.nodes))
    }

    #[cold]
    fn not_a_type(&mut self) -> Parsed {
        if self.peek() == Reserved { self.not_a_name() } else { Err(self.unexpected("a type")) }
    }

    #[inline(never)]
    fn templated_type(&mut self, name: &Token) -> Parsed<Expression> {
        self.tree.nodes.pop();
        let first = self.begin_expression();
        self.template_list(name)?;
        self.set_role(Role::Type);
        Ok(self.end_expression(first))
    }

    /// A template argument of `var`.
    pub(super) fn enumerant(&mut self) -> Parsed<Expression> {
        let enumerant = self.expression()?;
        self.set_role(Role::Type);
        Ok(enumerant)
    }

    /// Gives the index of its first node.
    #[inline(always)]
    fn begin_expression(&mut self) -> usize {
        self.expression_depth = 0;
        self.tree.nodes.len()
    }

    #[inline(always)]
    fn end_expression(&mut self, first: usize) -> Expression {
        let expression = Run::since(first, &self.tree.nodes);
        if expression.len() > chrome::OPERATION_DEPTH as usize {
            self.warn_if_deep(expression);
        }
        expression
    }

    /// Applies a rule between brackets of some kind.
    #[inline(always)]
    fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.expression_depth += 1;
        if self.expression_depth + self.brace_depth >= chrome::BRACKET_DEPTH {
            self.deeply_nested()?;
        }
        let parsed = rule(self)?;
        self.expression_depth -= 1;
        Ok(parsed)
    }

    #[inline(always)]
    fn operations(&mut self) -> Parsed {
        self.operand()?;
        binary_operator(self.peek()).map_or(Ok(()), |first| self.operator_chain(first))
    }

    #[inline(never)]
    fn operator_chain(&mut self, mut operator: BinaryOp) -> Parsed {
        // Each binds more tightly than the one before.
        let mut waiting = [Waiting { operator: BinaryOp::Add, left: 0 }; Precedence::COUNT];
        let mut count = 0;
        loop {
            waiting[count] = Waiting { operator, left: self.tree.nodes.len() as u32 - 1 };
            count += 1;
            self.right_operand()?;
            let Some(next) = binary_operator(self.peek()) else { break };
            while let Some(&top) = waiting[..count].last()
                && top.operator.precedence() >= next.precedence()
            {
                self.finish_operation(top);
                count -= 1;
            }
            operator = next;
        }
        waiting[..count].iter().rev().for_each(|&top| self.finish_operation(top));
        Ok(())
    }

    /// The current token, which is a binary operator, and the operand after it.
    #[inline(always)]
    fn right_operand(&mut self) -> Parsed {
        match self.peek() {
            AndAnd => self.set_role(Role::BeforeAnd),
            OrOr => self.set_role(Role::BeforeOr),
            MinusMinus => return self.subtract_negation(),
            _ => {}
        }
        self.advance();
        self.operand()
    }

    /// In `a--b`, the one token is two operators.
    #[cold]
    fn subtract_negation(&mut self) -> Parsed {
        if matches!(self.ahead(1).kind, Semicolon | CloseParen | CloseBracket | Comma) {
            return Err(self.unexpected("an operator"));
        }
        let second_sign = self.advance().span.start + 1;
        self.lone_operand()?;
        self.push(NodeKind::Unary(UnaryOp::Negate), second_sign);
        Ok(())
    }

    #[inline(always)]
    fn finish_operation(&mut self, Waiting { operator, left }: Waiting) {
        let is_arithmetic = operator.precedence() >= Precedence::Sum;
        let kind = if is_arithmetic {
            NodeKind::Binary(operator)
        } else {
            self.unmixed(operator, left as usize)
        };
        self.push(kind, self.tree.nodes[left as usize].span.start);
    }

    /// The operation, or an error if it needs parentheses. Its meaning is then in doubt.
    #[inline(never)]
    fn unmixed(&mut self, operator: BinaryOp, left: usize) -> NodeKind {
        for operand in [left, self.tree.nodes.len() - 1] {
            if let Node { kind: NodeKind::Binary(inner), span, .. } = self.tree.nodes[operand]
                && !may_hold(operator, inner)
            {
                self.mixed_operators(operator, inner, span);
                return NodeKind::Error { operands: 2 };
            }
        }
        NodeKind::Binary(operator)
    }

    /// A primary expression with its prefix and postfix operators. Most are one name or number.
    #[inline(always)]
    fn operand(&mut self) -> Parsed {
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
    fn lone_operand(&mut self) -> Parsed {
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

    #[inline(never)]
    fn other_operand(&mut self) -> Parsed {
        let first = self.token;
        let start = first.span.start;
        match first.kind {
            Reserved => {
                self.name()?;
                self.tree.nodes.push(bare_name(first));
                return self.suffixes(first);
            }
            OpenParen => {
                self.advance();
                self.bracketed()?;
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

    #[inline(always)]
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
    fn template_list(&mut self, name: &Token) -> Parsed {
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

    #[inline(always)]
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
