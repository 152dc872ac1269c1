//! Overloads as WGSL would declare them, to show what a call that matched none might have meant.

use super::matching::{Bindings, Call};
use super::pattern::{Element, Pattern, Row, Shape, Size};
use super::scalars::Scalars;
use super::textures::{self, Slot};
use super::{Callee, table};
use crate::{Access, Builtin, Dimension, Family, Module, Role, Scalar};
use crate::{TexelFormat, Texture, TextureClass, Type};

/// More than this many are a wall of text.
const SHOWN: usize = 3;

/// The overloads that come closest to taking these arguments.
#[cold]
pub fn nearest(
    module: &Module,
    callee: Callee,
    template: Option<Type>,
    args: &[Type],
) -> Vec<String> {
    closest(candidates(module, callee, template, args))
}

/// Every overload of a function, with those that come closest to taking these arguments first.
#[cold]
pub fn ranked(module: &Module, builtin: Builtin, args: &[Type]) -> Vec<String> {
    let mut all = candidates(module, Callee::Builtin(builtin), None, args);
    all.sort_by_key(|&(distance, _)| distance);
    all.into_iter().map(|(_, text)| text).collect()
}

/// Each overload, and how badly the call misses it.
fn candidates(
    module: &Module,
    callee: Callee,
    template: Option<Type>,
    args: &[Type],
) -> Vec<(usize, String)> {
    let call = Call { types: &module.types, template, args, all_const: true };
    let rows = match callee {
        Callee::Unary(op) => table::unary(op),
        Callee::Binary(op) => table::binary(op),
        Callee::Builtin(builtin) if builtin.family() == Family::Texture => {
            return texture_candidates(&call, builtin);
        }
        Callee::Builtin(builtin) => table::builtin(builtin),
    };
    rows.iter().map(|row| (distance(&call, row), spell_row(callee, row))).collect()
}

fn closest(candidates: Vec<(usize, String)>) -> Vec<String> {
    let least = candidates.iter().map(|&(distance, _)| distance).min();
    let best = candidates.into_iter().filter(|&(distance, _)| Some(distance) == least);
    best.map(|(_, text)| text).take(SHOWN).collect()
}

/// How badly a call misses a row. A wrong scalar counts least, then a size that disagrees with
/// another argument's, then a type of the wrong kind or none at all.
fn distance(call: &Call, row: &Row) -> usize {
    let mut bound = Bindings::new(call.all_const);
    let mut distance = 3 * row.params.len().abs_diff(call.args.len());
    for (param, &arg) in row.params.iter().zip(call.args) {
        distance += match &param.pattern {
            pattern if bound.bind(call.types, pattern, arg) => 0,
            Pattern::Numeric(shape, _) if bound.bind_shape(shape, arg) => 1,
            Pattern::Numeric(shape, _) if Bindings::new(true).bind_shape(shape, arg) => 2,
            _ => 3,
        };
    }
    let wrong_template = |template| call.templated(&mut { bound }, &row.result, template).is_none();
    let template_misses = call.template.is_some_and(wrong_template);
    distance + usize::from(template_misses) + usize::from(!bound.settle(row))
}

fn spell_row(callee: Callee, row: &Row) -> String {
    let mut speller = Speller { t: row.t, ..Speller::default() };
    let types: Vec<_> = row.params.iter().map(|param| speller.pattern(param.pattern)).collect();
    let result = speller.pattern(row.result);
    let head = match callee {
        Callee::Unary(op) => format!("{op}{}", types[0]),
        Callee::Binary(op) => format!("{} {op} {}", types[0], types[1]),
        Callee::Builtin(builtin) => {
            let template = match row.result {
                Pattern::View | Pattern::ArrayView => "<V>".to_owned(),
                _ if row.template => format!("<{result}>"),
                _ => String::new(),
            };
            let params = row.params.iter().zip(types);
            let params: Vec<_> = params.map(|(p, ty)| format!("{}: {ty}", p.name)).collect();
            format!("{builtin}{template}({})", params.join(", "))
        }
    };
    speller.finish(head, &result)
}

