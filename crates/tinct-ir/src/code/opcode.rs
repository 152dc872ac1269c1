use crate::{BinaryOp, Builtin, Family, Inst, Op, Type, UnaryOp};
use std::ops::{BitOr, BitOrAssign};
use tinct_syntax::each;

/// The kind of an instruction, as a small number. Each operator and built-in function has its own,
/// so that a transform can say exactly which instructions it cares for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opcode(u8);

impl Opcode {
    /// Whatever no transform or analysis asks for by kind.
    pub const OTHER: Opcode = Opcode(0);
    pub const VALUE_PARAM: Opcode = Opcode(1);
    pub const POINTER_PARAM: Opcode = Opcode(2);
    pub const BEGIN: Opcode = Opcode(3);
    /// Of an array or a struct.
    pub const AGGREGATE_LOAD: Opcode = Opcode(4);
    pub const STORE: Opcode = Opcode(5);
    pub const VALUE_INDEX: Opcode = Opcode(6);
    pub const POINTER_INDEX: Opcode = Opcode(7);
    pub const CONVERT_TO_INTEGER: Opcode = Opcode(8);
    pub const CALL: Opcode = Opcode(9);
    pub const LOOP: Opcode = Opcode(10);
    pub const RETURN: Opcode = Opcode(11);
    pub const DISCARD: Opcode = Opcode(12);
    pub const INTEGER_NEGATE: Opcode = Opcode(13);
    pub const SWITCH: Opcode = Opcode(14);
    /// These two are common on floats and need nothing there, so [`Opcode::builtin`] is only that.
    pub const INTEGER_CLAMP: Opcode = Opcode(15);
    pub const INTEGER_DOT: Opcode = Opcode(16);
    /// Of a scalar, vector or matrix.
    pub const PLAIN_LOAD: Opcode = Opcode(17);
    /// Of an array, a struct, a texture or a sampler.
    pub const OPAQUE_LET: Opcode = Opcode(18);

    const FIRST_BINARY: u8 = 19;
    const FIRST_BUILTIN: u8 = Opcode::FIRST_BINARY + 3 * BinaryOp::ALL.len() as u8;
    pub const COUNT: usize = Opcode::FIRST_BUILTIN as usize + Builtin::ALL.len();

    /// The operator, where it gives floats or booleans.
    pub const fn binary(op: BinaryOp) -> Opcode {
        Opcode(Opcode::FIRST_BINARY + 3 * op as u8)
    }

    /// The operator, where it gives `u32`s.
    pub const fn unsigned(op: BinaryOp) -> Opcode {
        Opcode(Opcode::binary(op).0 + 1)
    }

    /// The operator, where it gives `i32`s.
    pub const fn signed(op: BinaryOp) -> Opcode {
        Opcode(Opcode::binary(op).0 + 2)
    }

    pub const fn builtin(builtin: Builtin) -> Opcode {
        Opcode(Opcode::FIRST_BUILTIN + builtin as u8)
    }

