//! SPIR-V as text that `spirv-as` takes, with the shader's names in place of numbers.
//!
//! rspirv parses the module. Its own printer is of no use here, as it reads an `f16` constant as an
//! `f32`, shows every case selector as unsigned, and escapes strings in Rust's way.

use anyhow::{Result, anyhow};
use half::f16;
use rspirv::binary::Disassemble;
use rspirv::dr::{Instruction, Operand};
use rspirv::spirv::{GlslStd450Op, Op, Word};
use std::collections::{HashMap, HashSet};

const RESULT_WIDTH: usize = 20;

pub(super) fn disassemble(words: &[u32]) -> Result<String> {
    let module = rspirv::dr::load_words(words);
    let module = module.map_err(|error| anyhow!("cannot disassemble the output: {error}"))?;
    let mut printer = Printer::default();
    module.all_inst_iter().for_each(|instruction| printer.learn(instruction));

    let (major, minor) = module.header.as_ref().map_or((0, 0), |header| header.version());
    let lines = module.all_inst_iter().map(|instruction| printer.line(instruction));
    Ok(format!("; SPIR-V\n; Version: {major}.{minor}\n{}", String::from_iter(lines)))
}

/// How a literal number of some type is read.
#[derive(Clone, Copy)]
enum Number {
    Unsigned,
    Signed,
    Half,
    Float,
}

#[derive(Default)]
struct Printer {
    names: HashMap<Word, String>,
    taken: HashSet<String>,
    /// For each scalar type, and each value of one.
    numbers: HashMap<Word, Number>,
}

impl Printer {
    fn learn(&mut self, instruction: &Instruction) {
        use Operand::{IdRef, LiteralBit32, LiteralString, StorageClass};
        let (opcode, operands) = (instruction.class.opcode, &instruction.operands[..]);
        if let (Op::Name, [IdRef(id), LiteralString(name)]) = (opcode, operands) {
            return self.name(*id, name);
        }
        let Some(id) = instruction.result_id else { return };
        let of_type = instruction.result_type.and_then(|ty| self.numbers.get(&ty).copied());
        let (number, name) = match (opcode, operands) {
            (Op::TypeInt, [_, LiteralBit32(0)]) => (Some(Number::Unsigned), "uint".to_owned()),
            (Op::TypeInt, _) => (Some(Number::Signed), "int".to_owned()),
            (Op::TypeFloat, [LiteralBit32(16)]) => (Some(Number::Half), "half".to_owned()),
            (Op::TypeFloat, _) => (Some(Number::Float), "float".to_owned()),
            (Op::TypeVoid, _) => (None, "void".to_owned()),
            (Op::TypeBool, _) => (None, "bool".to_owned()),
            (Op::TypeVector, [IdRef(lane), LiteralBit32(count)]) => {
                (None, format!("v{count}{}", self.id(*lane)))
            }
            (Op::TypeMatrix, [IdRef(column), LiteralBit32(count)]) => {
                (None, format!("mat{count}{}", self.id(*column)))
            }
            (Op::TypePointer, [StorageClass(class), IdRef(pointee)]) => {
                (None, format!("_ptr_{class:?}_{}", self.id(*pointee)))
            }
            (Op::Constant, [LiteralBit32(bits)]) => {
                let ty = instruction.result_type.map(|ty| self.id(ty)).unwrap_or_default();
                (of_type, format!("{ty}_{}", literal(*bits, of_type).replace('-', "n")))
            }
            _ => (of_type, String::new()),
        };
        self.numbers.extend(number.map(|number| (id, number)));
        self.name(id, &name);
    }

    /// An id keeps its first name, made into a plain ASCII word that no other id has.
    fn name(&mut self, id: Word, wanted: &str) {
        if wanted.is_empty() || self.names.contains_key(&id) {
            return;
        }
        let mut name = wanted.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        while !self.taken.insert(name.clone()) {
            name = format!("{name}_{id}");
        }
        self.names.insert(id, name);
    }

    fn id(&self, id: Word) -> String {
        self.names.get(&id).cloned().unwrap_or_else(|| id.to_string())
    }

    fn line(&self, instruction: &Instruction) -> String {
        let typed_by = match instruction.class.opcode {
            Op::Constant => instruction.result_type,
            Op::Switch => instruction.operands.first().and_then(Operand::id_ref_any),
            _ => None,
        };
        let number = typed_by.and_then(|id| self.numbers.get(&id).copied());
        let ty = instruction.result_type.map(Operand::IdRef);
        let operands = ty.iter().chain(&instruction.operands);
        let operands = operands.map(|operand| format!(" {}", self.operand(operand, number)));
        let result = instruction.result_id.map(|id| format!("%{} =", self.id(id)));
        let (result, opcode) = (result.unwrap_or_default(), instruction.class.opname);
        format!("{result:>RESULT_WIDTH$} Op{opcode}{}\n", String::from_iter(operands))
    }

    fn operand(&self, operand: &Operand, number: Option<Number>) -> String {
        match operand {
            _ if let Some(id) = operand.id_ref_any() => format!("%{}", self.id(id)),
            Operand::LiteralBit32(bits) => literal(*bits, number),
            // Every string is a name, and no name has a quote or a backslash in it.
            Operand::LiteralString(text) => format!("\"{text}\""),
            // Tinct imports no other set of instructions.
            Operand::LiteralExtInstInteger(code)
                if let Some(op) = GlslStd450Op::from_u32(*code) =>
            {
                format!("{op:?}")
            }
            _ => operand.disassemble(),
        }
    }
}

fn literal(bits: u32, number: Option<Number>) -> String {
    match number {
        None | Some(Number::Unsigned) => bits.to_string(),
        Some(Number::Signed) => bits.cast_signed().to_string(),
        // The assembler rounds towards zero, so a half needs every digit.
        Some(Number::Half) => format!("{:?}", f16::from_bits(bits as u16).to_f64()),
        Some(Number::Float) => format!("{:?}", f32::from_bits(bits)),
    }
}
