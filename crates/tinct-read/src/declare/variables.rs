//! Module-scope variables. A stage's inputs and outputs are private memory, which its entry point
//! fills and empties.

use super::handles::Handles;
use super::types::Layout;
use crate::Options;
use crate::binary::{Index, Instruction, Uses, WHOLE};
use crate::meanings::Meaning;
use crate::reader::Reader;
use crate::refusal::{Refusal, Result};
use hashbrown::HashMap;
use spirv::{BuiltIn, Decoration, ExecutionModel, Op as Spv, StorageClass, Word};
use tinct_ir::{Access, AddressSpace, Binding, Code, Global, Name, Traits, Type, Value};

/// How far a sampler moves from its image's binding. As that does not depend on what else the module
/// has, the stages of a pipeline agree. WebGPU allows bindings up to 999.
const SAMPLER_OFFSET: u32 = 500;

/// Vulkan lets a sampler share the binding of an image, and WebGPU does not. This has where a
/// sampler goes, for the binding of each image, whether combined with a sampler or not.
pub(super) struct SamplerPlaces(HashMap<Binding, Binding>);

impl SamplerPlaces {
    pub(super) fn new(index: &Index, options: &Options) -> SamplerPlaces {
        let mut places = HashMap::new();
        for variable in index.declarations.iter().filter(|inst| inst.op == Spv::Variable) {
            if let Some(image) = binding(index, variable.get(1))
                && let Ok((_, pointee)) = index.pointer(variable.get(0))
                && let Ok(pointee) = index.definition(pointee)
                && matches!(pointee.op, Spv::TypeImage | Spv::TypeSampledImage)
            {
                let binding = image.binding.wrapping_add(SAMPLER_OFFSET);
                places.insert(image, Binding { binding, ..image });
            }
        }
        for mapping in &options.samplers {
            places.entry(mapping.from).and_modify(|place| *place = mapping.to);
        }
        SamplerPlaces(places)
    }

    fn place(&self, declared: Binding) -> Binding {
        *self.0.get(&declared).unwrap_or(&declared)
    }
}

fn binding(index: &Index, variable: Word) -> Option<Binding> {
    let binding = index.decoration(variable, WHOLE, Decoration::Binding)?;
    let group = index.decoration(variable, WHOLE, Decoration::DescriptorSet).unwrap_or(0);
    Some(Binding { group, binding })
}

