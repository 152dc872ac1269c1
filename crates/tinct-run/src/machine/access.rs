//! The built-in functions that take a pointer: lengths, views and atomics.

use super::Machine;
use super::invocation::Invocation;
use crate::Result;
use crate::bytes::{self, Pointer};
use crate::code::Slot;
use smallvec::smallvec;
use tinct_ir::Builtin::{self, *};
use tinct_ir::eval::Operation;
use tinct_ir::eval::run_time::{self, Operand};
use tinct_ir::{BinaryOp, Code, Family, Number, Properties};

impl Machine<'_> {
    pub(super) fn access(
        &mut self,
        me: &mut Invocation,
        builtin: Builtin,
        to: Slot,
        args: &[Slot],
    ) -> Result {
        let pointer = me.pointer(args[0].at);
        match builtin {
            ArrayLength => {
                let tail = self.module.types.runtime_tail(args[0].ty.pointee());
                let (_, stride) = tail.expect("a runtime-sized array");
                bytes::set_word(&mut me.memory, to.at, pointer.rest() / stride);
            }
            BufferLength => bytes::set_word(&mut me.memory, to.at, pointer.end),
            BufferView | BufferArrayView => {
                self.view(me, pointer, to, args)?.write(&mut me.memory, to.at);
            }
            _ if builtin.family() == Family::Atomic => self.atomic(me, builtin, pointer, to, args),
            _ => self.texture_call(me, builtin, pointer.region, to, args)?,
        }
        Ok(())
    }

    fn view(&self, me: &Invocation, buffer: Pointer, to: Slot, args: &[Slot]) -> Result<Pointer> {
        let (types, viewed) = (&self.module.types, to.ty.pointee());
        let word = |slot: &Slot| bytes::word(&me.memory, slot.at);
        let offset = word(&args[1]) & !(types.facts(viewed).align - 1);
        let (view, least) = (buffer.plus(offset), types.least_size(viewed));
        let size = args.get(2).map(word).map_or(view.rest(), |size| {
            let (head, stride) = types.runtime_tail(viewed).expect("a runtime-sized array");
            size - size.saturating_sub(head) % stride
        });
        if least <= size.into() && size <= view.rest() {
            return Ok(Pointer { end: offset + size, ..view });
        }
        if self.module.properties.contains(Properties::IN_BOUNDS) {
            return Ok(Pointer { region: Pointer::NOWHERE, offset: 0, end: 0 });
        }
        let (name, length) = (self.module.spell(viewed), buffer.end);
        let message = match args.get(2).map(word) {
            Some(size) if least > size.into() => {
                format!("a view of {size} bytes is out of bounds for `{name}`, which needs {least}")
            }
            _ => format!(
                "a view of {} bytes at offset {offset} is out of bounds for a buffer of {length}",
                least.max(size.into())
            ),
        };
        Err(self.fault(me, Code::InvalidBufferView, message))
    }

    fn atomic(
        &mut self,
        me: &mut Invocation,
        builtin: Builtin,
        at: Pointer,
        to: Slot,
        args: &[Slot],
    ) {
        let memory = &mut self.regions[at.region as usize].bytes;
        let scalar = args[0].ty.pointee().scalar().expect("an atomic");
        let old = bytes::number(memory, at.offset, scalar);
        let arg = |index: usize| me.number(args[index]);
        let combined = |op| run_time::binary(op, old, arg(1));
        let mut result = [old; 2];
        let new = match builtin {
            AtomicLoad => old,
            AtomicStore | AtomicExchange => arg(1),
            AtomicAdd => combined(BinaryOp::Add),
            AtomicSub => combined(BinaryOp::Subtract),
            AtomicAnd => combined(BinaryOp::And),
            AtomicOr => combined(BinaryOp::Or),
            AtomicXor => combined(BinaryOp::Xor),
            AtomicMax | AtomicMin => {
                let pick = Operation::Builtin(if builtin == AtomicMax { Max } else { Min });
                let both = [Operand { ty: to.ty, lanes: smallvec![old] }, me.operand(args[1])];
                run_time::compute(pick, to.ty, &both)[0]
            }
            _ => {
                result[1] = Number::Bool(old == arg(1));
                if old == arg(1) { arg(2) } else { old }
            }
        };
        bytes::set_number(memory, at.offset, new);
        if builtin != AtomicStore {
            bytes::set_lanes(&self.module.types, &mut me.memory, to.at, to.ty, &result);
        }
    }
}
