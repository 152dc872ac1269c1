//! Module-scope variables.

use super::types::{Layout, storage_class};
use super::{Declarations, NO_ID};
use crate::spirv::Version;
use crate::spirv::limits::Limit;
use crate::spirv::words::Operands;
use spirv::{Capability, Decoration, Op as Spv, StorageClass, Word};
use tinct_ir::{
    Access, AddressSpace, Code, Diagnostic, Global, GlobalId, Id, Purpose, Span, TextureClass,
    Traits,
};

/// A variable's id, in one word so that a table of them is cleared in place.
#[derive(Clone, Copy, Default)]
pub(in crate::spirv) struct Variable(Word);

impl Variable {
    fn new(id: Word, is_wrapped: bool) -> Variable {
        Variable(id << 1 | Word::from(is_wrapped))
    }

    pub(in crate::spirv) fn id(self) -> Word {
        self.0 >> 1
    }

    /// Whether the shader's data is member 0 of a block, and not the variable itself.
    pub(in crate::spirv) fn is_wrapped(self) -> bool {
        self.0 & 1 != 0
    }
}

impl Declarations<'_> {
    #[inline]
    pub(in crate::spirv) fn variable(&mut self, global: GlobalId) -> Variable {
        match self.variables.get(global.index()) {
            Variable(NO_ID) => self.define_global(global),
            variable => variable,
        }
    }

    /// Writes the inputs, outputs and resources that no instruction has asked for. The host and
    /// the other stages still count on them.
    pub(in crate::spirv) fn unused_interface(&mut self) {
        for (id, global) in self.module.live_globals() {
            if global.binding.is_some() || matches!(global.purpose, Purpose::Io(_)) {
                self.variable(id);
            }
        }
    }

    #[inline(always)]
    pub(super) fn define_variable(
        &mut self,
        pointer: Word,
        class: StorageClass,
        initializer: Option<Word>,
        span: Span,
    ) -> Word {
        let id = self.fresh_id();
        let (first, count) = ([pointer, id, class as Word], usize::from(initializer.is_some()));
        self.definitions.some(Spv::Variable, first, [initializer.unwrap_or(NO_ID)], count);
        if matches!(class, StorageClass::Input | StorageClass::Output)
            || self.settings.version >= Version::V1_4
        {
            self.interface.push(id);
        }
        self.variable_count += 1;
        self.within(Limit::GLOBALS, self.variable_count, span);
        id
    }

    #[inline(never)]
    fn define_global(&mut self, index: GlobalId) -> Variable {
        let global = &self.module.globals[index];
        let variable = match global.ty.space() {
            Some(space) => self.memory(global, space),
            None => Variable::new(self.handle(global), false),
        };
        self.name(variable.id(), global.name);
        if let Some(binding) = global.binding {
            self.decorate_with(variable.id(), Decoration::DescriptorSet, binding.group);
            self.decorate_with(variable.id(), Decoration::Binding, binding.binding);
        }
        *self.variables.get_mut(index.index()) = variable;
        variable
    }

    fn memory(&mut self, global: &Global, space: AddressSpace) -> Variable {
        let (ty, class) = (global.ty.pointee(), storage_class(space));
        let facts = self.module.types.facts(ty);
        if facts.traits.contains(Traits::HAS_F16) {
            self.require_16_bit_access(space, global.span);
        }
        let wrapped = Layout::of(space) == Layout::Explicit && !self.is_block(ty);
        let pointer = if wrapped {
            self.within(Limit::TYPE_DEPTH, usize::from(facts.depth) + 1, global.span);
            let block = self.block(ty);
            self.define(Spv::TypePointer, [class as Word, block])
        } else {
            self.pointer(global.ty)
        };
        let initializer = (space == AddressSpace::Private).then(|| match global.initializer {
            Some(value) => self.constant(value.as_const().expect("no overrides")),
            None => self.zero(ty),
        });
        let id = self.define_variable(pointer, class, initializer, global.span);
        if space == AddressSpace::Storage {
            self.decorate_access(id, global.ty.access());
        }
        if let Purpose::Io(io) = global.purpose {
            self.decorate_io(id, io, global.ty);
        }
        Variable::new(id, wrapped)
    }

    #[inline(never)]
    fn handle(&mut self, global: &Global) -> Word {
        let class = StorageClass::UniformConstant;
        let ty = self.ty(global.ty);
        let pointer = self.distinct(Spv::TypePointer, Operands::from_slice(&[class as Word, ty]));
        let id = self.define_variable(pointer, class, None, global.span);
        if let Some(texture) = self.module.types.texture(global.ty)
            && let TextureClass::Storage(_, access) = texture.class
        {
            self.decorate_access(id, access);
        }
        id
    }

    fn decorate_access(&mut self, id: Word, access: Access) {
        let decoration = match access {
            Access::Read => Decoration::NonWritable,
            Access::Write => Decoration::NonReadable,
            // In this memory model, a barrier shows other invocations only coherent writes.
            Access::ReadWrite => Decoration::Coherent,
        };
        self.decorate(id, decoration);
    }

    #[cold]
    fn require_16_bit_access(&mut self, space: AddressSpace, span: Span) {
        use AddressSpace::*;
        match space {
            Function | Private | Workgroup => {}
            Uniform => self.require(Capability::UniformAndStorageBuffer16BitAccess),
            Storage => self.require(Capability::StorageBuffer16BitAccess),
            Immediate => self.require(Capability::StoragePushConstant16),
            Input | Output if self.settings.storage_input_output_16 => {
                self.require(Capability::StorageInputOutput16);
            }
            Input | Output => {
                let message = "an `f16` input or output needs `storage_input_output_16`";
                self.fail(Diagnostic::error(Code::Unsupported, span, message));
            }
        }
    }
}
