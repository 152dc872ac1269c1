//! The values that a pipeline may set.

use super::types::Scalar;
use super::usage::Usage;
use tinct_ir::{Id, Module, Number};
use tinct_transform::transforms::KnownOverrides;

/// An `override` declaration.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "@id(7) override n: u32; @compute @workgroup_size(n) fn f() {}",
/// )?;
/// let n = &program.reflect().overrides[0];
/// assert_eq!((n.id, n.has_default, &*n.entry_points[0]), (Some(7), false, "f"));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Override {
    /// The declared name.
    pub name: String,
    /// Its `@id`. If it has one, WebGPU knows it by that and not by its name.
    pub id: Option<u16>,
    /// What it holds.
    #[cfg_attr(feature = "serde", serde(rename = "type"))]
    pub ty: Scalar,
    /// Whether it has an initialiser. If not, an entry point that uses it needs a value for it.
    pub has_default: bool,
    /// What the initialiser comes to, unless that fails or waits for another override.
    pub default: Option<Constant>,
    /// The names of the entry points that use it, in the order of the source.
    pub entry_points: Vec<String>,
}

/// The value of an override.
///
/// ```
/// let program = tinct::Program::from_wgsl("override gain = 0.5;")?;
/// assert_eq!(program.reflect().overrides[0].default, Some(tinct::reflect::Constant::Float(0.5)));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
#[non_exhaustive]
pub enum Constant {
    /// A `bool`.
    Bool(bool),
    /// An `i32` or `u32`.
    Integer(i64),
    /// An `f32` or `f16`.
    Float(f32),
}

impl Override {
    pub(super) fn all(module: &Module, known: &KnownOverrides, usages: &[Usage]) -> Vec<Override> {
        let declarations = module.overrides.declarations().iter();
        let mut all = Vec::from_iter(declarations.map(|declaration| Override {
            name: module.names[declaration.name].to_owned(),
            id: declaration.id,
            ty: Scalar::of(declaration.ty.scalar().expect("an override is a scalar")),
            has_default: declaration.initializer.is_some(),
            default:
                declaration.initializer.and_then(|value| known.number(value)).map(Constant::of),
            entry_points: Vec::new(),
        }));
        for usage in usages {
            let name = &module.names[module.functions[usage.entry_point].header.name];
            usage
                .overrides
                .iter()
                .for_each(|id| all[id.index()].entry_points.push(name.to_owned()));
        }
        all
    }
}

impl Constant {
    fn of(number: Number) -> Constant {
        match number {
            Number::Bool(value) => Constant::Bool(value),
            Number::F32(value) | Number::F16(value) => Constant::Float(value),
            _ => Constant::Integer(number.integer().expect("no override is abstract")),
        }
    }
}
