//! What needs a later shader model than the first, and where a shader asks for it.

use super::ShaderModel;
use tinct_ir::{
    Body, BuiltinValue, Code, Diagnostic, Family, Inst, Module, Op, Purpose, Span, Traits, Value,
};

/// In the order of the models that they need.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Feature {
    Subgroups,
    F16,
    PackedDot,
    Packing,
    SubgroupSize,
}

impl Feature {
    pub(super) fn model(self) -> ShaderModel {
        match self {
            Feature::Subgroups => ShaderModel::V6_0,
            Feature::F16 => ShaderModel::V6_2,
            Feature::PackedDot => ShaderModel::V6_4,
            Feature::Packing | Feature::SubgroupSize => ShaderModel::V6_6,
        }
    }

    /// The error for a module that uses this, where the output may use only `allowed`.
    #[cold]
    pub(super) fn refusal(self, module: &Module, allowed: ShaderModel) -> Diagnostic {
        let what = match self {
            Feature::Subgroups => "a subgroup operation",
            Feature::F16 => "`f16`",
            Feature::PackedDot | Feature::Packing => "an operation on packed bytes",
            Feature::SubgroupSize => "`@subgroup_size`",
        };
        let message = format!("{what} needs shader model {}, not {allowed}", self.model());
        let error = Diagnostic::error(Code::Unsupported, self.first_use(module), message);
        match allowed {
            ShaderModel::V5_1 => error.note("FXC stops at 5.1, so compile this shader for DXC"),
            _ => error,
        }
    }

    fn first_use(self, module: &Module) -> Span {
        let uses = module.live_functions().flat_map(|(_, function)| {
            let insts = function.body.insts().iter();
            insts.filter(move |inst| self.is_used_by(module, &function.body, inst))
        });
        let first = uses.map(|inst| inst.span).filter(|&span| span != Span::NONE).min();
        first.unwrap_or(module.functions[module.contents.roots[0]].header.span)
    }

    fn is_used_by(self, module: &Module, body: &Body, inst: &Inst) -> bool {
        let mut operands = body.operands(inst.op);
        match (self, inst.op) {
            (Feature::F16, _) => {
                let mut types = operands.map(|value| module.type_of(body, value)).chain([inst.ty]);
                types.any(|ty| module.types.traits(ty.pointee()).contains(Traits::HAS_F16))
            }
            (Feature::Subgroups, Op::Builtin { builtin, .. }) => {
                builtin.family() == Family::Subgroup
            }
            (Feature::Subgroups, _) => operands.any(|value| is_subgroup_input(module, value)),
            _ => false,
        }
    }
}

fn is_subgroup_input(module: &Module, value: Value) -> bool {
    use BuiltinValue::{SubgroupInvocationId, SubgroupSize};
    matches!(value.as_global().map(|id| module.globals[id].purpose), Some(Purpose::Io(io))
        if matches!(io.builtin(), Some(SubgroupInvocationId | SubgroupSize)))
}
