//! Every limit on the shaders that Tinct takes. None is below Chrome's. Chains (of operators,
//! `else if`s, calls or declarations) are not nesting, and only the source size limits them.

/// Bytes of source text.
pub const SOURCE_SIZE: usize = 64 << 20;

/// Errors reported for one shader. Reading stops there.
pub const ERRORS: usize = 50;

/// Blocks inside one another, the function's body included.
pub const BRACE_DEPTH: u32 = 128;

/// Parentheses, brackets and template lists inside one another.
pub const EXPRESSION_DEPTH: u32 = 512;

/// Vectors, matrices, arrays and structures inside one another.
pub const TYPE_DEPTH: u32 = 255;

/// Members of one structure.
pub const MEMBERS: usize = 16_383;

/// Parameters of one function.
pub const PARAMETERS: usize = 255;

/// Case selectors of one `switch`.
pub const CASE_SELECTORS: usize = 16_383;

/// Elements that an array's constructor lists. No other call can have so many arguments.
pub const CONSTRUCTED_ELEMENTS: u32 = 32_767;

/// Elements of an array outside the `storage` address space.
pub const ARRAY_ELEMENTS: u32 = 65_535;

/// Where Chrome gives up although WGSL does not. Past these, Tinct accepts with a warning.
pub mod chrome {
    /// Statements inside one another. Each `else if` counts as inside the arm before it.
    pub const STATEMENT_DEPTH: u32 = 127;

    /// Operations inside one another. In `a + b + c`, the first `+` is inside the second.
    pub const OPERATION_DEPTH: u32 = 512;

    /// Brackets of any kind, and prefix operators, inside one another.
    pub const BRACKET_DEPTH: u32 = 128;
}
