//! Instructions, and the bodies that hold them.

mod body;
mod inst_set;
mod op;
mod opcode;
mod roots;
mod texture_call;
pub(crate) mod value;

pub use body::{Body, InstId, List, Summary};
pub use inst_set::InstSet;
pub use op::{Inst, Op, Operands, Swizzle};
pub use opcode::{OpSet, Opcode};
pub use roots::Roots;
pub use texture_call::{Role, TextureCall};
pub use value::{Value, ValueKind};
