//! Everything at module scope.

use crate::expressions::EDGES;
use crate::places::{Function, Place, Space, Symbol};
use crate::statements::Jumps;
use crate::types::{BOOL, Scalar, Type, U32};
use crate::{Buffer, Generator};

/// The words of `Given`, from which all run-time values start.
pub(crate) const GIVEN: u32 = 8;

impl Generator {
    pub(crate) fn module(&mut self) {
        self.choose_global_names();
        for _ in 0..self.random.u32(1..=2) {
            self.declare_struct();
        }
        let lanes = self.random.u32(2..=4);
        self.types =
            vec![U32, Type::Vector(Scalar::I32, lanes), Type::Vector(Scalar::Bool, lanes), BOOL];
        self.declare_buffers();
        self.declare_variables();
        for _ in 0..self.random.u32(1..=3) {
            self.declare_function();
        }
        self.line("@compute @workgroup_size(1)\nfn main() {");
        self.result = None;
        self.scoped(|this| {
            this.statements(3, 2, Jumps::NONE);
            this.call_the_last_function();
            this.note_globals();
            this.line("Result = Hash ^ atomicLoad(&Counter);");
        });
        self.line("}");
    }

    fn bind(&mut self, name: &'static str, space: &str, ty: &str, words: Vec<u32>) {
        let binding = self.buffers.len();
        self.line(format!("@group(0) @binding({binding}) var<{space}> {name}: {ty};"));
        let contents = words.into_iter().flat_map(u32::to_le_bytes).collect();
        self.buffers.push(Buffer { is_uniform: space == "uniform", contents });
    }

    /// Words that are small whole numbers as floats, and so suit any type.
    fn filling(&mut self, bytes: u32) -> Vec<u32> {
        (0..bytes / 4).map(|_| f32::from(self.random.i8(-99..=99)).to_bits()).collect()
    }

    fn declare_buffers(&mut self) {
        self.bind("Result", "storage, read_write", "u32", vec![0]);
        let given = (0..GIVEN).map(|_| self.pick(EDGES)).collect();
        self.bind("Given", "storage", &format!("array<u32, {GIVEN}>"), given);

        let (name, ty) = (self.global_name(), self.small_type(160));
        let words = self.filling(self.layout(&ty).0.next_multiple_of(16));
        self.bind(name, "uniform", &self.spell(&ty), words);
        self.declare_named(name, ty.clone(), Some(Space::Uniform));

        let (name, head, element) = (self.global_name(), self.small_type(160), self.small_type(48));
        let (head_type, element_type) = (self.spell(&head), self.spell(&element));
        self.line(format!("struct Memory {{ head: {head_type}, tail: array<{element_type}> }}"));
        let tail = Type::Array(Box::new(element.clone()), self.random.u32(1..=4));
        let (size, align) = self.layout(&tail);
        let words = self.filling(self.layout(&head).0.next_multiple_of(align) + size);
        self.bind(name, "storage, read_write", "Memory", words);
        let first = self.place(format!("{name}.head"), head.clone(), Some(Space::Storage));
        let rest = Place { text: format!("{name}.tail"), ty: tail, is_open: true, ..first.clone() };
        self.declare(name, vec![first, rest]);
        self.types.extend([ty, head, element]);
    }

    fn declare_variables(&mut self) {
        self.line("var<private> Hash: u32;\nvar<workgroup> Counter: atomic<u32>;");
        let knob = self.pick(EDGES);
        self.line(format!("override Knob = {knob}u;"));
        for space in [Space::Private, Space::Private, Space::Workgroup] {
            let (name, ty) = (self.global_name(), self.known_type());
            let initializer = match space == Space::Private && self.one_in(2) {
                true => format!(" = {}", self.literal(&ty)),
                false => String::new(),
            };
            self.line(format!("var<{}> {name}: {}{initializer};", space.name(), self.spell(&ty)));
            self.declare_named(name, ty, Some(space));
        }
    }

    fn declare_function(&mut self) {
        let name = self.global_name();
        self.result = (!self.one_in(4)).then(|| self.known_type());
        let mut params = Vec::new();
        for _ in 0..self.random.u32(..=2) {
            let global = self.choose_place(|_, _| true).expect("there are variables");
            let target = self.wander(global, |ty| matches!(ty, Type::Vector(..)));
            params.push(match self.random.u32(..4) {
                0 => (target.ty, target.space),
                1 => (self.known_type(), Some(Space::Function)),
                _ => (self.known_type(), None),
            });
        }
        self.touched.clear();
        self.scoped(|this| {
            let list = Vec::from_iter(params.iter().map(|(ty, space)| this.parameter(ty, *space)));
            let result = this.result.as_ref().map(|ty| format!(" -> {}", this.spell(ty)));
            this.text +=
                &format!("fn {name}({}){} {{\n", list.join(", "), result.unwrap_or_default());
            // A side effect, which shows the order of calls.
            let serial = this.next_serial();
            this.line(format!("Hash = Hash * 5 + {serial};"));
            this.statements(2, 1, Jumps { can_return: true, ..Jumps::NONE });
            this.return_statement();
        });
        self.line("}");
        let (result, touched) = (self.result.take(), std::mem::take(&mut self.touched));
        self.scope.push(Symbol { name, places: Vec::new(), function: Some(self.functions.len()) });
        self.functions.push(Function { name, params, result, touched });
    }

    fn parameter(&mut self, ty: &Type, space: Option<Space>) -> String {
        let (name, spelled) = (self.local_name(), self.spell(ty));
        let text = if space.is_some() { format!("(*{name})") } else { name.to_owned() };
        let place = self.place(text, ty.clone(), space);
        self.declare(name, vec![place]);
        match space {
            None => format!("{name}: {spelled}"),
            Some(Space::Storage) => format!("{name}: ptr<storage, {spelled}, read_write>"),
            Some(space) => format!("{name}: ptr<{}, {spelled}>", space.name()),
        }
    }

    /// With a variable for each pointer into function memory, so that the call can be made.
    fn call_the_last_function(&mut self) {
        let function = self.functions.last().expect("there are functions").clone();
        for (ty, _) in function.params.iter().filter(|(_, space)| *space == Some(Space::Function)) {
            let name = self.local_name();
            self.line(format!("var {name}: {};", self.spell(ty)));
            self.declare_named(name, ty.clone(), Some(Space::Function));
        }
        let result = function.result.map(|ty| (self.call(Some(&ty), 1), ty));
        match result {
            Some((Some(call), ty)) => {
                let value = self.place(call, ty, None);
                self.note(value);
            }
            _ => self.call_statement(1),
        }
    }

    fn note_globals(&mut self) {
        let places = self.visible().flat_map(|symbol| &symbol.places);
        let unseen = places.filter(|p| matches!(p.space, Some(Space::Private | Space::Workgroup)));
        for place in Vec::from_iter(unseen.cloned()) {
            self.note(place);
        }
    }
}
