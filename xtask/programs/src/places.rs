//! What is in scope, and ways into it.

use crate::types::{Scalar, Type, U32};
use crate::{Generator, Indices};

/// A declaration, which hides every earlier one of its name.
#[derive(Clone)]
pub(crate) struct Symbol {
    pub name: &'static str,
    pub places: Vec<Place>,
    pub function: Option<usize>,
}

/// A value or some memory.
#[derive(Clone)]
pub(crate) struct Place {
    pub text: String,
    pub ty: Type,
    /// `None` for what may not be pointed to.
    pub space: Option<Space>,
    /// The variable or parameter that it is part of, for the rules of aliasing.
    pub root: usize,
    /// A runtime-sized array, which can only be indexed.
    pub is_open: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Space {
    Function,
    Private,
    Workgroup,
    Storage,
    Uniform,
}

#[derive(Clone)]
pub(crate) struct Function {
    pub name: &'static str,
    /// With the space of each that is a pointer.
    pub params: Vec<(Type, Option<Space>)>,
    pub result: Option<Type>,
    pub touched: Vec<usize>,
}

impl Space {
    pub(crate) fn name(self) -> &'static str {
        ["function", "private", "workgroup", "storage", "uniform"][self as usize]
    }
}

impl Place {
    pub(crate) fn is_writable(&self) -> bool {
        self.space.is_some_and(|space| space != Space::Uniform)
    }
}

impl Generator {
    pub(crate) fn hide(&mut self, name: &'static str) {
        self.scope.push(Symbol { name, places: Vec::new(), function: None });
    }

    pub(crate) fn place(&mut self, text: String, ty: Type, space: Option<Space>) -> Place {
        Place { text, ty, space, root: self.next_serial(), is_open: false }
    }

    pub(crate) fn declare(&mut self, name: &'static str, places: Vec<Place>) {
        self.scope.push(Symbol { name, places, function: None });
    }

    pub(crate) fn declare_named(&mut self, name: &'static str, ty: Type, space: Option<Space>) {
        let place = self.place(name.to_owned(), ty, space);
        self.declare(name, vec![place]);
    }

    pub(crate) fn is_hidden(&self, builtin: &str) -> bool {
        self.scope.iter().any(|symbol| symbol.name == builtin)
    }

    pub(crate) fn visible(&self) -> impl Iterator<Item = &Symbol> {
        let is_last = |(at, symbol): &(usize, &Symbol)| {
            self.scope[at + 1..].iter().all(|later| later.name != symbol.name)
        };
        let means_something =
            |(_, s): &(usize, &Symbol)| s.function.is_some() || !s.places.is_empty();
        self.scope
            .iter()
            .enumerate()
            .filter(means_something)
            .filter(is_last)
            .map(|(_, symbol)| symbol)
    }

    pub(crate) fn choose_place(&mut self, wanted: impl Fn(&Self, &Place) -> bool) -> Option<Place> {
        let all = self.visible().flat_map(|symbol| &symbol.places);
        let places = Vec::from_iter(all.filter(|place| wanted(self, place)).cloned());
        let place = self.random.choice(places)?;
        self.touched.push(place.root);
        Some(place)
    }

    /// A part of `ty` of something in scope that is `wanted`.
    pub(crate) fn find(
        &mut self,
        ty: &Type,
        depth: u32,
        wanted: impl Fn(&Place) -> bool,
    ) -> Option<Place> {
        let place = self.choose_place(|this, place| {
            wanted(place) && this.contains(&place.ty, ty) && !(place.is_open && place.ty == *ty)
        })?;
        Some(self.descend(place, ty, depth))
    }

    /// A lane of a vector keeps no space, as nothing may point to it.
    pub(crate) fn descend(&mut self, mut place: Place, goal: &Type, depth: u32) -> Place {
        while place.ty != *goal {
            let parts = self.components(&place.ty);
            let ways =
                Vec::from_iter((0..parts.len()).filter(|&at| self.contains(&parts[at], goal)));
            let way = self.pick(&ways);
            place = self.step_into(place, way, depth);
        }
        place
    }

    /// Any part of a place, or all of it.
    pub(crate) fn wander(&mut self, mut place: Place, stop: fn(&Type) -> bool) -> Place {
        while place.is_open || !(stop(&place.ty) || self.one_in(4)) {
            let way = self.random.usize(..self.components(&place.ty).len());
            place = self.step_into(place, way, 1);
        }
        place
    }

    fn step_into(&mut self, place: Place, way: usize, depth: u32) -> Place {
        let parts = self.components(&place.ty);
        let suffix = match place.ty {
            Type::Struct(index) => format!(".{}", self.structs[index].members[way].0),
            Type::Vector(..) if !self.one_in(3) => format!(".{}", &"xyzw"[way..=way]),
            _ if depth > 0 && self.one_in(2) => format!("[{}]", self.index(parts.len(), depth - 1)),
            _ => format!("[{way}]"),
        };
        let space = place.space.filter(|_| !matches!(place.ty, Type::Vector(..)));
        Place { text: place.text + &suffix, ty: parts[way].clone(), space, is_open: false, ..place }
    }

    pub(crate) fn index(&mut self, count: usize, depth: u32) -> String {
        match (self.indices, self.random.u32(..4)) {
            (Indices::Any, 0) => self.expression(&U32, depth),
            (Indices::Any, 1) => {
                format!("{} % 5", self.expression(&Type::Vector(Scalar::I32, 1), depth))
            }
            (_, 2) => format!("i32({} % {count})", self.expression(&U32, depth)),
            _ => format!("{} % {count}", self.expression(&U32, depth)),
        }
    }
}
