use tinct_ir::{Builtin, Family, Op};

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
    #[inline]
    pub(super) fn of_calling(builtin: Builtin) -> Effect {
        match builtin.family() {
            _ if builtin == Builtin::TextureStore => Effect::Writes,
            Family::Const | Family::Memory => Effect::None,
            Family::Derivative | Family::Texture => Effect::Reads,
            Family::Subgroup => Effect::Runs,
            Family::Atomic | Family::Barrier => Effect::Writes,
        }
    }
}

/// Whether an instruction is sure to have no effect but those of its operands. An alias does not
/// count, as it may start a chain of any length.
pub(super) fn is_pure(op: Op) -> bool {
    match op {
        Op::Builtin { builtin, .. } => Effect::of_calling(builtin) == Effect::None,
        _ => !matches!(op, Op::Load(_) | Op::Call { .. } | Op::Let(_)),
    }
}
