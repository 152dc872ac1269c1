//! Which types the operators and built-in functions take and give, and which types convert to
//! which by themselves. The checker and the verifier both ask here.
//!
//! A call is matched against the few rows of its callee, most preferred first. Each parameter of a
//! row takes the scalar of lowest conversion rank that it allows, so the first match is the
//! overload that the spec's ranking would choose.

mod conversion;
mod matching;
mod operators;
mod pattern;
mod scalars;
mod spelling;
mod table;
#[cfg(test)]
mod tests;
mod textures;

pub use conversion::{buffer_converts, common, concretize, converts};
pub use operators::{Binary, binary};
pub use spelling::{nearest, ranked};

use crate::{BinaryOp, Builtin, Extension, Family, LanguageFeature, Module};
use crate::{Type, Types, UnaryOp};
use matching::Call;

/// Something that has overloads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    Unary(UnaryOp),
    Binary(BinaryOp),
    Builtin(Builtin),
}

/// The most parameters that a built-in function has: those of `textureSampleGrad`.
pub const MAX_PARAMS: usize = 7;

/// The overload that a call resolves to.
#[derive(Clone, Copy, Debug)]
pub struct Signature {
    params: [Type; MAX_PARAMS],
    count: u8,
    /// One bit for each parameter.
    const_params: u8,
    result: Type,
    /// If set, the true result is this function's struct for a value of `result`.
    struct_of: Option<Builtin>,
}

impl Signature {
    const EMPTY: Signature = Signature {
        params: [Type::VOID; MAX_PARAMS],
        count: 0,
        const_params: 0,
        result: Type::VOID,
        struct_of: None,
    };

    /// What each argument converts to.
    #[inline]
    pub fn params(&self) -> &[Type] {
        &self.params[..self.count.into()]
    }

    /// Whether argument `index` must be a const-expression.
    #[inline]
    pub fn needs_const(&self, index: usize) -> bool {
        self.const_params >> index & 1 != 0
    }

    /// [`Type::VOID`] if there is none. A struct is added to the module on its first use.
    #[inline]
    pub fn result(&self, module: &mut Module) -> Type {
        match self.struct_of {
            Some(builtin) => module.types.result_struct(&mut module.names, builtin, self.result),
            None => self.result,
        }
    }

    /// Whether `ty` is the result.
    pub fn gives(&self, types: &Types, ty: Type) -> bool {
        match types.structure(ty) {
            Some(parts) if self.struct_of.is_some() => {
                parts.result_of == self.struct_of && parts.members[0].ty == self.result
            }
            _ => self.struct_of.is_none() && ty == self.result,
        }
    }

    #[inline]
    fn push(&mut self, param: Type, needs_const: bool) {
        self.params[usize::from(self.count)] = param;
        self.const_params |= u8::from(needs_const) << self.count;
        self.count += 1;
    }
}

/// The overload of a built-in function that takes these arguments. No parameter is abstract unless
/// `all_const` says that every argument is a const-expression.
pub fn builtin(
    types: &Types,
    builtin: Builtin,
    template: Option<Type>,
    args: &[Type],
    all_const: bool,
) -> Option<Signature> {
    if builtin.family() == Family::Texture {
        return if template.is_none() { textures::resolve(types, builtin, args) } else { None };
    }
    Call { types, template, args, all_const }.resolve(builtin)
}

/// The result of a unary operator. Its operand is never converted.
#[inline]
pub fn unary(op: UnaryOp, operand: Type) -> Option<Type> {
    let allowed = table::unary(op)[0].t;
    (operand.lanes() != 0 && allowed.contains(operand.scalar()?)).then_some(operand)
}

/// Whether a call may not stand as a statement.
#[inline]
pub fn must_use(builtin: Builtin) -> bool {
    match builtin.family() {
        Family::Atomic => false,
        Family::Barrier => builtin == Builtin::WorkgroupUniformLoad,
        _ => builtin != Builtin::TextureStore,
    }
}

/// What must be enabled for a call.
#[inline]
pub fn extension(builtin: Builtin) -> Option<Extension> {
    (builtin.family() == Family::Subgroup).then_some(Extension::Subgroups)
}

/// What the embedder must allow for a call.
#[inline]
pub fn language_feature(builtin: Builtin) -> Option<LanguageFeature> {
    use Builtin::*;
    match builtin {
        Dot4I8Packed | Dot4U8Packed | Pack4xI8 | Pack4xI8Clamp | Pack4xU8 | Pack4xU8Clamp
        | Unpack4xI8 | Unpack4xU8 => Some(LanguageFeature::Packed4x8IntegerDotProduct),
        BufferArrayView | BufferLength | BufferView => Some(LanguageFeature::BufferView),
        TextureBarrier => Some(LanguageFeature::ReadonlyAndReadwriteStorageTextures),
        _ => None,
    }
}
