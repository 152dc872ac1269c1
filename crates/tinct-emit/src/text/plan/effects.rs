use super::Plan;
use tinct_ir::{Builtin, Family, Inst, Op};

/// What limits how far an instruction may move, least first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effect {
    #[default]
    None,
    /// Its value depends on memory, or on neighbouring fragments.
    Reads,
    /// It matters which invocations run it, too: it is a subgroup operation, or may never end.
    Runs,
    Writes,
}

impl Effect {
    #[inline(always)]
    pub(super) fn of(plan: &Plan, inst: &Inst) -> Effect {
        match inst.op {
            Op::Load(_) => Effect::Reads,
            Op::Store { .. } | Op::Discard => Effect::Writes,
            Op::Call { callee, .. } => plan.calls[&callee],
            Op::Builtin { builtin: Builtin::TextureStore, .. } => Effect::Writes,
            Op::Builtin { builtin, .. } => match builtin.family() {
                Family::Const | Family::Memory => Effect::None,
                Family::Derivative | Family::Texture => Effect::Reads,
                Family::Subgroup => Effect::Runs,
                Family::Atomic | Family::Barrier => Effect::Writes,
            },
            _ => Effect::None,
        }
    }
}
