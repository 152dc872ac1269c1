//! Pointers into a flattened buffer, as byte offsets.

use super::memory::Memory;
use super::offset::Offset;
use crate::engine::Builder;
use smallvec::SmallVec;
use tinct_ir::BinaryOp::{Divide, ShiftRight};
use tinct_ir::{Scalar, Type, Value};

#[derive(Clone, Copy)]
pub(super) struct Address {
    memory: Memory,
    offset: Offset,
    pointee: Type,
    /// The size of the smallest `buffer<N>` that the pointer has been, if it has been one.
    narrowed_to: Option<u32>,
    /// The offset at which a `bufferArrayView` ends.
    view_end: Option<Value>,
}

impl Address {
    pub(super) fn start(memory: Memory) -> Address {
        Address {
            memory,
            offset: Offset::ZERO,
            pointee: memory.declared,
            narrowed_to: memory.bytes,
            view_end: None,
        }
    }

    pub(super) fn component(self, b: &Builder<'_>, index: u32) -> Address {
        let types = &b.module.types;
        let offset = self.offset.plus(types.offset(self.pointee, index));
        Address { offset, pointee: types.component(self.pointee, index), ..self }
    }

    pub(super) fn element(self, b: &mut Builder<'_>, index: Value) -> Address {
        let pointee = b.module.types.component(self.pointee, 0);
        let stride = b.module.types.facts(pointee).stride();
        let index = b.convert(index, Scalar::U32);
        Address { offset: self.offset.plus_scaled(b, index, stride), pointee, ..self }
    }

    /// The same buffer, as a parameter of type `buffer` sees it.
    pub(super) fn narrowed(self, b: &Builder<'_>, buffer: Type) -> Address {
        let bytes = Some(b.module.types.facts(buffer).size).filter(|&bytes| bytes != 0);
        Address { narrowed_to: bytes.or(self.narrowed_to), ..self }
    }

    pub(super) fn view(
        self,
        b: &mut Builder<'_>,
        pointee: Type,
        offset: Value,
        size: Option<Value>,
    ) -> Address {
        let align = b.module.types.facts(pointee).align;
        let offset = b.convert(offset, Scalar::U32);
        let steps = b.binary(offset, ShiftRight, align.trailing_zeros());
        let view_end = size.map(|size| {
            let (start, size) = (b.multiply(steps, align), b.convert(size, Scalar::U32));
            b.add(start, size)
        });
        Address { offset: self.offset.plus_scaled(b, steps, align), pointee, view_end, ..self }
    }

    pub(super) fn buffer_length(self, b: &mut Builder<'_>) -> Value {
        match self.narrowed_to {
            Some(bytes) => b.u32(bytes),
            None => self.memory.bound_bytes(b),
        }
    }

    /// How many elements fit between here and the end of the view. None do if it is out of bounds.
    pub(super) fn array_length(self, b: &mut Builder<'_>) -> Value {
        let (_, stride) = b.module.types.runtime_tail(self.pointee).expect("a runtime-sized array");
        let (start, length) = (self.offset.value(b), self.buffer_length(b));
        let mut bytes = self.view_end.map_or(length, |end| b.min(end, length));
        if !b.is_known(start, |start| start == 0) {
            let end = b.max(bytes, start);
            bytes = b.subtract(end, start);
        }
        b.binary(bytes, Divide, stride)
    }

    /// Of a scalar, vector or matrix.
    pub(super) fn load(self, b: &mut Builder<'_>) -> Value {
        if self.pointee.is_vector()
            && let Some(vector) = self.memory.load_vector(b, self.offset, self.pointee)
        {
            return vector;
        }
        let Some(count) = self.component_count() else {
            return self.memory.load_scalar(b, self.offset, self.pointee);
        };
        let components: SmallVec<[Value; 4]> =
            (0..count).map(|index| self.component(b, index).load(b)).collect();
        b.construct(self.pointee, components)
    }

    pub(super) fn store(self, b: &mut Builder<'_>, value: Value) {
        let Some(count) = self.component_count() else {
            return self.memory.store_scalar(b, self.offset, value);
        };
        if self.pointee.is_vector() && self.memory.store_vector(b, self.offset, value) {
            return;
        }
        for index in 0..count {
            let component = b.component(value, index);
            self.component(b, index).store(b, component);
        }
    }

    /// The pointer to an atomic. No view holds one, so its buffer is addressed by the byte.
    pub(super) fn atomic(self, b: &mut Builder<'_>) -> Value {
        self.memory.view(b, self.offset, self.pointee)
    }

    fn component_count(self) -> Option<u32> {
        let columns = self.pointee.dimensions().map(|(columns, _)| columns);
        columns.or(self.pointee.is_vector().then(|| self.pointee.lanes()))
    }
}
