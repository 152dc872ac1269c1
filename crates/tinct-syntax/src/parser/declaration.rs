//! Directives and module-scope declarations.

use super::{Parsed, Parser};
use crate::Code;
use crate::TokenKind::{self, *};
use crate::tree::{
    Attribute, Damage, Declaration, DeclarationKind, Directive, DirectiveKind, Field, Function, Id,
    Name, Run, StatementKind, Variable, VariableKind,
};

impl Parser<'_, '_> {
    pub(super) fn module(&mut self) {
        let mut first_declaration = None;
        while self.peek() != End {
            if matches!(self.peek(), Enable | Requires | Diagnostic) {
                if let Some(first) = first_declaration {
                    let message = "directives must come before all declarations";
                    let error = crate::Diagnostic::error(
                        Code::MisplacedDirective,
                        self.token.span,
                        message,
                    );
                    self.report(error.label(first, "move it above this"));
                }
                self.directive();
                continue;
            }
            if self.peek() != Stray {
                first_declaration.get_or_insert(self.token.span);
            }
            if !self.eat(Semicolon) {
                self.declaration();
            }
        }
    }

    fn directive(&mut self) {
        let (first, start) = (self.at(), self.token.span.start);
        if self.directive_items().is_err() {
            self.skip_declaration(first);
            self.tree
                .directives
                .push(Directive { kind: DirectiveKind::Error, span: self.span_from(start) });
        }
    }

    fn directive_items(&mut self) -> Parsed {
        let keyword = self.advance().kind;
        loop {
            let start = self.token.span.start;
            let kind = match keyword {
                Enable => DirectiveKind::Enable(self.word("extension")?),
                Requires => DirectiveKind::Requires(self.word("language feature")?),
                _ => DirectiveKind::Diagnostic(self.filter()?),
            };
            self.tree.directives.push(Directive { kind, span: self.span_from(start) });
            if keyword == Diagnostic || !self.eat(Comma) || self.peek() == Semicolon {
                return self.semicolon();
            }
        }
    }

    fn declaration(&mut self) {
        let (first, start, errors) = (self.at(), self.token.span.start, self.errors);
        let (first_node, first_callee) = (self.tree.nodes.len(), self.tree.callees.len());
        let (mut attributes, mut name) = (Run::EMPTY, None);
        let kind = self.declaration_kind(&mut attributes, &mut name).unwrap_or_else(|_| {
            if self.at() == first && self.is_leftover_statement() {
                self.skip_leftover_statements();
            } else {
                self.skip_declaration(first);
            }
            DeclarationKind::Error
        });
        self.tree.declarations.push(Declaration {
            kind,
            name,
            attributes,
            nodes: Run::since(first_node, &self.tree.nodes),
            callees: Run::since(first_callee, &self.tree.callees),
            span: self.span_from(start),
            damage: match kind {
                DeclarationKind::Error => Damage::Whole,
                _ if self.errors == errors => Damage::None,
                DeclarationKind::Function(_) if self.has_sound_outline(errors) => {
                    Damage::Statements
                }
                _ => Damage::Whole,
            },
        });
    }

    /// Sets `attributes` and `name` as soon as they are read, so that they outlive an error.
    fn declaration_kind(
        &mut self,
        attributes: &mut Run<Attribute>,
        name: &mut Option<Name>,
    ) -> Parsed<DeclarationKind> {
        *attributes = self.attributes()?;
        let kind = match self.peek() {
            Var | Const | Override | Let => {
                let variable = self.variable()?;
                *name = Some(self.tree[variable].name);
                DeclarationKind::Variable(variable)
            }
            ConstAssert => {
                self.advance();
                DeclarationKind::ConstAssert(self.expression()?)
            }
            Alias | Struct | Fn => {
                let keyword = self.advance().kind;
                *name = Some(self.name()?);
                match keyword {
                    Struct => return self.members().map(DeclarationKind::Struct),
                    Fn => return self.function().map(DeclarationKind::Function),
                    _ => self.expect(Equal)?,
                }
                DeclarationKind::Alias(self.type_specifier()?)
            }
            _ => return Err(self.not_a_declaration()),
        };
        self.semicolon()?;
        Ok(kind)
    }

    /// A `var`, `let`, `const` or `override`, up to its semicolon.
    pub(super) fn variable(&mut self) -> Parsed<Id<Variable>> {
        let keyword = self.advance();
        let kind = match keyword.kind {
            Var => VariableKind::Var,
            Let => VariableKind::Let,
            Const => VariableKind::Const,
            _ => VariableKind::Override,
        };
        let (mut address_space, mut access) = (None, None);
        if kind == VariableKind::Var && self.eat(TemplateStart) {
            address_space = Some(self.enumerant()?);
            access = self.optional(Self::enumerant)?;
            self.eat(Comma);
            self.expect(TemplateEnd)?;
        }
        let name = self.name()?;
        let ty = if self.eat(Colon) { Some(self.type_specifier()?) } else { None };
        let initializer = match kind {
            _ if self.eat(Equal) => Some(self.expression()?),
            VariableKind::Let | VariableKind::Const => {
                return Err(self.missing_initializer(keyword));
            }
            VariableKind::Var | VariableKind::Override => None,
        };
        let variable =
            Variable { kind, keyword: keyword.span, address_space, access, name, ty, initializer };
        Ok(Id::push(&mut self.tree.variables, variable))
    }

    fn members(&mut self) -> Parsed<Run<Field>> {
        self.expect(OpenBrace)?;
        let first = self.tree.fields.len();
        let members = if self.peek() == CloseBrace {
            Err(self.unexpected("at least one member"))
        } else {
            self.fields(CloseBrace)
        };
        if members.is_err() {
            self.skip_to_closing_brace();
        }
        Ok(Run::since(first, &self.tree.fields))
    }

    #[inline(never)]
    fn fields(&mut self, close: TokenKind) -> Parsed<u32> {
        self.list(close, |parser| parser.field())
    }

    #[inline]
    fn field(&mut self) -> Parsed {
        let attributes = self.attributes()?;
        let name = self.name()?;
        if !self.eat(Colon) {
            return Err(self.untyped_field());
        }
        let ty = self.type_specifier()?;
        self.tree.fields.push(Field { attributes, name, ty });
        Ok(())
    }

    fn function(&mut self) -> Parsed<Function> {
        self.expect(OpenParen)?;
        let first = self.tree.fields.len();
        self.fields(CloseParen)?;
        let parameters = Run::since(first, &self.tree.fields);
        let (mut result_attributes, mut result) = (Run::EMPTY, None);
        if self.eat(Arrow) {
            result_attributes = self.attributes()?;
            result = Some(self.type_specifier()?);
        }
        let first = self.tree.statements.len();
        (self.statement_depth, self.errors_before_body) = (0, self.errors);
        self.block(StatementKind::Block, self.token.span.start)?;
        Ok(Function {
            parameters,
            result_attributes,
            result,
            body: Run::since(first, &self.tree.statements),
        })
    }
}
