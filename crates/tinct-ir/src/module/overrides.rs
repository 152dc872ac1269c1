use crate::store::id;
use crate::{Body, Id, Inst, InstId, Name, Names, Op, Span, Type, Value};
use std::ops::Index;
use std::sync::OnceLock;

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
    /// The declarations in order of name, and those that have an `@id` in order of that.
    sorted: OnceLock<[Vec<OverrideId>; 2]>,
}

impl Overrides {
    /// Gives the one node that stands for this override wherever it is named.
    pub fn declare(&mut self, declaration: Override) -> OverrideExpr {
        let op = Op::Override(OverrideId::new(self.declarations.len()));
        self.sorted.take();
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
        self.sorted.take();
        &mut self.declarations
    }

    /// The override that a pipeline's constant is for. `key` is a name, or an `@id` in decimal.
    pub fn find(&self, names: &Names, key: &str) -> Option<OverrideId> {
        let (name_of, id_of) =
            (|it: &OverrideId| &names[self[*it].name], |it: &OverrideId| self[*it].id);
        let [by_name, by_id] = self.sorted.get_or_init(|| {
            let mut by_name = Vec::from_iter((0..self.declarations.len()).map(OverrideId::new));
            let mut by_id =
                Vec::from_iter(by_name.iter().copied().filter(|it| id_of(it).is_some()));
            by_name.sort_unstable_by_key(name_of);
            by_id.sort_unstable_by_key(id_of);
            [by_name, by_id]
        });
        match key.parse::<u16>().ok().filter(|id| id.to_string() == key) {
            None => Some(by_name[by_name.binary_search_by_key(&key, name_of).ok()?]),
            id => Some(by_id[by_id.binary_search_by_key(&id, id_of).ok()?]),
        }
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
