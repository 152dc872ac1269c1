//! What the checker finds out about each name and expression, kept for an editor.
//!
//! It is the same walk as a compile's, taken one node at a time. A compile pays for it with one
//! test for each whole expression and each declaration.

use crate::Features;
use crate::checker::Checker;
use crate::operand::{Kind, Operand};
use std::collections::BTreeMap;
use tinct_ir::{Const, Module, Predeclared, Span, Traits, Type};
use tinct_syntax::tree::{Node, NodeKind, Role};
use tinct_syntax::{Symbol, Tree};

/// All that can be known of a shader, whatever its errors.
#[derive(Debug)]
pub struct Record {
    /// For its types and constants. Its code means nothing if the shader has errors.
    pub module: Module,
    pub notes: Notes,
}

#[derive(Debug, Default)]
pub struct Notes {
    /// By the span of the declared name. Members are in their structure's type instead.
    pub declarations: BTreeMap<Span, Meaning>,
    /// In order of place. A name that is unknown, or that an error kept from the walk, has none.
    pub mentions: Vec<Mention>,
    /// In order of where they end, and then innermost first.
    pub expressions: Vec<(Span, Meaning)>,
    unheard: usize,
}

/// The walk goes on long after a compile's would stop. But to word an error can take a search, so
/// it stops at this many.
const MOST_UNHEARD: usize = 2_000;

impl Notes {
    /// Counts a diagnostic that no one is given, and says whether there have been too many.
    pub(crate) fn count_unheard(&mut self) -> bool {
        self.unheard += 1;
        self.unheard > MOST_UNHEARD
    }
}

/// A use of a name.
#[derive(Clone, Copy, Debug)]
pub struct Mention {
    pub span: Span,
    pub target: Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The span of the name in its declaration.
    Declared(Span),
    Predeclared(Predeclared),
    /// A swizzle, or a member of what a built-in function returns.
    Component,
}

/// What a declaration or an expression stands for.
#[derive(Clone, Copy, Debug)]
pub enum Meaning {
    /// For a variable, or a part of one, the type is that of what it holds.
    Value(Type, Option<Const>),
    Type(Type),
    /// A function, an enumerant, or something with an error.
    Other,
}

/// Walks all of `tree` that can be walked, and reports nothing.
pub fn record(tree: &Tree) -> Record {
    let (mut module, mut unused) = (Module::new(tree.source), Vec::new());
    let mut checker = Checker::new(tree, &mut module, &Features::ALL, &mut unused);
    checker.notes = Some(Box::default());
    checker.run();
    for declaration in &tree.declarations {
        if checker.passes_over(declaration) {
            checker.note_fragments(declaration.span);
        }
    }
    for declared in checker.scopes.all().to_vec() {
        checker.note_declaration(declared.operand.span, declared.operand);
    }
    let mut notes = std::mem::take(checker.notes());
    notes.mentions.sort_by_key(|mention| mention.span);
    notes.mentions.dedup_by_key(|mention| mention.span);
    notes.expressions.sort_by_key(|(span, _)| span.end);
    Record { module, notes }
}

impl Checker<'_> {
    fn notes(&mut self) -> &mut Notes {
        self.notes.get_or_insert_default()
    }

    #[cold]
    pub(crate) fn note_declaration(&mut self, name: Span, operand: Operand) {
        let meaning = self.meaning(&operand);
        self.notes().declarations.insert(name, meaning);
    }

    #[cold]
    pub(crate) fn note_nodes(&mut self, nodes: &[Node], is_target: bool) {
        for node in nodes {
            let mention = self.mention(node);
            self.notes().mentions.extend(mention);
            let promised = self.promised_type(node);
            self.push_after_error(node, is_target);
            let last = self.operands.len() - 1;
            if let Some(ty) = promised.filter(|_| self.operands[last].is_error()) {
                let kind = Kind::Runtime(self.module.constants.zero(ty).into());
                self.operands[last] = Operand { kind, ty, span: node.span };
            }
            let result = self.operands[last];
            let meaning = self.meaning(&result);
            self.notes().expressions.push((node.span, meaning));
        }
    }

    /// Notes the pieces of expressions in text that has a syntax error.
    pub(crate) fn note_fragments(&mut self, span: Span) {
        self.nodes(self.tree.nodes_in(span), false);
        self.guards.abandon_within(span);
    }

    /// What a call gives whatever its arguments, given that its operands are on the stack. Some
    /// value of that type can then stand for it. But none can outside a function, or before `&&`
    /// and `||`, which need more of an operand than its type.
    fn promised_type(&self, node: &Node) -> Option<Type> {
        let is_call = matches!(node.kind, NodeKind::Call { .. });
        if !is_call
            || self.flow.function.is_none()
            || !matches!(node.role, Role::Value | Role::Place)
        {
            return None;
        }
        let callee = self.operands[self.operands.len() - node.operand_count()];
        let ty = match callee.kind {
            Kind::Function(function) => self.module.functions[function?].header.result,
            Kind::Type => callee.ty,
            _ => return None,
        };
        self.module.types.traits(ty).contains(Traits::CONSTRUCTIBLE).then_some(ty)
    }

    /// The name that `node` holds, given that its operands are on the stack.
    fn mention(&self, node: &Node) -> Option<Mention> {
        let Span { start, end } = node.span;
        let length = |symbol| self.tree.symbols.text(symbol).len() as u32;
        let (span, target) = match node.kind {
            NodeKind::Name { symbol, .. } => {
                let target = match self.scopes.get(symbol) {
                    Some(declared) => Target::Declared(declared.operand.span),
                    None => Target::Predeclared(self.tree.symbols.predeclared(symbol)?),
                };
                (Span::new(start, start + length(symbol)), target)
            }
            NodeKind::Member(symbol) => {
                let base = self.operands.last().filter(|base| !base.is_error())?;
                (
                    Span::new(end - length(symbol), end),
                    self.member_target(base.ty.pointee(), symbol)?,
                )
            }
            _ => return None,
        };
        Some(Mention { span, target })
    }

    fn member_target(&self, base: Type, member: Symbol) -> Option<Target> {
        match self.module.types.structure(base) {
            Some(structure) if structure.result_of.is_none() => {
                let &(index, _) = self.members.get(&(base, member))?;
                Some(Target::Declared(structure.members[index as usize].span))
            }
            _ => Some(Target::Component),
        }
    }

    fn meaning(&mut self, operand: &Operand) -> Meaning {
        let ty = operand.ty;
        match operand.kind {
            _ if operand.is_error() => Meaning::Other,
            Kind::Number(_) | Kind::Constant(_) => {
                Meaning::Value(ty, self.lower(operand).as_const())
            }
            Kind::Override(_) | Kind::Runtime(_) | Kind::Pointer(_) => Meaning::Value(ty, None),
            Kind::Reference(_) | Kind::Lanes { .. } => Meaning::Value(ty.pointee(), None),
            Kind::Type => Meaning::Type(ty),
            _ => Meaning::Other,
        }
    }
}
