//! Rust types that lie in memory just as WGSL's do.

use super::code::{Code, quote};
use super::names::Case;
use tinct::reflect::{Member, Scalar, Shape, Struct, Type};

const DERIVES: &str = "Clone, Copy, Debug, PartialEq, ::bytemuck::Pod, ::bytemuck::Zeroable";

/// The Rust type for a WGSL type.
#[derive(Clone)]
pub(super) struct Mirror {
    pub spelling: String,
    /// Rust's, which is that of the widest number in it. WGSL's larger one would only keep bytes
    /// that are read back from being cast.
    alignment: u32,
}

impl Mirror {
    fn of(scalar: Scalar) -> Option<Mirror> {
        let (spelling, alignment) = match scalar {
            Scalar::I32 => ("i32", 4),
            Scalar::U32 => ("u32", 4),
            Scalar::F32 => ("f32", 4),
            Scalar::F16 => ("::half::f16", 2),
            _ => return None,
        };
        Some(Mirror { spelling: spelling.to_owned(), alignment })
    }

    fn repeat(self, count: u32) -> Mirror {
        Mirror { spelling: format!("[{}; {count}]", self.spelling), ..self }
    }

    /// A vector as an element or a column, where a fourth lane pads three.
    fn lanes(scalar: Scalar, stride: u32) -> Option<Mirror> {
        let lane = Mirror::of(scalar)?;
        let count = stride / lane.alignment;
        Some(lane.repeat(count))
    }
}

/// A shader's structs, by their place in its reflection. One that holds a `bool` has no mirror, as
/// no buffer can hold it.
pub(super) struct Structs(Vec<Option<Mirror>>);

/// A struct's members, and what they come to.
struct Layout<'a> {
    fields: Vec<Field<'a>>,
    /// The runtime-sized array at the end, which is no field.
    tail: Option<(Field<'a>, u32)>,
    size: u32,
}

struct Field<'a> {
    name: String,
    member: &'a Member,
    mirror: Mirror,
}

impl Structs {
    pub(super) fn declare(code: &mut Code, all: &[Struct]) -> Structs {
        // Each runtime-sized struct also takes a name for its array's element.
        let elements = all.iter().filter(|it| it.runtime_sized);
        let elements = Vec::from_iter(elements.map(|it| format!("{}_element", it.name)));
        let wanted = all.iter().map(|it| &it.name).chain(&elements);
        let mut names = Case::Type.assign(wanted.map(String::as_str));
        let mut elements = names.split_off(all.len()).into_iter();

        let mut structs = Structs(Vec::new());
        for (wgsl, name) in all.iter().zip(names) {
            let element = wgsl.runtime_sized.then(|| elements.next()).flatten();
            let mirror = structs.lay_out(wgsl).map(|layout| {
                layout.declare(code, wgsl, &name);
                if let Some(element) = element {
                    layout.describe_tail(code, wgsl, &name, &element);
                }
                Mirror { spelling: name, alignment: layout.alignment() }
            });
            structs.0.push(mirror);
        }
        structs
    }

    /// `path` leads from where the type is written to where the structs are.
    pub(super) fn mirror(&self, ty: &Type, path: &str) -> Option<Mirror> {
        match ty.shape {
            Shape::Scalar { scalar } | Shape::Atomic { scalar } => Mirror::of(scalar),
            Shape::Vector { scalar, count } => Some(Mirror::of(scalar)?.repeat(count)),
            Shape::Matrix { scalar, columns, stride, .. } => {
                Some(Mirror::lanes(scalar, stride)?.repeat(columns))
            }
            Shape::Array { count, .. } => Some(self.element(ty, path)?.repeat(count?)),
            Shape::Struct { index } => {
                let Mirror { spelling, alignment } = self.0[index].as_ref()?;
                Some(Mirror { spelling: format!("{path}{spelling}"), alignment: *alignment })
            }
            _ => None,
        }
    }

    /// What an array is made of. Its size is the array's stride.
    pub(super) fn element(&self, array: &Type, path: &str) -> Option<Mirror> {
        let Shape::Array { element, stride, .. } = &array.shape else { return None };
        match element.shape {
            Shape::Vector { scalar, .. } => Mirror::lanes(scalar, *stride),
            _ => self.mirror(element, path),
        }
    }

