//! The start of an invocation's memory: all that has a value before the first step.

use crate::Result;
use crate::budget::Budget;
use crate::bytes::{self, Pointer};
use hashbrown::HashMap;
use tinct_ir::{AddressSpace, Const, ConstKind, GlobalId, Module, Span, Type, Value};

#[derive(Default)]
pub(super) struct Image {
    pub bytes: Vec<u8>,
    pub private_size: u32,
    pub shared: Vec<(GlobalId, u32)>,
    /// Of each constant, and of the pointer to each variable.
    pub addresses: HashMap<Value, u32>,
    /// Of each private variable itself.
    pub privates: HashMap<GlobalId, u32>,
}

/// The bytes that a value of `ty` takes.
pub(super) fn size_of(module: &Module, ty: Type) -> u32 {
    let is_reference =
        ty.is_pointer() || module.types.traits(ty).contains(tinct_ir::Traits::HANDLE);
    if is_reference { Pointer::SIZE } else { module.types.facts(ty).size }
}

impl Image {
    pub(super) fn new(module: &Module, budget: &mut Budget) -> Result<Image> {
        let mut image = Image::default();
        let mut grow = |image: &mut Image, size: u32, span: Span| {
            budget.spend(size.into(), "constants and private variables", span)?;
            let at = image.bytes.len();
            image.bytes.resize(at + size as usize, 0);
            Result::Ok(at as u32)
        };
        for (id, global) in module.live_globals() {
            if global.ty.space() == Some(AddressSpace::Private) {
                let at = grow(&mut image, size_of(module, global.ty.pointee()), global.span)?;
                if let Some(constant) = global.initializer.and_then(Value::as_const) {
                    image.write(module, constant, at);
                }
                image.privates.insert(id, at);
            }
        }
        image.private_size = image.bytes.len() as u32;
        for (id, global) in module.live_globals() {
            let at = grow(&mut image, Pointer::SIZE, global.span)?;
            match image.privates.get(&id) {
                Some(&target) => Pointer::own(target).write(&mut image.bytes, at),
                None => image.shared.push((id, at)),
            }
            image.addresses.insert(id.into(), at);
        }
        for (_, function) in module.live_functions() {
            for inst in function.body.insts() {
                for constant in function.body.operands(inst.op).filter_map(Value::as_const) {
                    if !image.addresses.contains_key(&Value::from(constant)) {
                        let size = size_of(module, module.constants.ty(constant));
                        let at = grow(&mut image, size, inst.span)?;
                        image.write(module, constant, at);
                        image.addresses.insert(constant.into(), at);
                    }
                }
            }
        }
        Ok(image)
    }

    fn write(&mut self, module: &Module, constant: Const, at: u32) {
        let (types, ty) = (&module.types, module.constants.ty(constant));
        match module.constants.kind(constant) {
            ConstKind::Zero => {}
            ConstKind::Number(number) => bytes::set_number(&mut self.bytes, at, number),
            ConstKind::Splat(component) => {
                self.write(module, component, at);
                let first = bytes::range(at, size_of(module, types.component(ty, 0)));
                for index in 1..bytes::component_count(types, ty).expect("a composite") {
                    self.bytes.copy_within(first.clone(), (at + types.offset(ty, index)) as usize);
                }
            }
            ConstKind::Composite(components) => {
                for (index, &component) in (0..).zip(components) {
                    self.write(module, component, at + types.offset(ty, index));
                }
            }
        }
    }
}
