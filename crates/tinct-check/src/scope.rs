//! Which declaration each name means. The declarations in scope are a stack, and a table indexed by
//! symbol points into it, so neither a look-up nor the end of a block searches or hashes.

use crate::operand::Operand;
use tinct_ir::Span;
use tinct_syntax::Symbol;
use tinct_syntax::tree::Name;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Declared {
    /// Its span is that of the declared name.
    pub(crate) operand: Operand,
    pub(crate) symbol: Symbol,
    pub(crate) origin: Origin,
    /// Whether a `continue` can skip this declaration on its way to the block being checked.
    pub(crate) is_bypassed: bool,
    /// What the symbol's entry in the table was before.
    hidden: u32,
}

/// The kind of declaration that gave a name its meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Var,
    Let,
    Const,
    Override,
    Parameter,
    Other,
}

const UNDECLARED: u32 = u32::MAX;
const REPORTED: u32 = u32::MAX - 1;

pub(crate) struct Scopes {
    /// Module-scope declarations come first, each at its index in the tree.
    stack: Vec<Declared>,
    table: Vec<u32>,
    /// Where the innermost scope starts in the stack.
    innermost: usize,
}

/// What [`Scopes::leave`] needs to go back to the enclosing scope.
#[must_use]
pub(crate) struct Enclosing(usize);

impl Scopes {
    pub(crate) fn new(symbols: usize, declarations: usize) -> Scopes {
        Scopes {
            stack: Vec::with_capacity(declarations + 16),
            table: vec![UNDECLARED; symbols],
            innermost: 0,
        }
    }

    #[inline]
    pub(crate) fn get(&self, symbol: Symbol) -> Option<&Declared> {
        self.stack.get(self.table[symbol.index()] as usize)
    }

    /// The place in the stack of the declaration that `symbol` means.
    #[inline]
    pub(crate) fn position(&self, symbol: Symbol) -> Option<usize> {
        Some(self.table[symbol.index()] as usize).filter(|&position| position < self.stack.len())
    }

    /// Whether `symbol` means a declaration at `position` in the stack, or a later one.
    #[inline]
    pub(crate) fn is_declared_from(&self, position: usize, symbol: Symbol) -> bool {
        (self.table[symbol.index()] as usize).wrapping_sub(position) < self.stack.len() - position
    }

    /// Fails with the name of the earlier declaration if this scope has one, and that one stays.
    #[inline(always)]
    pub(crate) fn declare(
        &mut self,
        name: Name,
        origin: Origin,
        operand: Operand,
    ) -> Result<(), Span> {
        let Name { symbol, span } = name;
        let (hidden, position) = (self.table[symbol.index()], self.stack.len());
        self.stack.push(Declared {
            operand: operand.at(span),
            symbol,
            origin,
            is_bypassed: false,
            hidden,
        });
        if (self.innermost..position).contains(&(hidden as usize)) {
            return Err(self.stack[hidden as usize].operand.span);
        }
        self.table[symbol.index()] = position as u32;
        Ok(())
    }

    /// Holds the place of a module-scope declaration that has no name.
    pub(crate) fn skip(&mut self) {
        let (operand, symbol) = (Operand::error(Span::NONE), Symbol::default());
        self.stack.push(Declared {
            operand,
            symbol,
            origin: Origin::Other,
            is_bypassed: false,
            hidden: UNDECLARED,
        });
    }

    /// Gives the module-scope declaration at `position` its meaning.
    pub(crate) fn define(&mut self, position: usize, origin: Origin, operand: Operand) {
        let declared = &mut self.stack[position];
        (declared.origin, declared.operand) = (origin, operand.at(declared.operand.span));
    }

    /// Notes that an undeclared symbol needs no more errors. True the first time.
    pub(crate) fn excuse(&mut self, symbol: Symbol) -> bool {
        let entry = &mut self.table[symbol.index()];
        let is_first = *entry == UNDECLARED;
        if is_first {
            *entry = REPORTED;
        }
        is_first
    }

    pub(crate) fn enter(&mut self) -> Enclosing {
        Enclosing(std::mem::replace(&mut self.innermost, self.stack.len()))
    }

    pub(crate) fn leave(&mut self, Enclosing(enclosing): Enclosing) {
        for declared in self.stack[self.innermost..].iter().rev() {
            self.table[declared.symbol.index()] = declared.hidden;
        }
        self.stack.truncate(self.innermost);
        self.innermost = enclosing;
    }

    /// Everything in scope or hidden, outermost first.
    pub(crate) fn all(&self) -> &[Declared] {
        &self.stack
    }

    pub(crate) fn mark_bypassed(&mut self, from: usize) {
        for declared in &mut self.stack[from..] {
            declared.is_bypassed = true;
        }
    }
}
