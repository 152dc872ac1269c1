//! Statements. One that holds others is added before them and completed after: pre-order.

use super::{Parsed, Parser};
use crate::Token;
use crate::TokenKind::{self, *};
use crate::limits::{self, chrome};
use crate::tree::{Attribute, NodeKind, Run, Selector, Statement, StatementKind};
use crate::vocabulary::BinaryOp;

fn compound_operator(kind: TokenKind) -> Option<BinaryOp> {
    Some(match kind {
        PlusEqual => BinaryOp::Add,
        MinusEqual => BinaryOp::Subtract,
        StarEqual => BinaryOp::Multiply,
        SlashEqual => BinaryOp::Divide,
        PercentEqual => BinaryOp::Remainder,
        AndEqual => BinaryOp::And,
        OrEqual => BinaryOp::Or,
        XorEqual => BinaryOp::Xor,
        ShiftLeftEqual => BinaryOp::ShiftLeft,
        ShiftRightEqual => BinaryOp::ShiftRight,
        _ => return None,
    })
}

impl Parser<'_, '_> {
    /// Attributes and statements in braces, as a node of this `kind` whose text began at `start`.
    pub(super) fn block(&mut self, kind: StatementKind, start: u32) -> Parsed {
        let attributes = self.attributes()?;
        self.braces(kind, attributes, start, Self::statement)
    }

    fn braces(
        &mut self,
        kind: StatementKind,
        attributes: Run<Attribute>,
        start: u32,
        mut item: impl FnMut(&mut Self) -> Parsed,
    ) -> Parsed {
        if self.brace_depth == limits::BRACE_DEPTH {
            return Err(self.too_deep("blocks", limits::BRACE_DEPTH));
        }
        let open = self.token.span;
        self.expect(OpenBrace)?;
        let node = self.add(kind, attributes, start);
        self.brace_depth += 1;
        let depth = self.statement_depth;
        self.deepen();
        while !matches!(self.peek(), CloseBrace | End | Fn | Struct) {
            let (first_token, first_node) = (self.token, self.tree.statements.len());
            if item(self).is_err() {
                self.replace_with_error(first_token, first_node);
            }
            self.statement_depth = depth + 1;
        }
        self.brace_depth -= 1;
        self.statement_depth = depth;
        if !self.eat(CloseBrace) {
            self.unclosed_brace(open);
        }
        self.complete(node);
        Ok(())
    }

    #[cold]
    fn replace_with_error(&mut self, first_token: &Token, first_node: usize) {
        self.skip_statement(
            self.tokens.partition_point(|it| it.span.start < first_token.span.start),
        );
        // A statement that holds others has been added already, as an error until it is whole.
        if self.tree.statements.len() == first_node {
            self.add(StatementKind::Error, Run::EMPTY, first_token.span.start);
        } else {
            self.complete(first_node);
        }
    }

    fn statement(&mut self) -> Parsed {
        let start = self.token.span.start;
        let attributes = self.attributes()?;
        match self.peek() {
            OpenBrace => self.braces(StatementKind::Block, attributes, start, Self::statement),
            If | Switch | Loop | For | While => self.control_flow(attributes, start),
            Continuing if attributes.is_empty() => {
                self.advance();
                self.block(StatementKind::Continuing, start)
            }
            _ => {
                self.deepen();
                let kind = self.simple_statement()?;
                self.semicolon()?;
                self.add(kind, attributes, start);
                Ok(())
            }
        }
    }

    #[inline(never)]
    fn control_flow(&mut self, attributes: Run<Attribute>, start: u32) -> Parsed {
        let node = self.add(StatementKind::Error, attributes, start);
        self.deepen();
        self.tree.statements[node].kind = match self.advance().kind {
            If => self.if_arms()?,
            Switch => self.switch()?,
            Loop => self.body().map(|()| StatementKind::Loop)?,
            For => self.for_loop()?,
            _ => self.while_loop()?,
        };
        self.complete(node);
        Ok(())
    }

    /// A statement that ends with a semicolon, up to it.
    #[inline(always)]
    fn simple_statement(&mut self) -> Parsed<StatementKind> {
        Ok(match self.peek() {
            Let | Var | Const => StatementKind::Variable(self.variable()?),
            Semicolon => StatementKind::Empty,
            Return | Break | Continue | Discard | ConstAssert => match self.advance().kind {
                Return if matches!(self.peek(), Semicolon | CloseBrace) => {
                    StatementKind::Return(None)
                }
                Return => StatementKind::Return(Some(self.expression()?)),
                Break if self.eat(If) => StatementKind::BreakIf(self.expression()?),
                Break => StatementKind::Break,
                Continue => StatementKind::Continue,
                Discard => StatementKind::Discard,
                _ => StatementKind::ConstAssert(self.expression()?),
            },
            _ => self.update()?,
        })
    }

