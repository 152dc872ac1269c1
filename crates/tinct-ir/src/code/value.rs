use crate::{Const, GlobalId, Id, InstId, OverrideExpr};
use std::fmt;
use std::num::NonZeroU32;

/// An operand, in four bytes. Only the result of an instruction belongs to one function; the other
/// kinds are used in place, with no instruction to fetch them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value(NonZeroU32);

/// A [`Value`], taken apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    Inst(InstId),
    Const(Const),
    /// The pointer to a variable, or a texture or sampler itself.
    Global(GlobalId),
    Override(OverrideExpr),
}

const TAG_SHIFT: u32 = 29;

impl Value {
    #[inline]
    fn tagged(tag: u32, id: impl Id) -> Value {
        Value(NonZeroU32::new(tag << TAG_SHIFT | id.index() as u32).expect("no tag is zero"))
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        (self.0.get() % (1 << TAG_SHIFT)) as usize
    }

    /// 1 to 4, in the order of [`ValueKind`].
    #[inline]
    pub(crate) fn tag(self) -> u32 {
        self.0.get() >> TAG_SHIFT
    }

    #[inline]
    pub fn kind(self) -> ValueKind {
        match self.tag() {
            1 => ValueKind::Inst(Id::new(self.index())),
            2 => ValueKind::Const(Id::new(self.index())),
            3 => ValueKind::Global(Id::new(self.index())),
            _ => ValueKind::Override(Id::new(self.index())),
        }
    }
}

macro_rules! kinds {
    ($($tag:literal $id:ident $accessor:ident,)*) => {$(
        impl From<$id> for Value {
            #[inline]
            fn from(id: $id) -> Value {
                Value::tagged($tag, id)
            }
        }

        impl Value {
            #[inline]
            pub fn $accessor(self) -> Option<$id> {
                (self.tag() == $tag).then(|| Id::new(self.index()))
            }
        }
    )*};
}

kinds! {
    1 InstId as_inst,
    2 Const as_const,
    3 GlobalId as_global,
    4 OverrideExpr as_override,
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind().fmt(f)
    }
}
