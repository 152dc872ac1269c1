use tinct_ir::{Body, FunctionId, Id, Module, Op, Value, ValueKind};

/// The root identifier of each pointer in a function: the variable or parameter that it comes from.
#[derive(Default)]
pub(super) struct Roots(Vec<Value>);

impl Roots {
    /// Moves on to another function.
    pub(super) fn trace(&mut self, body: &Body) {
        self.0.clear();
        self.0.reserve(body.insts().len());
        for (id, inst) in body.iter() {
            let root = match inst.op {
                _ if !inst.ty.is_pointer() => id.into(),
                Op::Let(base) | Op::Convert(base) => self.of(base),
                Op::Component { base, .. } | Op::Index { base, .. } => self.of(base),
                Op::Builtin { args, .. } => self.of(body[args][0]),
                _ => id.into(),
            };
            self.0.push(root);
        }
    }

    #[inline]
    pub(super) fn of(&self, pointer: Value) -> Value {
        pointer.as_inst().map_or(pointer, |inst| self.0[inst.index()])
    }
}

/// The position of the parameter that `root` is, if it is one. Parameters open the body.
pub(super) fn parameter(body: &Body, root: Value) -> Option<usize> {
    root.as_inst().filter(|&inst| matches!(body[inst].op, Op::Param(_))).map(Id::index)
}

/// The name of a variable or parameter.
pub(super) fn name(module: &Module, function: FunctionId, root: Value) -> &str {
    let name = match root.kind() {
        ValueKind::Global(global) => Some(module.globals[global].name),
        ValueKind::Inst(inst) => module.functions[function].body.name_of(inst),
        ValueKind::Const(_) | ValueKind::Override(_) => None,
    };
    name.map_or("_", |name| &module.names[name])
}