impl Reader<'_> {
    pub(super) fn global(
        &mut self,
        inst: Instruction,
        samplers: &SamplerPlaces,
    ) -> Result<Meaning> {
        let [ty, id, class] = inst.take()?;
        if let Some(input) = self.index.usage.shared_input(id) {
            return Ok(Meaning::SharedInput(input));
        }
        let (_, pointee) = self.index.pointer(ty)?;
        let name = self.add_debug_name(id, WHOLE).unwrap_or_else(|| {
            let builtin = self.index.decoration(id, WHOLE, Decoration::BuiltIn);
            let name = match builtin.and_then(BuiltIn::from_u32) {
                Some(builtin) => Some(format!("{builtin:?}")),
                None => self.debug_name(pointee, WHOLE).map(|ty| ty.to_lowercase()),
            };
            self.module.names.add(name.as_deref().unwrap_or("global"))
        });
        let index = self.index;
        let unbound =
            || Refusal::new(Code::Unsupported, format_args!("a resource with no `Binding`"));
        let resource = || binding(index, id).ok_or_else(unbound);

        Ok(match self.handles(id, pointee)? {
            Some(Handles::One(ty @ (Type::SAMPLER | Type::SAMPLER_COMPARISON))) => {
                self.add_global(name, ty, Some(samplers.place(resource()?)), None).into()
            }
            Some(Handles::One(ty)) => self.add_global(name, ty, Some(resource()?), None).into(),
            Some(Handles::Split { texture, sampler }) => {
                let (binding, sampler_name) =
                    (resource()?, self.module.names.derive(name, "sampler"));
                Meaning::SampledImage {
                    texture: self.add_global(name, texture, Some(binding), None),
                    sampler: self.add_global(
                        sampler_name,
                        sampler,
                        Some(samplers.place(binding)),
                        None,
                    ),
                }
            }
            None => {
                let ty = self.pointer_type(id, class, pointee)?;
                let is_bound =
                    matches!(ty.space(), Some(AddressSpace::Uniform | AddressSpace::Storage));
                let binding = is_bound.then(resource).transpose()?;
                let initializer = self.initializer(inst.get(3), ty)?;
                self.add_global(name, ty, binding, initializer).into()
            }
        })
    }

    fn add_global(
        &mut self,
        name: Name,
        ty: Type,
        binding: Option<Binding>,
        initializer: Option<Value>,
    ) -> Value {
        let global = Global::new(name, self.span, ty);
        self.module.globals.push(Global { binding, initializer, ..global }).into()
    }

    fn initializer(&mut self, id: Word, pointer: Type) -> Result<Option<Value>> {
        if id == 0 || self.index.definition(id)?.op == Spv::ConstantNull {
            return Ok(None);
        }
        let value = self.value(id)?;
        ensure!(value.as_inst().is_none(), Unsupported, "an initialiser that is not finite");
        self.conform(value, pointer.pointee()).map(Some)
    }

    /// The type of the variable or pointer parameter `root`.
    pub(super) fn pointer_type(&mut self, root: Word, class: Word, pointee: Word) -> Result<Type> {
        use StorageClass::*;
        let is = |decoration| self.index.has(pointee, WHOLE, decoration);
        let (space, access) = match StorageClass::from_u32(class) {
            Some(Function) => (AddressSpace::Function, Access::ReadWrite),
            Some(Private | Input | Output) => (AddressSpace::Private, Access::ReadWrite),
            Some(Workgroup) if is(Decoration::Block) => {
                fail!(Unsupported, "aliased workgroup blocks")
            }
            Some(Workgroup) => (AddressSpace::Workgroup, Access::ReadWrite),
            Some(PushConstant) => (AddressSpace::Immediate, Access::Read),
            Some(Uniform) if !is(Decoration::BufferBlock) => (AddressSpace::Uniform, Access::Read),
            Some(Uniform | StorageBuffer) => {
                (AddressSpace::Storage, self.buffer_access(root, pointee)?)
            }
            Some(UniformConstant) => {
                fail!(Unsupported, "an array of images or samplers, or a uniform outside a block")
            }
            Some(class) => fail!(Unsupported, "the storage class `{class:?}`"),
            None => fail!(InvalidSpirv, "the storage class {class} is unknown"),
        };
        let declared = self.index.definition(pointee)?;
        let is_array = matches!(declared.op, Spv::TypeArray | Spv::TypeRuntimeArray);
        let of_blocks = [Decoration::Block, Decoration::BufferBlock]
            .iter()
            .any(|&kind| self.index.has(declared.get(1), WHOLE, kind));
        ensure!(
            !(is_array && of_blocks) || space == AddressSpace::Private,
            Unsupported,
            "an array of buffers"
        );

        let is_atomic = self.index.usage.of(root).contains(Uses::ATOMIC);
        let ty = self.stored_type(pointee, Layout { is_atomic, ..Layout::FREE })?;
        if space != AddressSpace::Storage {
            self.check_short(ty)?;
        }
        let is_specialised = self.traits(ty).contains(Traits::OVERRIDE_SIZED);
        let may_be = space == AddressSpace::Workgroup;
        ensure!(
            may_be || !is_specialised,
            Unsupported,
            "a specialised length outside workgroup memory"
        );
        Ok(Type::pointer(space, ty, access))
    }

    /// As declared, except that a vertex shader may only have buffers that are read-only.
    fn buffer_access(&mut self, root: Word, block: Word) -> Result<Access> {
        let index = self.index;
        if index.usage.of(root).contains(Uses::WRITTEN) {
            return Ok(Access::ReadWrite);
        }
        let members = index.definition(block)?.after(1).len();
        self.spend(members + index.entry_points.len())?;
        let is_read_only = index.has(root, WHOLE, Decoration::NonWritable)
            || (0..members as u32).all(|member| index.has(block, member, Decoration::NonWritable))
            || index
                .entry_points
                .iter()
                .any(|entry| entry.get(0) == ExecutionModel::Vertex as Word);
        Ok(if is_read_only { Access::Read } else { Access::ReadWrite })
    }
}
