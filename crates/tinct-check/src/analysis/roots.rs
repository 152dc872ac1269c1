//! What the root identifier of a pointer is.

use tinct_ir::{Body, FunctionId, Id, Module, Op, Value, ValueKind};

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
