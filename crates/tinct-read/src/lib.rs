//! From a SPIR-V module to IR that means what WGSL means.
//!
//! - `binary` decodes the words once, to find where everything is and how resources are used.
//! - `declare` makes the types, constants, variables and entry points.
//! - `flow` turns each function's blocks into nested constructs, and `code` translates what is in
//!   them.
//! - `explain` says where in the module, and in its source, each error is.
//!
//! The input is not trusted. The translation checks only what it relies on itself. Its result then
//! goes through the IR's verifier and the checker's rules, so it is as sound as checked WGSL.

#[macro_use]
mod refusal;

mod binary;
mod code;
mod declare;
mod explain;
mod flow;
mod meanings;
mod options;
mod reader;

pub use options::{Options, SamplerMapping};

use binary::{Index, Words};
use explain::explain;
use reader::Reader;
use refusal::Refusal;
use std::borrow::Cow;
use tinct_ir::{Code, Diagnostic, Module, OpSet};

/// How often a module is translated in search of the loads that must be `workgroupUniformLoad`.
const MAX_ATTEMPTS: usize = 8;

/// Reads a module in either byte order. The result is frozen.
pub fn read(words: &[u32], options: &Options) -> Result<Module, Vec<Diagnostic>> {
    let native: Cow<[u32]> = match words.first() {
        Some(magic) if magic.swap_bytes() == spirv::MAGIC_NUMBER => {
            words.iter().map(|word| word.swap_bytes()).collect()
        }
        _ => words.into(),
    };
    let words = Words(&native);
    let index = Index::new(words).map_err(|refusal| explain(words, &[refusal.into()]))?;
    translate(&index, options).map_err(|errors| explain(words, &errors))
}

/// A load between two barriers stays a plain load if uniformity can do without more. Otherwise
/// they all become `workgroupUniformLoad`, but for those that the analysis then objects to.
fn translate(index: &Index, options: &Options) -> Result<Module, Vec<Diagnostic>> {
    let exempt =
        if options.allow_non_uniform_derivatives { OpSet::DERIVATIVES } else { OpSet::EMPTY };
    let (mut uniform_loads, mut attempts) = (Vec::new(), 0);
    loop {
        let read = Reader::new(index, options, &uniform_loads).run();
        let (mut module, candidates) = read.map_err(|refusal| vec![refusal.into()])?;
        module.keep_all();
        // Few modules use a value outside its block, and the verifier looks for that anyway.
        if tinct_ir::find_flaw(&module).is_err() {
            flow::mend_scopes(&mut module);
            tinct_ir::find_flaw(&module).map_err(|flaw| vec![Refusal::flawed(flaw).into()])?;
        }
        let errors = tinct_check::check_module(&module, exempt);
        if errors.is_empty() {
            module.freeze();
            return Ok(module);
        }

        let tried = uniform_loads.len();
        if attempts == 0 && errors.iter().any(|error| is_about_uniformity(error.code)) {
            uniform_loads = candidates;
            uniform_loads.sort_unstable();
        } else {
            uniform_loads.retain(|&load| errors.iter().all(|error| error.span.start != load));
        }
        attempts += 1;
        if uniform_loads.len() == tried || attempts == MAX_ATTEMPTS {
            return Err(errors);
        }
    }
}

fn is_about_uniformity(code: Code) -> bool {
    matches!(code, Code::BarrierUniformity | Code::DerivativeUniformity)
}
