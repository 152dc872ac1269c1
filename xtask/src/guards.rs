//! How many of the guards that shaders would need are proven needless.

use crate::compiler;
use anyhow::{Result, anyhow};
use std::collections::BTreeMap;
use std::path::Path;
use tinct_ir::BinaryOp::{Divide, Remainder, ShiftLeft, ShiftRight};
use tinct_ir::{Inst, Module, Op};
use tinct_transform::engine;
use tinct_transform::transforms::{EntryPointById, ProveSafety, SubstituteOverrides};

/// For each kind of guard, how many are proven needless, and how many there are.
type Counts = BTreeMap<&'static str, [usize; 2]>;

pub(crate) fn report(corpus: &Path) -> Result<()> {
    let mut counts = Counts::new();
    for row in corpus::shaders(corpus, "real-world")? {
        let refused = |why: &str| anyhow!("Tinct refuses {}: {why}", row.id);
        let program = compiler::check(&row.wgsl).map_err(|why| refused(&why))?;
        let values = compiler::complete_overrides(&program, &row.constants);
        let substitute = SubstituteOverrides { values, keep_others: false };
        let checked = tinct_check::check(&row.wgsl, &tinct::Features::ALL);
        let module = checked.module.expect("it has just been accepted");
        for (entry_point, ..) in module.entry_points() {
            let proven =
                engine::run(&module, &[&EntryPointById(entry_point), &substitute, &ProveSafety]);
            count(&proven.map_err(|error| refused(&error.message))?, &mut counts);
        }
    }
    println!("{:<28} removed      of   share", "");
    for (kind, [proven, all]) in counts {
        println!("{kind:<28} {proven:>7} {all:>7} {:>6.1}%", 100.0 * proven as f64 / all as f64);
    }
    Ok(())
}

fn count(module: &Module, counts: &mut Counts) {
    for (_, function) in module.live_functions() {
        let body = &function.body;
        for (id, inst) in body.iter() {
            if let Some(kind) = guard(module, body, inst) {
                let [proven, all] = counts.entry(kind).or_default();
                *proven += usize::from(body.is_proven(id));
                *all += 1;
            }
        }
    }
}

/// A constant index, divisor or shift does not count, as it takes no analysis to judge one.
fn guard(module: &Module, body: &tinct_ir::Body, inst: &Inst) -> Option<&'static str> {
    let (kind, operand) = match inst.op {
        Op::Loop => return Some("loop guards"),
        Op::Index { base, index } => {
            let (_, length) = module.types.elements(module.type_of(body, base).pointee())?;
            let is_fixed = length.fixed().is_some();
            (
                if is_fixed { "clamps to a fixed length" } else { "clamps to a buffer's length" },
                index,
            )
        }
        Op::Binary(Divide | Remainder, _, by) if inst.ty.is_integer() => ("division guards", by),
        Op::Binary(ShiftLeft | ShiftRight, _, by) => ("shift masks", by),
        _ => return None,
    };
    operand.as_const().is_none().then_some(kind)
}
