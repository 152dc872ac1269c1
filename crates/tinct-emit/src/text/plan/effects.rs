use tinct_ir::{Builtin, Family};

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

/// Which effects a value can have and still move to its user. Each is one more than the last of those.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Leeway {
    #[default]
    Fixed,
    Pure = Effect::None as isize + 1,
    Reading = Effect::Runs as isize + 1,
    Any = Effect::Writes as isize + 1,
}

impl Leeway {
    #[inline(always)]
    pub(super) fn allows(self, effect: Effect) -> bool {
        (effect as u8) < self as u8
    }
}
