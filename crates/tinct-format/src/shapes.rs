//! What the tree knows of an expression and its tokens do not: how far each chain of operators
//! reaches, and what kind of list each call has.

use crate::layout::Break;
use std::cmp::Reverse;
use tinct_syntax::tree::{Node, NodeKind};
use tinct_syntax::vocabulary::{Precedence, Predeclared, TypeName};
use tinct_syntax::{Span, Tree, is_line_break};

/// A call with this many arguments, all of them numbers, is a table whatever it calls. So is a
/// sum or a product with this many operators.
const TABLE_SIZE: usize = 8;

/// How the items between brackets are broken, when they do not fit on the line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum List {
    /// They are not.
    Tight,
    /// One to a line.
    Column,
    /// This many to a line: a column of a matrix.
    Grid(u8),
    /// As many to a line as fit, and a new line wherever the author has one.
    Table,
}

/// Operators of one precedence, with their operands.
#[derive(Clone, Copy)]
struct Chain {
    span: Span,
    /// False for one that has parentheses of its own to indent it.
    hangs: bool,
    arithmetic_operators: usize,
}

/// What is yet to come is in reverse order of place, so that the next is the last.
#[derive(Default)]
pub(crate) struct Shapes {
    chains: Vec<Chain>,
    /// By where the callee ends.
    lists: Vec<(u32, List)>,
    started: Vec<Chain>,
}

/// A subexpression that has been read.
#[derive(Clone, Copy)]
struct Part<'t> {
    root: &'t Node,
    /// The chain that it is.
    chain: Option<(Precedence, usize)>,
    /// Whether it holds only literals and the names of built-in types.
    is_numeric: bool,
}

impl Shapes {
    pub(crate) fn of(tree: &Tree) -> Shapes {
        let (mut shapes, mut parts) = (Shapes::default(), Vec::<Part>::new());
        for declaration in &tree.declarations {
            parts.clear();
            for root in &tree[declaration.nodes] {
                let first = parts.len() - root.operand_count();
                let part = shapes.join(tree, root, &parts[first..]);
                parts.truncate(first);
                parts.push(part);
            }
        }
        shapes.chains.sort_unstable_by_key(|chain| (Reverse(chain.span.start), chain.span.end));
        shapes.lists.sort_unstable_by_key(|&(at, _)| Reverse(at));
        shapes
    }

    /// Takes the outermost chain that has started by `offset`, and says whether it hangs.
    pub(crate) fn start_chain(&mut self, offset: u32) -> Option<bool> {
        let chain = self.chains.pop_if(|chain| chain.span.start <= offset)?;
        self.started.push(chain);
        Some(chain.hangs)
    }

    pub(crate) fn end_chain(&mut self, offset: u32) -> bool {
        self.started.pop_if(|chain| chain.span.end <= offset).is_some()
    }

    /// The break before an operator of the innermost chain.
    pub(crate) fn operator_break(&self) -> Break {
        match self.started.last() {
            Some(chain) if chain.arithmetic_operators >= TABLE_SIZE => Break::Fill,
            _ => Break::Operator,
        }
    }

    /// Takes the list of the call whose callee ends at `offset`.
    pub(crate) fn list(&mut self, offset: u32) -> Option<List> {
        self.lists.pop_if(|(at, _)| *at == offset).map(|(_, list)| list)
    }

    fn join<'t>(&mut self, tree: &Tree, root: &'t Node, operands: &[Part]) -> Part<'t> {
        let mut is_numeric = operands.iter().all(|operand| operand.is_numeric);
        let mut chain = None;
        match (root.kind, operands) {
            (NodeKind::Name { .. }, _) => is_numeric = type_name(tree, root).is_some(),
            (NodeKind::Binary(operator), [left, _]) => {
                let level = operator.precedence();
                let index = match left.chain {
                    Some((same, index)) if same == level => index,
                    _ => {
                        self.chains.push(Chain {
                            span: root.span,
                            hangs: true,
                            arithmetic_operators: 0,
                        });
                        self.chains.len() - 1
                    }
                };
                self.chains[index].span = root.span;
                self.chains[index].arithmetic_operators += usize::from(level >= Precedence::Sum);
                chain = Some((level, index));
            }
            (NodeKind::Parentheses, &[Part { chain: Some((_, index)), .. }]) => {
                self.chains[index].hangs = false;
            }
            (NodeKind::Call { .. }, [callee, arguments @ ..]) => {
                self.lists.push((callee.root.span.end, list_of(tree, callee.root, arguments)));
            }
            _ => {}
        }
        Part { root, chain, is_numeric }
    }
}

fn type_name(tree: &Tree, node: &Node) -> Option<TypeName> {
    let NodeKind::Name { symbol, .. } = node.kind else { return None };
    match tree.symbols.predeclared(symbol)? {
        Predeclared::Type(name) => Some(name),
        _ => None,
    }
}

fn list_of(tree: &Tree, callee: &Node, arguments: &[Part]) -> List {
    let is_numeric = || arguments.iter().all(|argument| argument.is_numeric);
    let has_rows = || {
        let gap = |[a, b]: &[Part; 2]| tree.text(Span::new(a.root.span.end, b.root.span.start));
        arguments.array_windows().any(|pair| gap(pair).contains(is_line_break))
    };
    match (type_name(tree, callee), arguments) {
        (_, []) => List::Tight,
        // A lone call shares its brackets' lines with the one around it.
        (_, [only]) if matches!(only.root.kind, NodeKind::Call { arguments: 2.. }) => List::Tight,
        (_, [only]) if only.root.operand_count() == 0 => List::Tight,
        (Some(TypeName::Array | TypeName::Matrix(..)), _) if has_rows() => List::Table,
        (Some(TypeName::Matrix(columns, rows, _)), _) => {
            if arguments.len() == usize::from(columns * rows) {
                List::Grid(rows)
            } else {
                List::Column
            }
        }
        (Some(TypeName::Array), _) if is_numeric() => List::Table,
        _ if arguments.len() >= TABLE_SIZE && is_numeric() => List::Table,
        _ => List::Column,
    }
}
