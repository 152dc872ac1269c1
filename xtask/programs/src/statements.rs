//! Statements and control flow.

use crate::Generator;
use crate::places::{Place, Space};
use crate::types::{BOOL, Scalar, Type, U32};

/// How deeply expressions nest.
const DEPTH: u32 = 2;

/// The ways out that a statement may take.
#[derive(Clone, Copy)]
pub(crate) struct Jumps {
    pub can_break: bool,
    pub can_continue: bool,
    pub can_return: bool,
}

impl Jumps {
    pub(crate) const NONE: Jumps =
        Jumps { can_break: false, can_continue: false, can_return: false };
}

impl Generator {
    pub(crate) fn scoped(&mut self, inside: impl FnOnce(&mut Generator)) {
        let outer = std::mem::replace(&mut self.block_start, self.scope.len());
        self.indent += 1;
        inside(self);
        self.indent -= 1;
        self.scope.truncate(std::mem::replace(&mut self.block_start, outer));
    }

    /// Up to `most` statements, and then a note of what they declared.
    pub(crate) fn statements(&mut self, most: u32, nesting: u32, jumps: Jumps) {
        for _ in 0..self.random.u32(most / 2..=most) {
            self.statement(nesting, jumps);
        }
        let declared = self.scope[self.block_start..].iter().flat_map(|symbol| &symbol.places);
        for place in Vec::from_iter(declared.cloned()) {
            self.note(place);
        }
    }

    fn block(&mut self, header: &str, nesting: u32, jumps: Jumps) {
        self.line(format!("{header}{{"));
        self.scoped(|this| {
            let serial = this.next_serial();
            this.line(format!("Hash = Hash * 3 + {serial};"));
            this.statements(2, nesting, jumps);
            if this.one_in(3) {
                this.jump(jumps);
            }
        });
        self.line("}");
    }

    fn statement(&mut self, nesting: u32, jumps: Jumps) {
        match self.random.u32(..if nesting == 0 { 9 } else { 16 }) {
            0..3 => self.local(),
            3 => self.pointer(),
            4..7 => self.assignment(),
            7 => self.call_statement(1),
            8 => {
                let scalar = self.pick(&[Scalar::I32, Scalar::U32]);
                let value = self.expression(&Type::Vector(scalar, 1), DEPTH + 1);
                self.line(format!("Hash = Hash * 31 + u32({value});"));
            }
            9..12 => self.branch(nesting - 1, jumps),
            12 => self.switch(nesting - 1, jumps),
            13 => self.for_loop(nesting - 1, jumps),
            14 => self.counted_loop(nesting - 1, jumps),
            _ => self.block("", nesting - 1, jumps),
        }
    }

    /// Folds some scalar of a place into the hash.
    pub(crate) fn note(&mut self, mut place: Place) {
        while !matches!(place.ty, Type::Vector(_, 1)) {
            place = self.wander(place, |ty| matches!(ty, Type::Vector(_, 1)));
        }
        self.line(format!("Hash = Hash * 31 + u32(i32({}));", place.text));
    }

    fn local(&mut self) {
        let (name, ty) = (self.local_name(), self.known_type());
        let (value, spelled) = (self.expression(&ty, DEPTH), self.spell(&ty));
        let (line, space) = match self.random.u32(..5) {
            0 => (format!("var {name}: {spelled};"), Some(Space::Function)),
            1..3 => (format!("var {name} = {value};"), Some(Space::Function)),
            _ => (format!("let {name} = {value};"), None),
        };
        self.line(line);
        self.declare_named(name, ty, space);
    }

    fn pointer(&mut self) {
        let Some(whole) = self.choose_place(|_, place| place.space.is_some()) else { return };
        let target = self.wander(whole, |ty| matches!(ty, Type::Vector(..)));
        let name = self.local_name();
        self.line(format!("let {name} = &{};", target.text));
        self.declare(name, vec![Place { text: format!("(*{name})"), ..target }]);
    }

    fn assignment(&mut self) {
        let Some(whole) = self.choose_place(|_, place| place.is_writable()) else { return };
        let Place { text, ty, .. } = self.wander(whole, |ty| matches!(ty, Type::Vector(_, 1)));
        let change = match (self.random.u32(..6), &ty) {
            (0, Type::Vector(Scalar::I32 | Scalar::U32, 1)) => self.pick(&["++", "--"]).to_owned(),
            (1..3, &Type::Vector(Scalar::I32 | Scalar::U32, lanes)) => {
                let (operator, right) = self.right_side(&ty, lanes, DEPTH);
                format!(" {operator}= {right}")
            }
            (3, &Type::Vector(scalar, 3..)) => {
                let lanes = self.pick(&["zx", "xy", "yz"]);
                format!(".{lanes} = {}", self.expression(&Type::Vector(scalar, 2), DEPTH))
            }
            _ => format!(" = {}", self.operand(&ty, DEPTH)),
        };
        self.line(format!("{text}{change};"));
    }

