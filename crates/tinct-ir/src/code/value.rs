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

// The last two have the top bit set.
pub(crate) const INST: u32 = 1;
pub(crate) const CONST: u32 = 2;
pub(crate) const OVERRIDE: u32 = 3;
pub(crate) const GLOBAL: u32 = 4;
const PLACEHOLDER: u32 = 5;

impl Value {
    #[inline]
    fn tagged(tag: u32, id: impl Id) -> Value {
        Value(NonZeroU32::new(tag << TAG_SHIFT | id.index() as u32).expect("no tag is zero"))
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        (self.0.get() % (1 << TAG_SHIFT)) as usize
    }

    #[inline]
    pub(crate) fn tag(self) -> u32 {
        self.0.get() >> TAG_SHIFT
    }

    #[inline]
    pub fn kind(self) -> ValueKind {
        debug_assert!(self.as_placeholder().is_none(), "only its maker can read a placeholder");
        match self.tag() {
            INST => ValueKind::Inst(Id::new(self.index())),
            CONST => ValueKind::Const(Id::new(self.index())),
            GLOBAL => ValueKind::Global(Id::new(self.index())),
            _ => ValueKind::Override(Id::new(self.index())),
        }
    }

    /// The index of the instruction that gives it, or else a number past the end of any body. So one
    /// look in a table by instruction also tells whether this is a result at all.
    #[inline]
    pub fn position(self) -> usize {
        (self.0.get() ^ INST << TAG_SHIFT) as usize
    }

    /// Stands for something that a transform has left out. It never gets into a body.
    pub fn placeholder(number: usize) -> Value {
        Value::tagged(PLACEHOLDER, number)
    }

    #[inline]
    pub fn as_placeholder(self) -> Option<usize> {
        self.untagged(PLACEHOLDER)
    }

    #[inline]
    pub fn is_global_or_placeholder(self) -> bool {
        self.0.get() >= GLOBAL << TAG_SHIFT
    }

    #[inline]
    fn untagged<I: Id>(self, tag: u32) -> Option<I> {
        let index = self.0.get() ^ tag << TAG_SHIFT;
        (index < 1 << TAG_SHIFT).then(|| I::new(index as usize))
    }
}

macro_rules! kinds {
    ($($tag:ident $id:ident $accessor:ident,)*) => {$(
        impl From<$id> for Value {
            #[inline]
            fn from(id: $id) -> Value {
                Value::tagged($tag, id)
            }
        }

        impl Value {
            #[inline]
            pub fn $accessor(self) -> Option<$id> {
                self.untagged($tag)
            }
        }
    )*};
}

kinds! {
    INST InstId as_inst,
    CONST Const as_const,
    GLOBAL GlobalId as_global,
    OVERRIDE OverrideExpr as_override,
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind().fmt(f)
    }
}
