use crate::table::id;
use crate::{Body, Id, Inst, InstId, Name, Op, Span, Type, Value};
use std::ops::Index;

id! {
    /// An `override` declaration.
    OverrideId
}

id! {
    /// A node in the graph of [`Overrides`].
    OverrideExpr
}

#[derive(Clone, Copy, Debug)]
pub struct Override {
    pub name: Name,
    /// Where the name is declared.
    pub span: Span,
    pub ty: Type,
    /// `@id`, if given.
    pub id: Option<u16>,
    /// A constant or override expression.
    pub initializer: Option<Value>,
}

/// The `override` declarations, and every expression that waits for their values.
///
/// The expressions are one graph, which types, attributes and instructions point into. Its nodes
/// are pure instructions whose operands are constants and earlier nodes.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    declarations: Vec<Override>,
    /// The nodes, and their operand lists.
    pub graph: Body,
}

impl Overrides {
    /// Gives the one node that stands for this override wherever it is named.
    pub fn declare(&mut self, declaration: Override) -> OverrideExpr {
        let op = Op::Override(OverrideId::new(self.declarations.len()));
        self.declarations.push(declaration);
        self.push(Inst { op, ty: declaration.ty, span: declaration.span })
    }

    pub fn push(&mut self, node: Inst) -> OverrideExpr {
        self.graph.push(node);
        OverrideExpr::new(self.graph.insts().len() - 1)
    }

    /// By [`OverrideId`].
    pub fn declarations(&self) -> &[Override] {
        &self.declarations
    }

    pub fn declarations_mut(&mut self) -> &mut [Override] {
        &mut self.declarations
    }
}

impl Index<OverrideId> for Overrides {
    type Output = Override;

    fn index(&self, id: OverrideId) -> &Override {
        &self.declarations[id.index()]
    }
}

impl Index<OverrideExpr> for Overrides {
    type Output = Inst;

    fn index(&self, expr: OverrideExpr) -> &Inst {
        &self.graph[InstId::new(expr.index())]
    }
}
