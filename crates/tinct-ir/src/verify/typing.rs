//! That each instruction's operands and result have types that go together.

use super::{Verdict, ensure};
use crate::eval::Operation;
use crate::{Access, AddressSpace, BinaryOp, Body, Builtin, Count, Function, FunctionId, Inst};
use crate::{Module, Op, Traits, Type, Value, overload};
use hashbrown::HashSet;
use smallvec::SmallVec;

/// Any instruction of a function but a load or a store.
pub(super) fn statement(typed: Typed, function: &Function, inst: &Inst) -> Verdict {
    let (ty, operands) = (inst.ty, typed.types);
    match inst.op {
        Op::Param(_) => {
            ensure!(ty != Type::VOID, "a parameter has no type");
            Ok(())
        }
        Op::Var(_) => {
            typed.constructible(operands[0])?;
            typed.gives(Type::pointer(AddressSpace::Function, operands[0], Access::ReadWrite))
        }
        Op::Let(_) => typed.gives(operands[0]),
        Op::Call { callee, .. } => typed.call(callee),
        Op::Override(_) => Err("only the graph of overrides may name one".to_owned()),
        Op::ShortCircuit(op, _) if !matches!(op, BinaryOp::LogicalAnd | BinaryOp::LogicalOr) => {
            Err(format!("`{op}` does not short-circuit"))
        }
        Op::If(_) | Op::Then(_) | Op::ShortCircuit(..) | Op::BreakUnless(_) | Op::BreakIf(_) => {
            typed.takes(&[Type::BOOL]).and(typed.gives(Type::VOID))
        }
        Op::EndShortCircuit(_) => typed.takes(&[Type::BOOL]).and(typed.gives(Type::BOOL)),
        Op::Switch(_) => typed.switch().and(typed.gives(Type::VOID)),
        Op::Return(_) => {
            let result = Some(function.header.result).filter(|&result| result != Type::VOID);
            typed.takes(result.as_slice()).and(typed.gives(Type::VOID))
        }
        op => Operation::of(op).map_or_else(|| typed.gives(Type::VOID), |op| typed.operation(op)),
    }
}

/// A node of the graph of overrides.
pub(super) fn override_node(module: &Module, node: &Inst) -> Verdict {
    let (graph, mut operands) = (&module.overrides.graph, Operands::default());
    graph
        .operands(node.op)
        .for_each(|operand| operands.push(operand, module.type_of(graph, operand)));
    let typed = operands.typed(module, node.ty);
    if let Op::Override(id) = node.op {
        let declared = module.overrides[id];
        ensure!(declared.ty.is_scalar(), "an override is not a scalar");
        let initial = declared.initializer.map(|value| module.type_of(&Body::default(), value));
        return typed.gives(declared.ty).and(typed.gives(initial.unwrap_or(declared.ty)));
    }
    let operation = Operation::of(node.op).filter(|operation| operation.is_const());
    typed.operation(operation.ok_or("this cannot be evaluated")?)
}

/// The operands of one instruction after another.
#[derive(Default)]
pub(super) struct Operands {
    values: Vec<Value>,
    types: Vec<Type>,
}

impl Operands {
    pub(super) fn clear(&mut self) {
        self.values.clear();
        self.types.clear();
    }

    #[inline]
    pub(super) fn push(&mut self, operand: Value, ty: Type) {
        self.values.push(operand);
        self.types.push(ty);
    }

    pub(super) fn typed<'a>(&'a self, module: &'a Module, ty: Type) -> Typed<'a> {
        Typed { module, ty, operands: &self.values, types: &self.types }
    }
}

/// An instruction, with the types of its operands.
#[derive(Clone, Copy)]
pub(super) struct Typed<'a> {
    module: &'a Module,
    ty: Type,
    operands: &'a [Value],
    types: &'a [Type],
}

impl<'a> Typed<'a> {
    #[inline(always)]
    pub(super) fn new(
        module: &'a Module,
        ty: Type,
        operands: &'a [Value],
        types: &'a [Type],
    ) -> Self {
        Typed { module, ty, operands, types }
    }

    #[inline(always)]
    pub(super) fn load(&self) -> Verdict {
        self.gives(self.memory(Access::Write)?)
    }

    #[inline(always)]
    pub(super) fn store(&self) -> Verdict {
        let (stored, value) = (self.memory(Access::Read)?, self.types[1]);
        let spell = |ty| self.module.spell(ty);
        ensure!(value == stored, "it stores `{}`, not `{}`", spell(stored), spell(value));
        self.gives(Type::VOID)
    }

    #[cold]
    fn spell(&self, types: &[Type]) -> String {
        let spelled: Vec<_> = types.iter().map(|&ty| self.module.spell(ty).to_string()).collect();
        format!("({})", spelled.join(", "))
    }

    #[inline(always)]
    fn gives(&self, ty: Type) -> Verdict {
        ensure!(self.ty == ty, "the result should be `{}`", self.module.spell(ty));
        Ok(())
    }

    fn takes(&self, params: &[Type]) -> Verdict {
        let found = self.types;
        ensure!(found == params, "it takes {}, not {}", self.spell(params), self.spell(found));
        Ok(())
    }

    #[cold]
    fn unfit(self) -> String {
        format!("it cannot give this type from {}", self.spell(self.types))
    }