    /// An assignment, an increment, a decrement or a call.
    #[inline(always)]
    fn update(&mut self) -> Parsed<StatementKind> {
        match self.peek() {
            Identifier | OpenParen | Star | And => {}
            Reserved if matches!(self.ahead(1).kind, Equal | Dot | OpenBracket | OpenParen) => {}
            Underscore => {
                self.advance();
                self.expect(Equal)?;
                return Ok(StatementKind::Phony(self.expression()?));
            }
            _ => return Err(self.not_a_statement()),
        }
        let target = self.place()?;
        let operator = compound_operator(self.peek());
        if operator.is_some() || self.peek() == Equal {
            self.advance();
            return Ok(StatementKind::Assign { target, operator, value: self.expression()? });
        }
        match self.tree[target].last().map(|root| root.kind) {
            _ if self.eat(PlusPlus) => Ok(StatementKind::Step { target, operator: BinaryOp::Add }),
            _ if self.eat(MinusMinus) => {
                Ok(StatementKind::Step { target, operator: BinaryOp::Subtract })
            }
            Some(NodeKind::Call { .. }) => Ok(StatementKind::Call(target)),
            _ => Err(self.not_an_assignment(target)),
        }
    }

    #[inline(never)]
    fn if_arms(&mut self) -> Parsed<StatementKind> {
        let mut start = self.token.span.start;
        loop {
            let condition = self.expression()?;
            self.block(StatementKind::Arm(Some(condition)), start)?;
            self.misspelled_else_if()?;
            start = self.token.span.start;
            if !self.eat(Else) {
                return Ok(StatementKind::If);
            }
            if !self.eat(If) {
                self.block(StatementKind::Arm(None), start)?;
                return Ok(StatementKind::If);
            }
            self.deepen();
        }
    }

    #[inline(never)]
    fn switch(&mut self) -> Parsed<StatementKind> {
        let selector = self.expression()?;
        let start = self.token.span.start;
        let attributes = self.attributes()?;
        self.braces(StatementKind::Block, attributes, start, |parser| {
            parser.case().inspect_err(|_| parser.skip_case())
        })?;
        Ok(StatementKind::Switch(selector))
    }

    fn case(&mut self) -> Parsed {
        let (start, first) = (self.token.span.start, self.tree.selectors.len());
        let is_list = self.eat(Case);
        if !is_list && self.peek() != Default {
            return Err(self.unexpected("`case` or `default`"));
        }
        loop {
            let selector = match self.peek() {
                Default => Selector::Default(self.advance().span),
                _ => Selector::Value(self.expression()?),
            };
            self.tree.selectors.push(selector);
            if !is_list || !self.eat(Comma) || matches!(self.peek(), Colon | OpenBrace | At) {
                break;
            }
        }
        self.eat(Colon);
        self.block(StatementKind::Case(Run::since(first, &self.tree.selectors)), start)
    }

    /// Skips to the end of the `switch`: whoever leaves the braces off one case does so for all.
    #[cold]
    fn skip_case(&mut self) {
        while !matches!(self.peek(), CloseBrace | End | Fn | Struct) {
            if self.peek() == OpenBrace { self.skip_braces() } else { _ = self.advance() }
        }
    }

    #[inline(never)]
    fn for_loop(&mut self) -> Parsed<StatementKind> {
        self.expect(OpenParen)?;
        self.header_part(Semicolon, |parser| match parser.peek() {
            Let | Var | Const => parser.variable().map(StatementKind::Variable),
            _ => parser.update(),
        })?;
        let condition = if self.peek() == Semicolon { None } else { Some(self.expression()?) };
        self.expect(Semicolon)?;
        self.header_part(CloseParen, Self::update)?;
        self.body()?;
        Ok(StatementKind::For(condition))
    }

    fn header_part(
        &mut self,
        end: TokenKind,
        part: fn(&mut Self) -> Parsed<StatementKind>,
    ) -> Parsed {
        let start = self.token.span.start;
        let kind = if self.peek() == end { StatementKind::Empty } else { part(self)? };
        self.add(kind, Run::EMPTY, start);
        self.expect(end)
    }

    #[inline(never)]
    fn while_loop(&mut self) -> Parsed<StatementKind> {
        let condition = self.expression()?;
        self.body()?;
        Ok(StatementKind::While(condition))
    }

    fn body(&mut self) -> Parsed {
        self.block(StatementKind::Block, self.token.span.start)
    }

    /// Takes a semicolon. If a line ends without one, says so and goes on as if it were there.
    #[inline]
    pub(super) fn semicolon(&mut self) -> Parsed {
        if self.eat(Semicolon) { Ok(()) } else { self.missing_semicolon() }
    }

    #[inline]
    fn add(&mut self, kind: StatementKind, attributes: Run<Attribute>, start: u32) -> usize {
        self.tree.statements.push(Statement {
            kind,
            attributes,
            span: self.span_from(start),
            descendants: 0,
        });
        self.tree.statements.len() - 1
    }

    /// Makes `node` hold everything read since it was added.
    fn complete(&mut self, node: usize) {
        let descendants = (self.tree.statements.len() - node - 1) as u32;
        let statement = &mut self.tree.statements[node];
        statement.descendants = descendants;
        statement.span.end = self.previous.span.end;
    }

    #[inline]
    fn deepen(&mut self) {
        self.statement_depth += 1;
        if self.statement_depth > chrome::STATEMENT_DEPTH
            || self.brace_depth >= chrome::BRACKET_DEPTH
        {
            let note = "it counts each `else if` as one more level; try a `switch` or a function";
            self.not_portable(self.token.span, "statements nested this deep", note);
        }
    }
}
