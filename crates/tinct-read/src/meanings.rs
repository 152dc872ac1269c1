//! What each id has come to mean.

use crate::binary::ById;
use crate::refusal::Result;
use spirv::Word;
use tinct_ir::{Type, Value};

/// A value or a pointer, or a component of one that the IR has no single value for.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    Whole(Value),
    /// A column of a row-major matrix, or a lane, chosen at run time, of a vector kept as a struct.
    Part {
        whole: Value,
        index: Value,
    },
}

#[derive(Clone, Copy)]
pub(crate) enum Meaning {
    Unknown,
    /// A pointer to a texture or sampler means the same as what it points at.
    Place(Place),
    SampledImage {
        texture: Value,
        sampler: Value,
    },
    /// One of the [shared inputs](crate::binary::SHARED_INPUTS), which the current function has as a parameter.
    SharedInput(u8),
    /// The variable that carries values to a phi whose block is still to come.
    Phi(Value),
    /// A constant that WGSL can only compute at run time, such as infinity.
    Deferred,
    /// A declaration that WGSL cannot express, which is an error only if something uses it.
    Refused(u32),
}

impl From<Value> for Meaning {
    fn from(value: Value) -> Meaning {
        Meaning::Place(Place::Whole(value))
    }
}

/// Nearly every id means one value of the IR, so a row has room for just that and its type.
#[derive(Clone, Copy)]
struct Row {
    value: Option<Value>,
    ty: Type,
    /// The last function in which `value` holds.
    until: u32,
    /// The place of any other meaning in [`Meanings::others`].
    other: u32,
}

impl Default for Row {
    fn default() -> Row {
        Row { value: None, ty: Type::BOOL, until: 0, other: 0 }
    }
}

const FOR_GOOD: u32 = u32::MAX;

pub(crate) struct Meanings {
    rows: ById<Row>,
    /// Each with the last function in which it holds. The first is [`Meaning::Unknown`].
    others: Vec<(Meaning, u32)>,
    /// The number of the current or next function, from 1.
    function: u32,
    /// How long what is bound now will hold.
    until: u32,
}

impl Meanings {
    pub(crate) fn new(dense_ids: usize) -> Meanings {
        let mut others = Vec::with_capacity(16);
        others.push((Meaning::Unknown, FOR_GOOD));
        Meanings { rows: ById::new(dense_ids), others, function: 1, until: FOR_GOOD }
    }

    pub(crate) fn begin_function(&mut self) {
        self.until = self.function;
    }

    pub(crate) fn end_function(&mut self) {
        (self.function, self.until) = (self.function + 1, FOR_GOOD);
    }

    pub(crate) fn is_at_module_scope(&self) -> bool {
        self.until == FOR_GOOD
    }

    /// The value that an id means, and its type.
    #[inline(always)]
    pub(crate) fn typed(&self, id: Word) -> Option<(Value, Type)> {
        let row = self.rows.get(id);
        Some((row.value.filter(|_| row.until >= self.function)?, row.ty))
    }

    /// What an id has been bound to, in this function or at module scope.
    pub(crate) fn get(&self, id: Word) -> Meaning {
        match (self.typed(id), self.others[self.rows.get(id).other as usize]) {
            (Some((value, _)), _) => value.into(),
            (None, (other, until)) if until >= self.function => other,
            _ => Meaning::Unknown,
        }
    }

    #[inline(always)]
    pub(crate) fn bind_value(&mut self, id: Word, value: Value, ty: Type) -> Result {
        let until = self.until;
        *self.claim(id)? = Row { value: Some(value), ty, until, other: 0 };
        Ok(())
    }

    /// For any meaning but a [`Place::Whole`].
    pub(crate) fn bind_other(&mut self, id: Word, meaning: Meaning) -> Result {
        let other = self.others.len() as u32;
        self.claim(id)?.other = other;
        self.others.push((meaning, self.until));
        Ok(())
    }

    /// Only a phi is bound twice.
    #[inline(always)]
    fn claim(&mut self, id: Word) -> Result<&mut Row> {
        let row = self.rows.row(id);
        let is_free =
            row.other == 0 || matches!(self.others[row.other as usize].0, Meaning::Phi(_));
        ensure!(
            id != 0 && row.value.is_none() && is_free,
            InvalidSpirv,
            "%{id} cannot be defined here"
        );
        Ok(row)
    }
}