    pub(crate) fn call_statement(&mut self, depth: u32) {
        if let Some(call) = (0..3).find_map(|_| self.call(None, depth)) {
            self.line(call + ";");
        }
    }

    fn jump(&mut self, jumps: Jumps) {
        match self.random.u32(..3) {
            0 if jumps.can_break => self.line("break;"),
            0 | 1 if jumps.can_continue => self.line("continue;"),
            _ if jumps.can_return => self.return_statement(),
            _ => {}
        }
    }

    pub(crate) fn return_statement(&mut self) {
        let value = self.result.clone().map(|ty| format!(" {}", self.operand(&ty, DEPTH)));
        self.line(format!("return{};", value.unwrap_or_default()));
    }

    fn branch(&mut self, nesting: u32, jumps: Jumps) {
        for keyword in ["if", "else if", "else if"].into_iter().take(self.pick(&[1, 1, 1, 2, 3])) {
            let condition = self.expression(&BOOL, DEPTH);
            self.block(&format!("{keyword} {condition} "), nesting, jumps);
        }
        if self.one_in(2) {
            self.block("else ", nesting, jumps);
        }
    }

    fn switch(&mut self, nesting: u32, jumps: Jumps) {
        let scalar = self.pick(&[Scalar::I32, Scalar::U32]);
        let selector = self.expression(&Type::Vector(scalar, 1), DEPTH);
        let mut selectors =
            vec!["default", "0", "1", if scalar == Scalar::I32 { "-1" } else { "2" }];
        selectors.truncate(self.random.usize(1..=4));
        self.random.shuffle(&mut selectors);
        self.line(format!("switch {selector} % 3 {{"));
        for clause in selectors.chunks(self.random.usize(1..=2)) {
            let header = format!("case {}: ", clause.join(", "));
            self.scoped(|this| this.block(&header, nesting, Jumps { can_break: true, ..jumps }));
        }
        self.line("}");
    }

    /// Its counter can be read, and used for an index, but nothing else changes it.
    fn for_loop(&mut self, nesting: u32, jumps: Jumps) {
        let (bound, count) = (self.expression(&U32, 1), self.random.u32(1..=4));
        let limit = format!("Limit{}", self.next_serial());
        self.line(format!("let {limit} = {bound} % 4;"));
        self.scoped(|this| {
            let (i, scalar) = (this.local_name(), this.pick(&[Scalar::I32, Scalar::U32]));
            let ty = this.spell(&Type::Vector(scalar, 1));
            this.declare_named(i, Type::Vector(scalar, 1), None);
            let header = match this.random.u32(..4) {
                0 => format!("var {i} = {ty}({count}); {i} > 0; {i}--"),
                1 => format!("var {i}: {ty}; {i} <= {ty}({limit}); {i} += 2"),
                2 => format!(
                    "var {i}: {ty}; {i} < {count} && {}; {i}++",
                    this.expression(&BOOL, DEPTH)
                ),
                _ => format!("var {i}: {ty}; {i} < {count}; {i}++"),
            };
            this.indent -= 1;
            let jumps = Jumps { can_break: true, can_continue: true, ..jumps };
            this.block(&format!("for ({header}) "), nesting, jumps);
            this.indent += 1;
        });
    }

    /// A `continuing` block sees what its loop declares, but no `continue` may skip that.
    fn counted_loop(&mut self, nesting: u32, jumps: Jumps) {
        let (turns, count) = (format!("Turns{}", self.next_serial()), self.random.u32(1..=3));
        let jumps = Jumps { can_break: true, can_continue: true, ..jumps };
        self.line(format!("var {turns} = 0;"));
        let is_while = self.one_in(3);
        let header = match is_while {
            true => format!("while {turns} < {count} && {} {{", self.expression(&BOOL, DEPTH)),
            false => "loop {".to_owned(),
        };
        self.line(header);
        self.scoped(|this| {
            this.line(format!("{turns}++;"));
            this.local();
            let condition = this.expression(&BOOL, 1);
            this.block(&format!("if {condition} "), nesting, jumps);
            if !is_while {
                this.line("continuing {");
                this.scoped(|this| {
                    this.statements(2, nesting, Jumps::NONE);
                    let condition = this.expression(&BOOL, 1);
                    this.line(format!("break if {condition} || {turns} >= {count};"));
                });
                this.line("}");
            }
        });
        self.line("}");
    }
}
