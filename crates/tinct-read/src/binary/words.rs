//! Instructions, read in place. A span is a range of words.

use crate::refusal::Result;
use spirv::{Op as Spv, Word};
use tinct_ir::Span;
use tinct_syntax::limits;

pub(crate) const HEADER_LENGTH: u32 = 5;

/// Nine in ten of the instructions in a function, which the walks over one match undecoded.
pub(crate) mod opcode {
    use spirv::{Op, Word};

    pub(crate) const LOAD: Word = Op::Load as Word;
    pub(crate) const STORE: Word = Op::Store as Word;
    pub(crate) const ACCESS_CHAIN: Word = Op::AccessChain as Word;
    pub(crate) const SHUFFLE: Word = Op::VectorShuffle as Word;
    pub(crate) const EXTRACT: Word = Op::CompositeExtract as Word;
    pub(crate) const ADD: Word = Op::FAdd as Word;
    pub(crate) const MULTIPLY: Word = Op::FMul as Word;
}

/// The instructions that modules are mostly made of, by opcode. The `spirv` crate searches for one
/// through a long list of ranges.
static COMMON: [Option<Spv>; 256] = {
    use Spv::*;
    let common = [
        Name,
        MemberName,
        Decorate,
        MemberDecorate,
        TypeInt,
        TypeFloat,
        TypeVector,
        TypeImage,
        TypeSampler,
        TypeArray,
        TypeStruct,
        TypePointer,
        Constant,
        ConstantComposite,
        Variable,
        Load,
        Store,
        AccessChain,
        VectorShuffle,
        CompositeConstruct,
        CompositeExtract,
        CompositeInsert,
        ExtInst,
        SampledImage,
        ImageSampleImplicitLod,
        ImageSampleExplicitLod,
        ImageSampleDrefExplicitLod,
        ConvertFToS,
        ConvertSToF,
        FNegate,
        IAdd,
        FAdd,
        FSub,
        IMul,
        FMul,
        FDiv,
        Dot,
        Select,
        IEqual,
        INotEqual,
        FOrdLessThan,
        FOrdGreaterThanEqual,
        BitwiseAnd,
        Bitcast,
        Phi,
        SelectionMerge,
        Label,
        Branch,
        BranchConditional,
    ];
    let (mut table, mut index) = ([None; _], 0);
    while index < common.len() {
        table[common[index] as usize] = Some(common[index]);
        index += 1;
    }
    table
};

/// A module in the byte order of the host.
#[derive(Clone, Copy)]
pub(crate) struct Words<'a>(pub &'a [Word]);

#[derive(Clone, Copy)]
pub(crate) struct Instruction<'a> {
    pub op: Spv,
    /// The position of its first word.
    pub at: u32,
    /// Every word after the first, the result's type and id included.
    pub operands: &'a [Word],
}

impl<'a> Words<'a> {
    /// Checks the header, and gives the bound on ids that it claims.
    pub(super) fn bound(self) -> Result<u32> {
        let &[magic, version, _, bound, _, ..] = self.0 else {
            fail!(InvalidSpirv, "this is too short to be a SPIR-V module")
        };
        ensure!(magic == spirv::MAGIC_NUMBER, InvalidSpirv, "this lacks SPIR-V's magic number");
        let [_, major, minor, _] = version.to_be_bytes();
        let is_known = major == 1 && minor <= 6;
        ensure!(is_known, InvalidSpirv, "this is SPIR-V {major}.{minor}, not 1.0 to 1.6");
        let limit = limits::SOURCE_SIZE;
        ensure!(size_of_val(self.0) <= limit, LimitExceeded, "a module may have {limit} bytes");
        Ok(bound)
    }

    /// The opcode and the operands of an instruction.
    #[inline(always)]
    pub(crate) fn split(self, at: u32) -> Result<(Word, &'a [Word])> {
        let start = at as usize;
        let first = self.0.get(start).copied().unwrap_or(0);
        match self.0.get(start + 1..start + (first >> 16) as usize) {
            Some(operands) => Ok((first & 0xffff, operands)),
            None => fail!(InvalidSpirv, "the instruction at word {at} is empty or cut short"),
        }
    }

    #[inline(always)]
    pub(crate) fn instruction(self, at: u32) -> Result<Instruction<'a>> {
        let (opcode, operands) = self.split(at)?;
        let Some(op) =
            COMMON.get(opcode as usize).copied().flatten().or_else(|| Spv::from_u32(opcode))
        else {
            fail!(InvalidSpirv, "the instruction at word {at} has the unknown opcode {opcode}")
        };
        Ok(Instruction { op, at, operands })
    }
}

impl<'a> Instruction<'a> {
    pub(crate) fn end(self) -> u32 {
        self.at + 1 + self.operands.len() as u32
    }

    pub(crate) fn span(self) -> Span {
        Span::new(self.at, self.end())
    }

    /// An operand, or 0, which is no id.
    #[inline]
    pub(crate) fn get(self, operand: usize) -> Word {
        self.operands.get(operand).copied().unwrap_or(0)
    }

    /// The first `N` operands.
    #[inline]
    pub(crate) fn take<const N: usize>(self) -> Result<[Word; N]> {
        match self.operands.first_chunk() {
            Some(&operands) => Ok(operands),
            None => fail!(InvalidSpirv, "an operand is missing"),
        }
    }

    /// The operands after the first `count`.
    #[inline]
    pub(crate) fn after(self, count: usize) -> &'a [Word] {
        self.operands.get(count..).unwrap_or_default()
    }

    /// This, less its first `count` operands.
    #[inline]
    pub(crate) fn skip(self, count: usize) -> Instruction<'a> {
        Instruction { operands: self.after(count), ..self }
    }

    /// The bytes of the string that starts at an operand.
    pub(crate) fn string(self, operand: usize) -> impl Iterator<Item = u8> + 'a {
        self.after(operand).iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0)
    }
}
