//! Expressions and types. Nodes are added as they end, which puts them in post-order.

use super::operand::bare_name;
use super::{Parsed, Parser};
use crate::TokenKind::{self, *};
use crate::limits::{self, chrome};
use crate::tree::{Expression, Node, NodeKind, Role, Run};
use crate::vocabulary::{BinaryOp, Precedence, UnaryOp};
use crate::{Span, Token};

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
    #[inline]
    fn begin_expression(&mut self) -> usize {
        self.expression_depth = 0;
        self.tree.nodes.len()
    }

    #[inline]
    fn end_expression(&mut self, first: usize) -> Expression {
        let expression = Run::since(first, &self.tree.nodes);
        if expression.len() > chrome::OPERATION_DEPTH as usize {
            self.warn_if_deep(expression);
        }
        expression
    }

    /// Applies a rule between brackets of some kind.
    #[inline(always)]
    pub(super) fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.expression_depth += 1;
        if self.expression_depth + self.brace_depth >= chrome::BRACKET_DEPTH {
            self.deeply_nested()?;
        }
        let parsed = rule(self)?;
        self.expression_depth -= 1;
        Ok(parsed)
    }

    #[inline(always)]
    pub(super) fn operations(&mut self) -> Parsed {
        self.operand()?;
        match binary_operator(self.peek()) {
            Some(first) => self.operator_chain(first),
            None => Ok(()),
        }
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

    #[inline]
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

    #[inline]
    pub(super) fn push(&mut self, kind: NodeKind, start: u32) {
        self.tree.nodes.push(Node {
            kind,
            role: Role::Value,
            span: Span::new(start, self.previous.span.end),
        });
    }

    /// Gives the role to the expression that has just ended.
    #[inline]
    pub(super) fn set_role(&mut self, role: Role) {
        if let Some(root) = self.tree.nodes.last_mut() {
            root.role = role;
        }
    }

    #[cold]
    pub(super) fn deeply_nested(&mut self) -> Parsed {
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
