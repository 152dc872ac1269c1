//! A host's value, as the bytes of a shader's type.

use super::Value;
use crate::budget::Budget;
use crate::{Result, bytes};
use hashbrown::HashMap;
use std::fmt::{Display, Write};
use tinct_ir::eval::run_time;
use tinct_ir::{Code, Diagnostic, Module, Number, Scalar, Span, Struct, Traits, Type, TypeKind};

/// Encodes the data for one variable or parameter.
pub(crate) struct Encoder<'a> {
    pub(super) module: &'a Module,
    pub(super) budget: &'a mut Budget,
    pub(super) span: Span,
    /// The way from the variable to the value in hand, for errors.
    pub(super) path: Vec<Part<'a>>,
    pub(super) bytes: Vec<u8>,
}

pub(super) enum Part<'a> {
    Name(&'a str),
    Index(usize),
}

impl<'a> Encoder<'a> {
    pub(crate) fn new(
        module: &'a Module,
        budget: &'a mut Budget,
        name: &'a str,
        span: Span,
    ) -> Self {
        Encoder { module, budget, span, path: vec![Part::Name(name)], bytes: Vec::new() }
    }

    /// The memory of a variable of type `ty`. With no value, it is all zero.
    pub(crate) fn encode(mut self, ty: Type, value: Option<&Value>) -> Result<Vec<u8>> {
        let types = &self.module.types;
        let least = types.least_size(ty).max(2);
        let is_open = types.traits(ty).contains(Traits::RUNTIME_SIZED);
        match value {
            Some(Value::Bytes(bytes)) if (bytes.len() as u64) < least => {
                let (found, ty) = (bytes.len(), self.module.spell(ty));
                return Err(self.error(format_args!("has {found} bytes, but `{ty}` needs {least}")));
            }
            Some(Value::Bytes(bytes)) => {
                self.reserve(bytes.len() as u64)?;
                self.bytes.copy_from_slice(bytes);
            }
            _ => {
                self.reserve(if is_open { 0 } else { least })?;
                value.into_iter().try_for_each(|value| self.write(ty, value, 0))?;
            }
        }
        Ok(self.bytes)
    }

    /// Makes the memory this long, if it is shorter.
    pub(super) fn reserve(&mut self, size: u64) -> Result {
        let growth = size.saturating_sub(self.bytes.len() as u64);
        self.budget.spend(growth, "a variable", self.span)?;
        self.bytes.resize(self.bytes.len() + growth as usize, 0);
        Ok(())
    }

    fn write(&mut self, ty: Type, value: &Value, at: u32) -> Result {
        let types = &self.module.types;
        match types.kind(ty) {
            TypeKind::Scalar(scalar) | TypeKind::Atomic(scalar) => {
                let number = self.number(scalar, value)?;
                bytes::set_number(&mut self.bytes, at, number);
                Ok(())
            }
            TypeKind::Struct(id) => self.write_struct(ty, &types[id], value, at),
            TypeKind::Buffer(size) => {
                let words = size.fixed().map(|size| size.div_ceil(4));
                self.write_list(Type::U32, words, value, at)
            }
            _ => {
                let (element, count) = types.elements(ty).expect("a type that memory can hold");
                self.write_list(element, count.fixed(), value, at)
            }
        }
    }

    pub(super) fn write_list(
        &mut self,
        element: Type,
        count: Option<u32>,
        value: &Value,
        at: u32,
    ) -> Result {
        let items = match (value.items(), count) {
            (Some(items), Some(count)) if items.len() == count as usize => items,
            (Some(items @ [_, ..]), None) => items,
            (_, Some(count)) => return Err(self.mismatch(format_args!("a list of {count}"), value)),
            (_, None) => return Err(self.mismatch("a list of at least 1", value)),
        };
        let stride = self.module.types.facts(element).stride();
        self.reserve(u64::from(at) + items.len() as u64 * u64::from(stride))?;
        for (index, item) in items.iter().enumerate() {
            self.path.push(Part::Index(index));
            self.write(element, item, at + index as u32 * stride)?;
            self.path.pop();
        }
        Ok(())
    }

    fn write_struct(&mut self, ty: Type, structure: &'a Struct, value: &Value, at: u32) -> Result {
        let names = &self.module.names;
        let members = || structure.members.iter().map(|member| &names[member.name]);
        let given = self.members(value, members(), format_args!("`{}`", self.module.spell(ty)))?;
        if let Some((offset, _)) = self.module.types.runtime_tail(ty) {
            self.reserve(offset.into())?;
        }
        for ((member, name), value) in structure.members.iter().zip(members()).zip(given) {
            self.path.push(Part::Name(name));
            self.write(
                member.ty,
                value.ok_or_else(|| self.error("is missing"))?,
                at + member.offset,
            )?;
            self.path.pop();
        }
        Ok(())
    }

    /// What an object has for each of `names`. It may have nothing else.
    pub(super) fn members<'v, 'n>(
        &self,
        value: &'v Value,
        names: impl Iterator<Item = &'n str>,
        owner: impl Display,
    ) -> Result<Vec<Option<&'v Value>>> {
        let Value::Struct(members) = value else {
            return Err(self.mismatch(format_args!("an object for {owner}"), value));
        };
        let places: HashMap<_, _> = names.zip(0..).collect();
        let mut given = vec![None; places.len()];
        for (name, value) in members {
            let Some(&place) = places.get(name.as_str()) else {
                let name = name.escape_debug();
                return Err(self.error(format_args!("has `{name}`, which {owner} does not")));
            };
            given[place] = Some(value);
        }
        Ok(given)
    }

    pub(super) fn number(&self, scalar: Scalar, value: &Value) -> Result<Number> {
        let number = match (scalar, value, value.number()) {
            (Scalar::Bool, &Value::Bool(value), _) => Some(Number::Bool(value)),
            (Scalar::Bool, ..) | (_, _, None) => None,
            (_, _, Some(real)) => {
                let number = run_time::convert(Number::AbstractFloat(real), scalar);
                let fits = match number.integer() {
                    Some(whole) => whole as f64 == real,
                    None => number.float().is_some_and(f64::is_finite) == real.is_finite(),
                };
                fits.then_some(number)
            }
        };
        number.ok_or_else(|| self.mismatch(format_args!("a value of `{}`", scalar.name()), value))
    }

    #[cold]
    pub(super) fn mismatch(&self, wanted: impl Display, found: &Value) -> Diagnostic {
        let found = match found {
            Value::Bool(value) => value.to_string(),
            Value::Integer(value) => value.to_string(),
            Value::Float(value) => format!("{value:?}"),
            Value::List(items) => format!("a list of {}", items.len()),
            Value::Struct(_) => "an object".to_owned(),
            Value::Bytes(bytes) => format!("{} bytes", bytes.len()),
        };
        self.error(format_args!("must be {wanted}, not {found}"))
    }

    #[cold]
    pub(super) fn error(&self, complaint: impl Display) -> Diagnostic {
        let mut path = String::new();
        for part in &self.path {
            let _ = match part {
                Part::Name(name) => write!(path, ".{name}"),
                Part::Index(index) => write!(path, "[{index}]"),
            };
        }
        let message = format!("the data for `{}` {complaint}", &path[1..]);
        Diagnostic::error(Code::InvalidData, self.span, message)
    }
}
