//! SPIR-V's universal limits, from section 2.17 of its specification.

use tinct_ir::{Code, Diagnostic, Span};

#[derive(Clone, Copy)]
pub(super) struct Limit {
    pub(super) most: usize,
    what: &'static str,
}

impl Limit {
    pub(super) const CASES: Limit = Limit::new(16_383, "case values in a switch");
    /// What the opcode, type and result leave of the longest instruction.
    pub(super) const COMPONENTS: Limit = Limit::new(65_532, "elements in an array value");
    pub(super) const CONTROL_DEPTH: Limit = Limit::new(1_023, "levels of nested control flow");
    pub(super) const GLOBALS: Limit = Limit::new(65_535, "module-scope variables");
    pub(super) const IDS: Limit = Limit::new(4_194_303, "ids in a module");
    pub(super) const LOCALS: Limit = Limit::new(524_287, "function-scope variables");
    pub(super) const MEMBERS: Limit = Limit::new(16_383, "members in a struct");
    pub(super) const NAME_BYTES: Limit = Limit::new(65_535, "bytes in an entry point's name");
    pub(super) const PARAMETERS: Limit = Limit::new(255, "parameters in a function");
    pub(super) const TYPE_DEPTH: Limit = Limit::new(255, "levels of nested types in a buffer");
    pub(super) const WORDS: Limit =
        Limit::new(65_535, "words for an entry point's name and variables");

    const fn new(most: usize, what: &'static str) -> Limit {
        Limit { most, what }
    }

    #[cold]
    pub(super) fn exceeded(self, needed: usize, span: Span) -> Diagnostic {
        let Limit { most, what } = self;
        let message = format!("SPIR-V allows at most {most} {what}, and this needs {needed}");
        Diagnostic::error(Code::LimitExceeded, span, message)
    }
}