    #[inline(always)]
    pub fn of(inst: &Inst) -> Opcode {
        match inst.op {
            Op::Param(_) if inst.ty.is_pointer() => Opcode::POINTER_PARAM,
            Op::Param(_) => Opcode::VALUE_PARAM,
            Op::Begin => Opcode::BEGIN,
            Op::Let(_) if !inst.ty.is_pointer() && inst.ty.scalar().is_none() => Opcode::OPAQUE_LET,
            Op::Load(_) if inst.ty.is_tabled() => Opcode::AGGREGATE_LOAD,
            Op::Load(_) => Opcode::PLAIN_LOAD,
            Op::Store { .. } => Opcode::STORE,
            Op::Index { .. } if inst.ty.is_pointer() => Opcode::POINTER_INDEX,
            Op::Index { .. } => Opcode::VALUE_INDEX,
            Op::Convert(_) if inst.ty.is_integer() => Opcode::CONVERT_TO_INTEGER,
            Op::Call { .. } => Opcode::CALL,
            Op::Loop => Opcode::LOOP,
            Op::Return(_) => Opcode::RETURN,
            Op::Discard => Opcode::DISCARD,
            Op::Unary(UnaryOp::Negate, _) if inst.ty.is_integer() => Opcode::INTEGER_NEGATE,
            Op::Switch(_) => Opcode::SWITCH,
            Op::Binary(op, ..) => {
                // How far `unsigned` and `signed` are from `binary`.
                const BY_SCALAR: [u8; 8] = {
                    let mut steps = [0; 8];
                    (steps[Type::U32.index()], steps[Type::I32.index()]) = (1, 2);
                    steps
                };
                Opcode(Opcode::binary(op).0 + BY_SCALAR[inst.ty.with_lanes(1).index()])
            }
            Op::Builtin { builtin: Builtin::Clamp, .. } if inst.ty.is_integer() => {
                Opcode::INTEGER_CLAMP
            }
            Op::Builtin { builtin: Builtin::Dot, .. } if inst.ty.is_integer() => {
                Opcode::INTEGER_DOT
            }
            Op::Builtin { builtin, .. } => Opcode::builtin(builtin),
            _ => Opcode::OTHER,
        }
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A set of [`Opcode`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OpSet([u64; 4]);

const _: () = assert!(Opcode::COUNT <= 256);

impl OpSet {
    pub const EMPTY: OpSet = OpSet([0; 4]);

    /// The functions that compare neighbouring fragments.
    pub const DERIVATIVES: OpSet = OpSet::family(Family::Derivative).union(OpSet::builtins(&[
        Builtin::TextureSample,
        Builtin::TextureSampleBias,
        Builtin::TextureSampleCompare,
    ]));

    pub const fn of(opcodes: &[Opcode]) -> OpSet {
        let mut set = OpSet::EMPTY;
        each!(opcode in opcodes => set.insert(opcode));
        set
    }

    pub const fn builtins(builtins: &[Builtin]) -> OpSet {
        let mut set = OpSet::EMPTY;
        each!(builtin in builtins => set.insert(Opcode::builtin(builtin)));
        set
    }

    /// The operators, where they give integers of either kind.
    pub const fn integers(operators: &[BinaryOp]) -> OpSet {
        let mut set = OpSet::EMPTY;
        each!(op in operators => {
            set.insert(Opcode::unsigned(op));
            set.insert(Opcode::signed(op));
        });
        set
    }

    /// Every function of a family. This goes through them all, so keep the result in a `const`.
    pub const fn family(family: Family) -> OpSet {
        let mut set = OpSet::EMPTY;
        each!(builtin in Builtin::ALL => if builtin.family() as u8 == family as u8 {
            set.insert(Opcode::builtin(builtin));
        });
        set
    }

    #[inline]
    pub const fn insert(&mut self, opcode: Opcode) {
        self.0[opcode.index() / 64] |= 1 << (opcode.index() % 64);
    }

    #[inline]
    pub const fn contains(&self, opcode: Opcode) -> bool {
        self.0[opcode.index() / 64] >> (opcode.index() % 64) & 1 != 0
    }

    /// Whether the set has a call of `builtin`, on any type.
    pub fn calls(&self, builtin: Builtin) -> bool {
        self.contains(Opcode::builtin(builtin))
            || (builtin == Builtin::Clamp && self.contains(Opcode::INTEGER_CLAMP))
            || (builtin == Builtin::Dot && self.contains(Opcode::INTEGER_DOT))
    }

    pub const fn union(self, other: OpSet) -> OpSet {
        let (a, b) = (self.0, other.0);
        OpSet([a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]])
    }

    pub fn without(self, other: OpSet) -> OpSet {
        OpSet(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    pub fn intersects(self, other: OpSet) -> bool {
        self.0.iter().zip(other.0).fold(0, |shared, (a, b)| shared | a & b) != 0
    }
}

impl BitOr for OpSet {
    type Output = OpSet;

    fn bitor(self, other: OpSet) -> OpSet {
        self.union(other)
    }
}

impl BitOrAssign for OpSet {
    fn bitor_assign(&mut self, other: OpSet) {
        *self = self.union(other);
    }
}
