//! The ways to call a type. They are in no table of overloads, as the checker counts components.

use super::Analysis;
use super::signatures::Signature;
use tinct_ir::{Member, Predeclared, ScalarName, Type, TypeName};
use tinct_syntax::vocabulary::PREDECLARED;

/// What a type is made of, spelled out. A component that is left to be inferred is `T`.
pub(super) enum Shape {
    Scalar,
    Vector(u32, String),
    /// With its columns and its rows.
    Matrix(u32, u32, String),
    Array(String),
    Struct(Vec<String>),
}

/// Each parameter, with the lanes that an argument for it has.
type Parameters = Vec<(String, u32)>;

impl Shape {
    /// For a name that the checker has made no type of.
    pub(super) fn named(name: TypeName) -> Option<Shape> {
        let spell = |scalar: Option<ScalarName>| {
            let wanted = scalar.map(|scalar| Predeclared::Type(TypeName::Scalar(scalar)));
            let found = PREDECLARED.iter().copied().find(|&(_, meaning)| Some(meaning) == wanted);
            found.map_or("T", |(name, _)| name).to_owned()
        };
        Some(match name {
            TypeName::Scalar(_) => Shape::Scalar,
            TypeName::Vector(lanes, scalar) => Shape::Vector(lanes.into(), spell(scalar)),
            TypeName::Matrix(columns, rows, scalar) => {
                Shape::Matrix(columns.into(), rows.into(), spell(scalar))
            }
            TypeName::Array => Shape::Array(spell(None)),
            _ => return None,
        })
    }

    /// Those that take arguments, with the likeliest for these `arguments` first.
    pub(super) fn constructors(self, callee: &str, arguments: &[Type]) -> Vec<Signature> {
        let mut overloads = self.overloads();
        overloads.sort_by_key(|parameters| {
            let pairs = parameters.iter().zip(arguments);
            pairs.filter(|((_, lanes), argument)| *lanes != argument.lanes()).count()
        });
        let signature = |parameters: Parameters| {
            Signature::new(callee, parameters.into_iter().map(|(text, _)| text).collect(), "")
        };
        overloads.into_iter().map(signature).collect()
    }

    fn overloads(self) -> Vec<Parameters> {
        match self {
            Shape::Scalar => vec![vec![parameter("value", 1, "bool, i32, u32, f32 or f16")]],
            Shape::Vector(lanes, scalar) => {
                let mut overloads = splits(&"xyzw"[..lanes as usize], &scalar);
                // A vector of the whole size may be of any scalar.
                overloads.pop();
                overloads.push(vec![parameter("all", 1, &scalar)]);
                overloads.push(vec![parameter("other", lanes, "S")]);
                overloads
            }
            Shape::Matrix(columns, rows, scalar) => {
                let column = |at| parameter(&format!("column{at}"), rows, &scalar);
                let cell = |at| parameter(&format!("c{}r{}", at / rows, at % rows), 1, &scalar);
                vec![
                    (0..columns).map(column).collect(),
                    (0..columns * rows).map(cell).collect(),
                    vec![(format!("other: mat{columns}x{rows}<S>"), 0)],
                ]
            }
            Shape::Array(element) => vec![vec![(format!("elements: {element}, …"), 0)]],
            Shape::Struct(members) => vec![members.into_iter().map(|text| (text, 0)).collect()],
        }
    }
}

impl Analysis<'_> {
    pub(super) fn shape_of(&self, ty: Type) -> Option<Shape> {
        let module = &self.record.module;
        let scalar = || self.spell(ty.with_lanes(1));
        let member = |it: &Member| format!("{}: {}", &module.names[it.name], self.spell(it.ty));
        Some(match (ty.dimensions(), module.types.structure(ty)) {
            _ if ty.is_scalar() => Shape::Scalar,
            _ if ty.is_vector() => Shape::Vector(ty.lanes(), scalar()),
            (Some((columns, rows)), _) => Shape::Matrix(columns, rows, scalar()),
            (_, Some(structure)) => Shape::Struct(structure.members.iter().map(member).collect()),
            _ => Shape::Array(self.spell(module.types.elements(ty)?.0)),
        })
    }
}

/// Every way to cut a vector's `lanes` into runs, from one for each lane to one for all.
fn splits(lanes: &str, scalar: &str) -> Vec<Parameters> {
    if lanes.is_empty() {
        return vec![Vec::new()];
    }
    let cut_at = |length| {
        let (run, rest) = lanes.split_at(length);
        let first = vec![parameter(run, length as u32, scalar)];
        splits(rest, scalar).into_iter().map(move |others| [first.clone(), others].concat())
    };
    (1..=lanes.len()).flat_map(cut_at).collect()
}

fn parameter(name: &str, lanes: u32, scalar: &str) -> (String, u32) {
    match lanes {
        1 => (format!("{name}: {scalar}"), lanes),
        _ => (format!("{name}: vec{lanes}<{scalar}>"), lanes),
    }
}
