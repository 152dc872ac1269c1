//! Constants, operations and override expressions. Every constant is printed with its type, so
//! nothing is abstract, and declarations can leave their types to be inferred.

use super::Wgsl;
use crate::text::{Context, Piece, Printer, Suffixes};
use tinct_ir::{
    Builtin, Const, ConstKind, Id, InstId, Number, Op, OpSet, OverrideExpr, Type, TypeKind, Value,
};

/// The only way to write a constant of the types that these return is to call them.
pub(super) const CONSTANT_MAKERS: OpSet = OpSet::builtins(&[Builtin::Frexp, Builtin::Modf]);

/// How deep an override expression is printed by recursion.
const MAX_RECURSION: u32 = 64;

impl Printer<'_, Wgsl> {
    pub(super) fn literal(&mut self, number: Number) {
        // `-` is an operator, and this one's operand would not fit.
        if number == Number::I32(i32::MIN) {
            return self.write("i32(-2147483648)");
        }
        self.digits(number);
        if self.dialect.settings.minify && self.out.ends_with(b".0") {
            self.out.truncate(self.out.len() - 2);
        }
        static SUFFIXES: Suffixes = Piece::each(["", "i", "u", "f", "h"]);
        self.out.piece(&SUFFIXES[number.scalar() as usize]);
    }

    fn digits(&mut self, number: Number) {
        self.out.number(number, &[Piece::EMPTY; _]);
    }

    pub(super) fn composite(&mut self, constant: Const) {
        let constants = &self.module.constants;
        let (ty, kind) = (constants.ty(constant), constants.kind(constant));
        let maker = self.module.types.structure(ty).and_then(|structure| structure.result_of);
        match (kind, maker) {
            (ConstKind::Zero, _) => return self.zero(ty),
            (ConstKind::Composite(&[fract, rest]), Some(maker)) => {
                return self.remake(maker, fract, rest);
            }
            _ => self.constructor(ty),
        }
        self.write("(");
        match kind {
            ConstKind::Splat(_) if ty.is_vector() => self.digits(constants.lane(constant, 0)),
            _ if ty.is_vector() => self.separated(constants.lanes(constant), Self::digits),
            _ => self.components(constant),
        }
        self.write(")");
    }

    pub(super) fn constructor(&mut self, ty: Type) {
        if self.can_spell(ty) { self.type_name(ty) } else { self.write("array") }
    }

    fn zero(&mut self, ty: Type) {
        match self.module.types.kind(ty) {
            _ if self.can_spell(ty) => {
                self.type_name(ty);
                self.write("(");
            }
            TypeKind::Array { element, count } => {
                self.write("array(");
                self.separated(0..count.fixed().expect("it is constructible"), |p, _| {
                    p.zero(element)
                });
            }
            _ => {
                let structure =
                    self.module.types.structure(ty).expect("a built-in function's result");
                self.write(structure.result_of.map_or("", Builtin::name));
                self.write("(");
                self.zero(structure.members[0].ty);
            }
        }
        self.write(")");
    }

    /// The call of `frexp` or `modf` that gives these two members.
    fn remake(&mut self, maker: Builtin, fract: Const, rest: Const) {
        let constants = &self.module.constants;
        let lanes = constants.lanes(fract).zip(constants.lanes(rest)).map(|(fract, rest)| {
            let fract = fract.float().expect("a fraction");
            Number::F32(match rest.integer() {
                Some(exponent) => fract * 2f64.powi(exponent as i32),
                None => fract + rest.float().expect("a whole part"),
            } as f32)
        });
        self.write(maker.name());
        self.write("(");
        self.type_name(constants.ty(fract));
        self.write("(");
        self.separated(lanes, Self::digits);
        self.write("))");
    }

    #[inline(never)]
    pub(super) fn builtin_call(&mut self, builtin: Builtin, ty: Type, args: &[Value]) {
        self.write(builtin.name());
        if matches!(builtin, Builtin::Bitcast | Builtin::BufferView | Builtin::BufferArrayView) {
            self.write("<");
            self.type_name(ty.pointee());
            self.write(">");
        }
        self.arguments(args);
    }

    #[inline(never)]
    pub(super) fn override_expression(&mut self, expr: OverrideExpr, context: Context) {
        let overrides = &self.module.overrides;
        if let Op::Override(id) = overrides[expr].op {
            return self.ident(self.dialect.overrides[id.index()]);
        }
        match self.dialect.rendered.get(&expr) {
            Some(text) => {
                let needs_brackets = match overrides[expr].op {
                    Op::Binary(op, ..) => context.brackets(op) || context == Context::ARGUMENT,
                    _ => context.brackets_prefix(),
                };
                self.out.extend(if needs_brackets { ["(", text, ")"] } else { ["", text, ""] });
            }
            None => {
                let function = std::mem::replace(&mut self.body, &overrides.graph);
                self.computation(InstId::new(expr.index()), context);
                self.body = function;
            }
        }
    }

    /// Renders the nodes at every so many levels of depth ahead of time, deepest first.
    pub(super) fn render_deep_override_expressions(&mut self) {
        let graph = &self.module.overrides.graph;
        let mut depths = Vec::with_capacity(graph.insts().len());
        // For each node, the rendered nodes that it holds. Only an override itself has several uses.
        let mut held: Vec<Vec<OverrideExpr>> = Vec::with_capacity(graph.insts().len());
        for (index, node) in graph.insts().iter().enumerate() {
            let operands = || graph.operands(node.op).filter_map(|operand| operand.as_override());
            let mut depth =
                operands().map(|operand| depths[operand.index()] + 1).max().unwrap_or(0);
            let mut holds: Vec<_> =
                operands().flat_map(|operand| std::mem::take(&mut held[operand.index()])).collect();
            if depth == MAX_RECURSION {
                let expr = OverrideExpr::new(index);
                let text = self.capture(|p| p.override_expression(expr, Context::WHOLE));
                holds.iter().for_each(|inner| _ = self.dialect.rendered.remove(inner));
                self.dialect.rendered.insert(expr, text);
                (depth, holds) = (0, vec![expr]);
            }
            depths.push(depth);
            held.push(holds);
        }
    }
}
