//! The bytes of a shader's type, as a host's value.

use super::Value;
use crate::budget::Budget;
use crate::{Result, bytes};
use tinct_ir::{Module, Number, Span, Type, TypeKind};

pub(crate) struct Decoder<'a> {
    pub module: &'a Module,
    pub budget: &'a mut Budget,
    pub bytes: &'a [u8],
    pub span: Span,
}

impl Decoder<'_> {
    pub(crate) fn decode(&mut self, ty: Type, at: u32) -> Result<Value> {
        let Module { types, names, .. } = self.module;
        match types.kind(ty) {
            TypeKind::Scalar(scalar) | TypeKind::Atomic(scalar) => {
                Ok(match bytes::number(self.bytes, at, scalar) {
                    Number::Bool(value) => value.into(),
                    Number::F32(value) | Number::F16(value) => value.into(),
                    whole => Value::Integer(whole.integer().expect("a concrete number")),
                })
            }
            TypeKind::Struct(id) => {
                let members = types[id].members.iter().map(|member| {
                    let name = &names[member.name];
                    self.spend(size_of::<(String, Value)>() + name.len())?;
                    Ok((name.to_owned(), self.decode(member.ty, at + member.offset)?))
                });
                members.collect::<Result<_>>().map(Value::Struct)
            }
            TypeKind::Buffer(_) => self.decode_list(Type::U32, None, at),
            _ => {
                let (element, count) = types.elements(ty).expect("a type that memory can hold");
                self.decode_list(element, count.fixed(), at)
            }
        }
    }

    /// With no count, the list goes on to the end of the bytes.
    pub(super) fn decode_list(
        &mut self,
        element: Type,
        count: Option<u32>,
        at: u32,
    ) -> Result<Value> {
        let stride = self.module.types.facts(element).stride();
        let count = count.unwrap_or((self.bytes.len() as u32 - at) / stride);
        self.spend(size_of::<Value>().saturating_mul(count as usize))?;
        (0..count).map(|index| self.decode(element, at + index * stride)).collect()
    }

    fn spend(&mut self, bytes: usize) -> Result {
        self.budget.spend(bytes as u64, "typed results; raw bytes take less", self.span)
    }
}
