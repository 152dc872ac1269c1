//! Instructions, and the bodies that hold them.

mod body;
mod global_bits;
mod inst_set;
mod op;
mod opcode;
mod roots;
mod texture_call;
pub(crate) mod value;

pub use body::{Body, InstId, List, Summary};
pub(crate) use global_bits::GlobalBits;
pub use inst_set::InstSet;
pub use op::{Inst, Op, Operands, Swizzle};
pub use opcode::{OpSet, Opcode};
pub use roots::Roots;
pub use texture_call::{Role, TextureCall};
pub use value::{Value, ValueKind};
