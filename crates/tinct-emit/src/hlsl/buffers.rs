//! Constant buffers, byte-address buffers, and atomics there and in workgroup memory.

use super::Hlsl;
use crate::text::{Context, Ident, Printer};
use tinct_ir::{BinaryOp, Builtin, InstId, List, Op, Scalar, Type, Value};

/// A byte of a buffer.
#[derive(Clone, Copy)]
struct Place {
    buffer: Value,
    offset: Value,
}

impl Printer<'_, Hlsl> {
    /// Declares what may be part of a constant buffer, where each of WGSL's columns takes a row.
    pub(super) fn laid_out(&mut self, ty: Type, name: Ident) {
        if self.innermost_element(ty).is_matrix() {
            self.write("row_major ");
        }
        self.declarator(ty, name);
    }

    /// The arguments of the view that a pointer is, if it leads into a storage buffer.
    #[inline(always)]
    pub(super) fn view_behind(&self, pointer: Value) -> Option<List> {
        let Op::Builtin { args, .. } = self.body.definition(pointer)?.op else { return None };
        Some(args)
    }

    fn place(&self, view: List) -> Place {
        Place { buffer: self.body[view][0], offset: self.body[view][1] }
    }

    #[inline(never)]
    pub(super) fn buffer_load(&mut self, view: List, ty: Type) {
        self.open_access(self.place(view), ".Load", ty);
        self.write(")");
    }

    #[inline(never)]
    pub(super) fn buffer_store(&mut self, view: List, value: Value) {
        self.open_access(self.place(view), ".Store", self.type_of(value));
        self.write(", ");
        self.value(value, Context::WHOLE);
        self.write(")");
    }

    /// `buffer.Load3(offset`, or `buffer.Load<float16_t3>(offset`
    #[inline(always)]
    fn open_access(&mut self, place: Place, method: &str, ty: Type) {
        self.value(place.buffer, Context::POSTFIXED);
        self.write(method);
        if ty.scalar() == Some(Scalar::F16) {
            self.write("<");
            self.ty(ty);
            self.write(">");
        } else if ty.is_vector() {
            self.integer(ty.lanes());
        }
        self.write("(");
        self.value(place.offset, Context::WHOLE);
    }

    #[inline(never)]
    pub(super) fn buffer_length(&mut self, buffer: Value) {
        self.call_helper("buffer_length", Type::U32, &[("buffer", buffer)], |p| {
            p.line("uint bytes;");
            p.line("buffer.GetDimensions(bytes);");
            p.line("return bytes;");
        });
    }

    /// HLSL's atomics are statements, which give the old value through their last argument.
    #[inline(never)]
    pub(super) fn atomic(&mut self, id: InstId, builtin: Builtin, args: &[Value]) {
        use Builtin::*;
        let ty = self.type_of(args[0]).pointee().with_lanes(1);
        let old = match builtin {
            AtomicCompareExchangeWeak => Some(self.fresh_local("old_value")),
            _ if self.is_used(id) => Some(self.name_local(id)),
            AtomicStore | AtomicExchange => Some(self.fresh_local("old_value")),
            _ => None,
        };
        if let Some(old) = old {
            self.start_line();
            self.declarator(ty, old);
            self.write(";\n");
        }
        self.interlocked(builtin, ty, args, old);
        if let Some(old) = old.filter(|_| builtin == AtomicCompareExchangeWeak && self.is_used(id))
        {
            self.exchange_result(id, old, args[1]);
        }
    }

    fn interlocked(&mut self, builtin: Builtin, ty: Type, args: &[Value], old: Option<Ident>) {
        use Builtin::*;
        let place = self.view_behind(args[0]).map(|view| self.place(view));
        self.start_line();
        if let Some(Place { buffer, .. }) = place {
            self.value(buffer, Context::POSTFIXED);
            self.write(".");
        }
        self.write(match builtin {
            AtomicAdd | AtomicSub => "InterlockedAdd(",
            AtomicAnd => "InterlockedAnd(",
            AtomicOr | AtomicLoad => "InterlockedOr(",
            AtomicXor => "InterlockedXor(",
            AtomicMax => "InterlockedMax(",
            AtomicMin => "InterlockedMin(",
            AtomicExchange | AtomicStore => "InterlockedExchange(",
            _ => "InterlockedCompareExchange(",
        });
        self.value(place.map_or(args[0], |place| place.offset), Context::WHOLE);
        self.write(", ");
        match builtin {
            AtomicLoad => self.write(if ty == Type::I32 { "int(0)" } else { "0u" }),
            AtomicSub => self.signed_as(ty, |p| {
                p.write("0u - ");
                p.unsigned(args[1], Context::right_of(BinaryOp::Subtract));
            }),
            _ => self.separated(&args[1..], |p, &arg| p.typed(arg, Context::WHOLE)),
        }
        if let Some(old) = old {
            self.write(", ");
            self.ident(old);
        }
        self.write(");\n");
    }

    fn exchange_result(&mut self, id: InstId, old: Ident, expected: Value) {
        let result = self.name_local(id);
        self.start_line();
        self.declarator(self.body[id].ty, result);
        self.write(" = {");
        self.separated([old, old], Self::ident);
        self.write(" == ");
        self.value(expected, Context::right_of(BinaryOp::Equal));
        self.write("};\n");
    }
}