    fn lay_out<'a>(&self, wgsl: &'a Struct) -> Option<Layout<'a>> {
        let mut layout = Layout { fields: Vec::new(), tail: None, size: wgsl.size };
        let names = Case::Snake.assign(wgsl.members.iter().map(|member| member.name.as_str()));
        for (member, name) in wgsl.members.iter().zip(names) {
            if let Shape::Array { count: None, stride, .. } = member.ty.shape {
                let mirror = self.element(&member.ty, "")?;
                layout.tail = Some((Field { name, member, mirror }, stride));
                layout.size = member.offset;
            } else {
                layout.fields.push(Field { name, member, mirror: self.mirror(&member.ty, "")? });
            }
        }
        Some(layout)
    }
}

impl Layout<'_> {
    fn alignment(&self) -> u32 {
        self.fields.iter().map(|field| field.mirror.alignment).max().unwrap_or(1)
    }

    /// Whether Rust would add padding of its own, as where a runtime-sized array of `f16` starts in
    /// the middle of a word.
    fn is_packed(&self) -> bool {
        !self.size.is_multiple_of(self.alignment())
    }

    fn declare(&self, code: &mut Code, wgsl: &Struct, name: &str) {
        let part = if self.tail.is_some() { ", up to its runtime-sized array" } else { "" };
        code.doc(format_args!("The struct {}{part}.", quote(&wgsl.name)));
        code.line(if self.is_packed() { "#[repr(C, packed)]" } else { "#[repr(C)]" });
        code.line(format_args!("#[derive({DERIVES})]"));
        code.block(format_args!("pub struct {name}"), |code| {
            let mut end = 0;
            for Field { name, member, mirror } in &self.fields {
                pad(code, end, member.offset);
                code.doc(quote(&format!("{}: {}", member.name, member.ty.wgsl)));
                code.line(format_args!("pub {name}: {},", mirror.spelling));
                end = member.offset + member.ty.size;
            }
            pad(code, end, self.size);
        });
        // It cannot be derived for a long array.
        code.block(format_args!("impl ::core::default::Default for {name}"), |code| {
            code.block("fn default() -> Self", |code| code.line("::bytemuck::Zeroable::zeroed()"));
        });
        code.enclose("const _: () =", "};", |code| {
            code.line(format_args!("assert!(::core::mem::size_of::<{name}>() == {});", self.size));
            for Field { name: field, member: Member { offset, .. }, .. } in &self.fields {
                let actual = format_args!("::core::mem::offset_of!({name}, {field})");
                code.line(format_args!("assert!({actual} == {offset});"));
            }
        });
    }

    fn describe_tail(&self, code: &mut Code, wgsl: &Struct, name: &str, element: &str) {
        let Some((Field { member, mirror, .. }, stride)) = &self.tail else { return };
        code.doc(format_args!("An element of {}, which follows [`{name}`].", quote(&member.name)));
        code.line(format_args!("pub type {element} = {};", mirror.spelling));
        code.line(format_args!(
            "const _: () = assert!(::core::mem::size_of::<{element}>() == {stride});"
        ));
        code.block(format_args!("impl {name}"), |code| {
            code.constant("Where the array starts.", "ARRAY_OFFSET", "u64", member.offset);
            code.constant("Bytes from one element to the next.", "ARRAY_STRIDE", "u64", stride);
            code.constant("The least that may be bound.", "MIN_SIZE", "u64", wgsl.size);
            code.doc("The bytes to bind for an array of `count` elements.");
            code.line("#[must_use]");
            code.block("pub const fn size_for(count: u64) -> u64", |code| {
                code.line("let size = Self::ARRAY_OFFSET + count * Self::ARRAY_STRIDE;");
                code.line("let size = if size < Self::MIN_SIZE { Self::MIN_SIZE } else { size };");
                code.line("size.next_multiple_of(4)");
            });
        });
    }
}

fn pad(code: &mut Code, start: u32, end: u32) {
    if start < end {
        code.doc("Padding.");
        code.line(format_args!("pub _padding_{start}: [u8; {}],", end - start));
    }
}
