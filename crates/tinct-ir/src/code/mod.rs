//! Instructions, and the bodies that hold them.

mod body;
mod op;
mod opcode;
mod roots;
mod texture_call;
mod value;

pub use body::{Body, InstId, List, Summary};
pub use op::{Inst, Op, Operands, Swizzle};
pub use opcode::{OpSet, Opcode};
pub use roots::Roots;
pub use texture_call::{Role, TextureCall};
pub use value::{Value, ValueKind};