    #[inline(always)]
    fn constructible(&self, ty: Type) -> Verdict {
        let is_value =
            ty.lanes() != 0 || self.module.types.traits(ty).contains(Traits::CONSTRUCTIBLE);
        ensure!(is_value, "`{}` is no value", self.module.spell(ty));
        Ok(())
    }

    /// What the first operand points at, which must not have the access mode `denied`.
    #[inline(always)]
    fn memory(&self, denied: Access) -> Result<Type, String> {
        let pointer = self.types[0];
        let allowed = pointer.is_pointer() && pointer.access() != denied;
        ensure!(allowed, "it cannot go through `{}`", self.module.spell(pointer));
        self.constructible(pointer.pointee())?;
        Ok(pointer.pointee())
    }

    fn call(&self, callee: FunctionId) -> Verdict {
        let callee = &self.module.functions[callee];
        ensure!(callee.header.entry.is_none(), "it calls an entry point");
        let params: SmallVec<[_; 8]> = callee.params().map(|(_, param)| param.ty).collect();
        self.takes(&params).and(self.gives(callee.header.result))
    }

    fn switch(&self) -> Verdict {
        let selector = self.types.first().copied();
        ensure!(matches!(selector, Some(Type::I32 | Type::U32)), "the selector is no integer");
        let mut seen = HashSet::new();
        for (&case, &ty) in self.operands.iter().zip(self.types).skip(1) {
            ensure!(case.as_const().is_some(), "{case:?} is no constant");
            ensure!(Some(ty) == selector, "{case:?} is not of the selector's type");
            ensure!(seen.insert(case), "{case:?} comes twice");
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn operation(&self, operation: Operation) -> Verdict {
        let (ty, operands) = (self.ty, self.types);
        let result = match operation {
            Operation::Builtin(builtin) => return self.builtin(builtin),
            Operation::Construct => self.constructs().then_some(ty),
            Operation::Convert => self.converts().then_some(ty),
            Operation::Component(index) => self.component(index),
            Operation::Index => {
                let element = self.module.types.elements(operands[0].pointee());
                let element = element.filter(|_| matches!(operands[1], Type::I32 | Type::U32));
                element.map(|(element, _)| operands[0].with_pointee(element))
            }
            Operation::Swizzle(lanes) => {
                let vector = operands[0];
                let fits =
                    |at| (at >= ty.lanes()) | (u32::from(lanes[at as usize]) < vector.lanes());
                let in_bounds = fits(0) & fits(1) & fits(2) & fits(3);
                (vector.is_vector() && ty.is_vector() && in_bounds)
                    .then(|| vector.with_lanes(ty.lanes()))
            }
            Operation::Unary(op) => overload::unary(op, operands[0]),
            Operation::Binary(op) => {
                overload::binary(op, operands[0], operands[1], false).map(|found| found.result)
            }
        };
        self.gives(result.ok_or_else(|| self.unfit())?)
    }

    #[inline(always)]
    fn component(&self, index: u32) -> Option<Type> {
        let (types, base) = (&self.module.types, self.types[0]);
        // An array of unknown length still has a first element.
        let first = || types.elements(base.pointee()).filter(|_| index == 0);
        types.checked_component(base, index).or_else(|| Some(base.with_pointee(first()?.0)))
    }

    fn constructs(&self) -> bool {
        let (types, ty, parts) = (&self.module.types, self.ty, self.types);
        if ty.is_vector() {
            let lanes: u32 = parts.iter().map(|part| part.lanes()).sum();
            let alike = |part: &Type| part.lanes() != 0 && part.scalar() == ty.scalar();
            return parts.iter().all(alike) && (lanes == 1 || lanes == ty.lanes());
        }
        match (types.structure(ty), types.elements(ty)) {
            (Some(structure), _) => structure.members.iter().map(|member| &member.ty).eq(parts),
            (_, Some((element, count))) => {
                count == Count::Fixed(parts.len() as u32) && parts.iter().all(|&p| p == element)
            }
            _ => false,
        }
    }

    fn converts(&self) -> bool {
        let (from, to) = (self.types[0], self.ty);
        match (from.scalar(), to.scalar()) {
            (Some(source), Some(target)) => {
                let matrix_fits = !from.is_matrix() || (source.is_float() && target.is_float());
                !from.is_atomic() && matrix_fits && from.with_scalar(target) == to
            }
            _ => overload::buffer_converts(&self.module.types, from, to),
        }
    }

    fn builtin(&self, builtin: Builtin) -> Verdict {
        let types = &self.module.types;
        // Unlike WGSL, the IR can view a word as an atomic.
        let is_atomic = self.ty.pointee().is_atomic();
        let ty = if is_atomic { self.ty.with_pointee(Type::U32) } else { self.ty };
        let template = match builtin {
            Builtin::Bitcast => Some(ty),
            Builtin::BufferView | Builtin::BufferArrayView => Some(ty.pointee()),
            _ => None,
        };
        let signature = overload::builtin(types, builtin, template, self.types, false);
        let signature = signature.filter(|signature| signature.gives(types, ty));
        let signature = signature.ok_or_else(|| self.unfit())?;
        for (index, arg) in self.operands.iter().enumerate() {
            let allowed = !signature.needs_const(index) || arg.as_const().is_some();
            ensure!(allowed, "argument {index} is no constant");
        }
        Ok(())
    }
}
