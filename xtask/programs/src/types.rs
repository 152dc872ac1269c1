//! Types, and their layout in buffers. It is worked out here, apart from the compiler's.

use crate::Generator;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scalar {
    Bool,
    I32,
    U32,
    F32,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Type {
    /// With one lane, a scalar.
    Vector(Scalar, u32),
    /// Columns and rows.
    Matrix(u32, u32),
    Array(Box<Type>, u32),
    Struct(usize),
}

pub(crate) const BOOL: Type = Type::Vector(Scalar::Bool, 1);
pub(crate) const U32: Type = Type::Vector(Scalar::U32, 1);

pub(crate) struct Struct {
    pub name: &'static str,
    pub members: Vec<(&'static str, Type)>,
    size: u32,
    align: u32,
}

impl Generator {
    pub(crate) fn spell(&self, ty: &Type) -> String {
        match ty {
            Type::Vector(scalar, 1) => ["bool", "i32", "u32", "f32"][*scalar as usize].to_owned(),
            Type::Vector(scalar, lanes) => {
                format!("vec{lanes}<{}>", self.spell(&Type::Vector(*scalar, 1)))
            }
            Type::Matrix(columns, rows) => format!("mat{columns}x{rows}<f32>"),
            Type::Array(element, count) => format!("array<{}, {count}>", self.spell(element)),
            Type::Struct(index) => self.structs[*index].name.to_owned(),
        }
    }

    /// The type of each component, or none for a scalar.
    pub(crate) fn components(&self, ty: &Type) -> Vec<Type> {
        match ty {
            Type::Vector(_, 1) => Vec::new(),
            Type::Vector(scalar, lanes) => vec![Type::Vector(*scalar, 1); *lanes as usize],
            Type::Matrix(columns, rows) => {
                vec![Type::Vector(Scalar::F32, *rows); *columns as usize]
            }
            Type::Array(element, count) => vec![(**element).clone(); *count as usize],
            Type::Struct(index) => {
                self.structs[*index].members.iter().map(|m| m.1.clone()).collect()
            }
        }
    }

    pub(crate) fn contains(&self, whole: &Type, part: &Type) -> bool {
        whole == part
            || match whole {
                Type::Vector(scalar, _) => *part == Type::Vector(*scalar, 1),
                Type::Matrix(_, rows) => self.contains(&Type::Vector(Scalar::F32, *rows), part),
                Type::Array(element, _) => self.contains(element, part),
                Type::Struct(index) => {
                    self.structs[*index].members.iter().any(|(_, ty)| self.contains(ty, part))
                }
            }
    }

    /// The size and the alignment.
    pub(crate) fn layout(&self, ty: &Type) -> (u32, u32) {
        match ty {
            Type::Vector(_, lanes) => (4 * lanes, 4 * lanes.next_power_of_two()),
            Type::Struct(index) => (self.structs[*index].size, self.structs[*index].align),
            _ => {
                let components = self.components(ty);
                let (size, align) = self.layout(&components[0]);
                (components.len() as u32 * size.next_multiple_of(align), align)
            }
        }
    }

    /// One that a buffer can hold.
    pub(crate) fn new_type(&mut self, depth: u32) -> Type {
        let scalar = self.pick(&[Scalar::I32, Scalar::I32, Scalar::U32, Scalar::U32, Scalar::F32]);
        match self.random.u32(..if depth == 0 { 7 } else { 12 }) {
            0..3 => Type::Vector(scalar, 1),
            3..6 => Type::Vector(scalar, self.random.u32(2..=4)),
            6 => Type::Matrix(self.pick(&[2, 2, 3, 4]), self.pick(&[2, 2, 3, 4])),
            7..10 if !self.structs.is_empty() => {
                Type::Struct(self.random.usize(..self.structs.len()))
            }
            _ => Type::Array(Box::new(self.new_type(depth - 1)), self.random.u32(1..=3)),
        }
    }

    /// Like [`new_type`](Self::new_type), and of at most this many bytes, as drivers compile slowly.
    pub(crate) fn small_type(&mut self, bytes: u32) -> Type {
        loop {
            let ty = self.new_type(2);
            if self.layout(&ty).0 <= bytes {
                return ty;
            }
        }
    }

    /// A type that is in use, or a part of one.
    pub(crate) fn known_type(&mut self) -> Type {
        let mut ty = self.types[self.random.usize(..self.types.len())].clone();
        while let parts @ [_, ..] = &self.components(&ty)[..]
            && !self.one_in(3)
        {
            ty = self.pick(parts);
        }
        ty
    }

    pub(crate) fn declare_struct(&mut self) {
        let (name, count) = (self.global_name(), self.random.usize(1..=3));
        self.line(format!("struct {name} {{"));
        let (mut members, mut end, mut most_aligned) = (Vec::new(), 0u32, 4);
        for member in self.member_names(count) {
            let ty = self.small_type(48);
            let ((mut size, mut align), mut attributes) = (self.layout(&ty), String::new());
            if self.one_in(6) {
                align *= self.pick(&[1, 2, 4]);
                attributes += &format!("@align({align}) ");
            }
            if self.one_in(6) {
                size += self.pick(&[0, 4, 12]);
                attributes += &format!("@size({size}) ");
            }
            self.line(format!("    {attributes}{member}: {},", self.spell(&ty)));
            (end, most_aligned) = (end.next_multiple_of(align) + size, most_aligned.max(align));
            members.push((member, ty));
        }
        self.line("}");
        let size = end.next_multiple_of(most_aligned);
        self.structs.push(Struct { name, members, size, align: most_aligned });
    }
}
