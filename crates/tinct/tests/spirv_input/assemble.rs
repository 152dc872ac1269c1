//! Just enough of an assembler for these tests. Instructions end in `;`, and have no `Op`.

use rspirv::spirv::*;
use std::collections::HashMap;

/// The types and constants that every test may use.
const PRELUDE: &str = "
    %void = TypeVoid; %fn = TypeFunction %void; %bool = TypeBool; %true = ConstantTrue %bool;
    %u = TypeInt 32 0; %i = TypeInt 32 1; %f = TypeFloat 32;
    %f2 = TypeVector %f 2; %f3 = TypeVector %f 3; %f4 = TypeVector %f 4; %u3 = TypeVector %u 3;
    %0 = Constant %u 0; %1 = Constant %u 1; %2 = Constant %u 2; %3 = Constant %u 3;
    %4 = Constant %u 4; %10 = Constant %u 10; %one = Constant %f 1.0;";

/// `declarations` name the entry point. `code` follows the first label of `%main`.
pub(crate) fn module(declarations: &str, code: &str) -> Vec<u32> {
    let text = format!(
        "Capability 1; MemoryModel 0 1; %glsl = ExtInstImport 'GLSL.std.450'; {PRELUDE} {declarations}
         %main = Function %void 0 %fn; %entry = Label; {code} FunctionEnd;"
    );
    let (mut words, mut ids) = (vec![MAGIC_NUMBER, 0x0001_0300, 0, 0, 0], HashMap::new());
    let opcodes: HashMap<_, _> =
        (0..5400).filter_map(|n| Some((format!("{:?}", Op::from_u32(n)?), n))).collect();
    for instruction in text.split(';').filter(|it| !it.trim().is_empty()) {
        let mut tokens = Vec::from_iter(instruction.split_whitespace());
        if tokens.get(1) == Some(&"=") {
            let result = tokens.drain(..2).next().unwrap();
            let has_no_type = ["Type", "Label", "ExtInstImport", "String"]
                .iter()
                .any(|it| tokens[0].starts_with(it));
            tokens.insert(if has_no_type { 1 } else { 2 }, result);
        }
        let start = words.len();
        words.push(opcodes[tokens[0]]);
        for &token in &tokens[1..] {
            let next = ids.len() as u32 + 1;
            if token.starts_with('%') {
                words.push(*ids.entry(token).or_insert(next));
            } else if token.starts_with('\'') {
                let bytes = [token.trim_matches('\'').as_bytes(), &[0; 4]].concat();
                words.extend(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes));
            } else {
                words.push(literal(token, tokens[0]));
            }
        }
        words[start] |= ((words.len() - start) as u32) << 16;
    }
    words[3] = ids.len() as u32 + 1;
    words
}

fn literal(token: &str, op: &str) -> u32 {
    let named = || match op {
        "EntryPoint" => token.parse::<ExecutionModel>().ok().map(|it| it as u32),
        "ExecutionMode" => token.parse::<ExecutionMode>().ok().map(|it| it as u32),
        "TypePointer" | "Variable" => token.parse::<StorageClass>().ok().map(|it| it as u32),
        "SpecConstantOp" => {
            (0..400).find(|&n| format!("{:?}", Op::from_u32(n)) == format!("Some({token})"))
        }
        _ => {
            let decoration = token.parse::<Decoration>().map(|it| it as u32);
            decoration.or(token.parse::<BuiltIn>().map(|it| it as u32)).ok()
        }
    };
    let number = token.parse::<i64>().map(|it| it as u32).or(token.parse().map(f32::to_bits));
    number.ok().or_else(named).unwrap_or_else(|| panic!("`{token}` means nothing in `{op}`"))
}
