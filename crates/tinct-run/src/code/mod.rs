//! The functions of a module, as one list of steps with jumps.
//!
//! WGSL has no recursion, so every value has a fixed address in its invocation's memory:
//!
//! ```text
//! | private variables | constants, pointers to variables | frames: callees below their callers |
//! ```

mod control;
mod image;
mod lower;

use tinct_ir::eval::Operation;
use tinct_ir::{BinaryOp, Builtin, GlobalId, Span, Type};

pub(crate) struct Code {
    pub steps: Vec<Step>,
    /// The source of each step.
    pub spans: Vec<Span>,
    /// The function that a run starts in.
    pub root: Frame,
    /// What an invocation's memory starts with, up to the frames.
    pub image: Vec<u8>,
    /// How much of the image is private variables. The rest never changes.
    pub private_size: u32,
    /// The whole of an invocation's memory.
    pub memory_size: u32,
    /// Each variable that invocations share, and where in the image the pointer to it goes.
    pub shared: Vec<(GlobalId, u32)>,
}

/// What a caller needs to know of a function.
#[derive(Clone)]
pub(crate) struct Frame {
    pub start: u32,
    pub params: Vec<Slot>,
    pub result: Slot,
    /// The first address that neither it nor anything that it calls uses.
    end: u32,
}

/// A value in an invocation's memory.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    pub at: u32,
    pub ty: Type,
}

/// Each bare `u32` is an address in the invocation's memory, a count of bytes, or a step's index.
pub(crate) enum Step {
    Copy {
        to: u32,
        from: u32,
        size: u32,
    },
    /// A component of a value, by a run-time index.
    Pick {
        to: u32,
        base: Slot,
        index: Slot,
    },

    /// A pointer into the invocation's own memory.
    Point {
        to: u32,
        target: u32,
    },
    Member {
        to: u32,
        pointer: u32,
        offset: u32,
    },
    /// `count` is `None` for a runtime-sized array.
    Element {
        to: u32,
        pointer: Slot,
        index: Slot,
        stride: u32,
        count: Option<u32>,
    },
    /// A pointer to a buffer, as one to its first bytes.
    Narrow {
        to: u32,
        pointer: u32,
        size: u32,
    },
    Load {
        to: Slot,
        pointer: u32,
    },
    Store {
        pointer: u32,
        from: Slot,
    },

    /// An operator on scalars, which is most of what shaders do.
    Binary {
        op: BinaryOp,
        to: u32,
        left: Slot,
        right: Slot,
    },
    Compute {
        operation: Operation,
        to: Slot,
        args: Box<[Slot]>,
    },
    /// A function of memory, atomics or textures.
    Access {
        builtin: Builtin,
        to: Slot,
        args: Box<[Slot]>,
    },
    Collective {
        builtin: Builtin,
        to: Slot,
        args: Box<[Slot]>,
    },
    Barrier(Builtin),

    Jump(u32),
    JumpIf {
        condition: u32,
        is: bool,
        target: u32,
    },
    /// The cases are in order of their bits.
    Switch {
        selector: u32,
        cases: Box<[(u32, u32)]>,
        default: u32,
    },
    /// Waits for the rest of the subgroup, so that all start a loop's next iteration together.
    Converge,
    Call(u32),
    Return,
    Discard,
}
