//! Constants, and specialisation constants as overrides.

use crate::binary::{Instruction, WHOLE};
use crate::meanings::Meaning;
use crate::reader::Reader;
use crate::refusal::Result;
use spirv::{BuiltIn, Decoration, Op as Spv, Word};
use std::sync::Arc;
use tinct_ir::{Builtin, Number, Override, Scalar, Type, Value};

impl Reader<'_> {
    pub(super) fn module_constant(&mut self, inst: Instruction) -> Result<Meaning> {
        let id = inst.get(1);
        let value = self.constant(inst)?;
        if self.ty(value) == Type::vector(Scalar::U32, 3)
            && self.index.decoration(id, WHOLE, Decoration::BuiltIn)
                == Some(BuiltIn::WorkgroupSize as Word)
        {
            self.workgroup_size = Some(id);
        }
        let spec_id = || self.index.decoration(id, WHOLE, Decoration::SpecId);
        Ok(match inst.op {
            Spv::SpecConstant | Spv::SpecConstantTrue | Spv::SpecConstantFalse
                if let Some(spec_id) = spec_id() =>
            {
                self.specialisable(id, spec_id, value)?.into()
            }
            _ if value.as_inst().is_some() => Meaning::Deferred,
            // With a name of its own, a result is printed once however often it is used.
            Spv::SpecConstantOp if value.as_override().is_some() && self.ty(value).is_scalar() => {
                self.declare_override(id, None, value).into()
            }
            _ => value.into(),
        })
    }

    /// The value of a constant, or the default of a specialisation constant.
    pub(crate) fn constant(&mut self, inst: Instruction) -> Result<Value> {
        let [ty, _] = inst.take()?;
        let ty = self.value_type(ty)?;
        let value = match inst.op {
            Spv::ConstantTrue | Spv::SpecConstantTrue => self.number(Number::Bool(true)),
            Spv::ConstantFalse | Spv::SpecConstantFalse => self.number(Number::Bool(false)),
            Spv::Constant | Spv::SpecConstant => self.with_bits(ty, inst.take::<3>()?[2])?,
            Spv::ConstantComposite | Spv::SpecConstantComposite => {
                self.composite(ty, inst.after(2))?
            }
            Spv::SpecConstantOp => {
                let Some(op) = Spv::from_u32(inst.get(2)) else {
                    fail!(InvalidSpirv, "the opcode is unknown")
                };
                self.operation(Instruction { op, ..inst.skip(3) }, ty)?
            }
            _ => self.zero(ty),
        };
        self.conform(value, ty)
    }

    fn with_bits(&mut self, ty: Type, bits: Word) -> Result<Value> {
        let float = f32::from_bits(bits);
        Ok(match ty {
            Type::I32 => self.number(Number::I32(bits as i32)),
            Type::F32 if float.is_finite() => self.number(Number::F32(float)),
            Type::F32 => {
                let bits = self.u32(bits);
                self.builtin(Builtin::Bitcast, ty, &[bits])?
            }
            Type::F16 => {
                let bits = self.u32(bits & 0xffff);
                let pair = self.builtin(Builtin::Bitcast, ty.with_lanes(2), &[bits])?;
                self.component(pair, 0)?
            }
            _ => self.u32(bits),
        })
    }

    /// Constants that share a `SpecId` are one override.
    fn specialisable(&mut self, id: Word, spec_id: Word, default: Value) -> Result<Value> {
        let Ok(spec_id) = u16::try_from(spec_id) else {
            fail!(Unsupported, "a `SpecId` above 65535")
        };
        ensure!(default.as_const().is_some(), Unsupported, "a default that is not finite");
        let shared = self.overrides_by_id.get(&spec_id).copied();
        let value = shared.unwrap_or_else(|| self.declare_override(id, Some(spec_id), default));
        self.overrides_by_id.insert(spec_id, value);
        self.conform(value, self.ty(default))
    }

    fn declare_override(&mut self, id: Word, spec_id: Option<u16>, initializer: Value) -> Value {
        let name = self.debug_name(id, WHOLE).unwrap_or_else(|| match spec_id {
            Some(spec_id) => format!("constant_{spec_id}"),
            None => "derived".to_owned(),
        });
        let name = self.module.names.add(&self.host_names.claim(name));
        let (span, ty, initializer) = (self.span, self.ty(initializer), Some(initializer));
        self.override_sizes.push(1);
        let overrides = Arc::make_mut(&mut self.module.overrides);
        overrides.declare(Override { name, span, ty, id: spec_id, initializer }).into()
    }
}