/// Spells the types of one overload, and gathers what must be said of the variables in them.
#[derive(Default)]
struct Speller {
    t: Scalars,
    /// Each variable and its meaning, in order of first use.
    variables: Vec<(&'static str, String)>,
}

impl Speller {
    fn finish(self, mut text: String, result: &str) -> String {
        if !result.is_empty() {
            text = format!("{text} -> {result}");
        }
        for (index, (name, meaning)) in self.variables.iter().enumerate() {
            text += &format!("{} {name} is {meaning}", if index == 0 { ", where" } else { ";" });
        }
        text
    }

    /// The first of `names` that is free, or already has this meaning.
    fn variable(&mut self, names: &[&'static str], meaning: String) -> String {
        let usable = |name| self.variables.iter().all(|v| v.0 != name || v.1 == meaning);
        let name = names.iter().copied().find(|&name| usable(name)).unwrap_or(names[0]);
        if self.variables.iter().all(|&(known, _)| known != name) {
            self.variables.push((name, meaning));
        }
        name.to_owned()
    }

    fn element(&mut self, element: Element) -> String {
        let (name, allowed) = match element {
            Element::T => ("T", self.t),
            Element::OneOf(allowed) => ("U", allowed),
        };
        // An abstract scalar converts to a concrete one, so naming it too would tell nothing new.
        let shown = if allowed.concrete() == Scalars::NONE { allowed } else { allowed.concrete() };
        let names = Scalar::ALL.into_iter().filter(|&scalar| shown.contains(scalar));
        let names: Vec<_> = names.map(Scalar::name).collect();
        match names.split_last() {
            Some((last, rest)) if !rest.is_empty() => {
                self.variable(&[name], format!("{} or {last}", rest.join(", ")))
            }
            _ => names.concat(),
        }
    }

    fn numeric(&mut self, shape: Shape, element: Element) -> String {
        let size = |size| match size {
            Size::Is(size) => size.to_string(),
            variable => format!("{variable:?}"),
        };
        let element = self.element(element);
        match shape {
            Shape::Single => element,
            Shape::Lanes => self.variable(&["V", "W"], format!("{element} or vecN<{element}>")),
            Shape::Vector(lanes) => format!("vec{}<{element}>", size(lanes)),
            Shape::Matrix(columns, rows) => {
                format!("mat{}x{}<{element}>", size(columns), size(rows))
            }
        }
    }

    fn pattern(&mut self, pattern: Pattern) -> String {
        let mut value = |meaning: &str| self.variable(&["V"], meaning.to_owned());
        match pattern {
            Pattern::Numeric(shape, element) => self.numeric(shape, element),
            Pattern::Atomic => {
                let space = self.variable(&["AS"], "storage or workgroup".to_owned());
                format!("ptr<{space}, atomic<{}>, read_write>", self.element(Element::T))
            }
            Pattern::WorkgroupAtomic => {
                format!("ptr<workgroup, atomic<{}>>", self.element(Element::T))
            }
            Pattern::WorkgroupValue => format!("ptr<workgroup, {}>", value("constructible")),
            Pattern::Pointee => value("constructible"),
            Pattern::RuntimeArray => "ptr<AS, array<E>, AM>".to_owned(),
            Pattern::Buffer => "ptr<AS, buffer, AM>".to_owned(),
            Pattern::Void => String::new(),
            Pattern::Parts(_) => "a struct".to_owned(),
            Pattern::View => format!("ptr<AS, {}, AM>", value("host-shareable, with no atomic")),
            Pattern::ArrayView => {
                format!(
                    "ptr<AS, {}, AM>",
                    value("host-shareable and runtime-sized, with no atomic")
                )
            }
        }
    }
}

/// The overloads for the texture that was passed, or else for the textures most like it.
fn texture_candidates(call: &Call, builtin: Builtin) -> Vec<(usize, String)> {
    let passed = call.args.iter().find_map(|&arg| call.types.texture(arg));
    let wanted = passed.unwrap_or(Texture::d2(TextureClass::Sampled(Scalar::F32)));
    let format = match wanted.class {
        TextureClass::Storage(format, _) => format,
        _ => TexelFormat::Rgba8unorm,
    };
    let mut classes = vec![
        TextureClass::Sampled(Scalar::F32),
        TextureClass::Depth,
        TextureClass::Storage(format, Access::Read),
        TextureClass::Storage(format, Access::Write),
    ];
    classes.retain(|&class| class != wanted.class);
    classes.insert(0, wanted.class);

    let mut candidates = Vec::new();
    for texture in classes.into_iter().flat_map(textures_of) {
        let differences = [
            texture.class != wanted.class,
            std::mem::discriminant(&texture.class) != std::mem::discriminant(&wanted.class),
            texture.dimension != wanted.dimension,
            texture.arrayed != wanted.arrayed,
            texture.multisampled != wanted.multisampled,
        ];
        if textures::accepts(builtin, texture) {
            let distance = differences.into_iter().map(usize::from).sum();
            let roles: Vec<_> = textures::roles(builtin, texture).collect();
            if let [required @ .., last] = &roles[..]
                && textures::is_optional(builtin, *last)
            {
                candidates.push((distance, spell_texture_call(builtin, texture, required)));
            }
            candidates.push((distance, spell_texture_call(builtin, texture, &roles)));
        }
    }
    candidates
}

/// The texture types of a class that WGSL has.
fn textures_of(class: TextureClass) -> impl Iterator<Item = Texture> {
    let (plain, depth) = (Texture::d2(class), class == TextureClass::Depth);
    let mipped = plain.has_mip_levels();
    let external = class == TextureClass::External;
    [
        (true, plain),
        (!external, Texture { arrayed: true, ..plain }),
        (!external && !depth, Texture { dimension: Dimension::D1, ..plain }),
        (!external && !depth, Texture { dimension: Dimension::D3, ..plain }),
        (mipped, Texture { dimension: Dimension::Cube, ..plain }),
        (mipped, Texture { dimension: Dimension::Cube, arrayed: true, ..plain }),
        (mipped, Texture { multisampled: true, ..plain }),
    ]
    .into_iter()
    .filter_map(|(exists, texture)| exists.then_some(texture))
}

fn spell_texture_call(builtin: Builtin, texture: Texture, roles: &[Role]) -> String {
    let lanes = |lanes: u32, allowed: Scalars| {
        let scalars = Scalar::ALL.into_iter().filter(|&scalar| allowed.contains(scalar));
        let spelled = scalars.map(|scalar| match lanes {
            1 => scalar.name().to_owned(),
            _ => format!("vec{lanes}<{}>", scalar.name()),
        });
        spelled.collect::<Vec<_>>().join(" or ")
    };
    let params = roles.iter().map(|&role| {
        let ty = match Slot::of(builtin, texture, role) {
            Slot::Texture => texture.to_string(),
            Slot::Sampler(Type::SAMPLER) => "sampler".to_owned(),
            Slot::Sampler(_) => "sampler_comparison".to_owned(),
            Slot::Lanes(count, allowed) => lanes(count, allowed),
        };
        format!("{}: {ty}", role_name(role))
    });
    let head = format!("{builtin}({})", params.collect::<Vec<_>>().join(", "));
    let result = textures::result(builtin, texture);
    match result.scalar() {
        Some(scalar) => format!("{head} -> {}", lanes(result.lanes(), Scalars::of(&[scalar]))),
        None => head,
    }
}

fn role_name(role: Role) -> &'static str {
    match role {
        Role::Component => "component",
        Role::Texture => "t",
        Role::Sampler => "s",
        Role::Coords => "coords",
        Role::ArrayIndex => "array_index",
        Role::Level => "level",
        Role::SampleIndex => "sample_index",
        Role::Bias => "bias",
        Role::DepthRef => "depth_ref",
        Role::Ddx => "ddx",
        Role::Ddy => "ddy",
        Role::Offset => "offset",
        Role::Texel => "value",
    }
}
