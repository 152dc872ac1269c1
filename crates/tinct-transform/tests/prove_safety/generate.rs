//! Random integer arithmetic under random control flow, leaning to what is nearly provable.

use fastrand::Rng;

pub(crate) fn body(random: &mut Rng) -> String {
    let mut writer = Writer { random, names: Vec::new(), declared: 0, loops: 0 };
    writer.block(3)
}

struct Name {
    text: String,
    is_signed: bool,
    is_variable: bool,
}

struct Writer<'a> {
    random: &'a mut Rng,
    names: Vec<Name>,
    declared: u32,
    loops: u32,
}

impl Writer<'_> {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    /// One of the latest names, so that conditions and indices often speak of the same one.
    fn name(&mut self, must_be_variable: bool) -> Option<(String, bool)> {
        let names = self.names.iter().rev().filter(|name| name.is_variable || !must_be_variable);
        let latest: Vec<_> = names.take(3).collect();
        self.random.choice(latest).map(|name| (name.text.clone(), name.is_signed))
    }

    fn literal(&mut self, is_signed: bool) -> String {
        match is_signed {
            true => {
                format!("i32({})", self.pick(&[0, 1, 1, 2, 3, 4, 7, 8, -1, -2, i32::MAX, i32::MIN]))
            }
            false => format!("{}u", self.pick(&[0, 1, 1, 2, 3, 4, 7, 8, 9, 31, 1 << 31, u32::MAX])),
        }
    }

    /// Never a const-expression, so that no operation is an error.
    fn value(&mut self, is_signed: bool, depth: u32) -> String {
        let convert = |text: String| format!("{}({text})", if is_signed { "i32" } else { "u32" });
        if depth == 0 || self.random.u32(..3) == 0 {
            let input = self.pick(&["u", "s", "id.x", "id.y", "lane", "arrayLength(&open)"]);
            let name = self.name(false).filter(|_| self.random.u32(..5) > 0);
            return convert(name.map_or(input.to_owned(), |(text, _)| text));
        }
        let left = self.value(is_signed, depth - 1);
        let right = self.operand(is_signed, depth - 1);
        match self.random.u32(..12) {
            0..5 => format!("({left} {} {right})", self.pick(&["+", "-", "*", "&", "&", "|", "^"])),
            5 | 6 => format!(
                "({left} {} {})",
                self.pick(&["/", "%"]),
                right.replace("i32(0)", "3").replace("0u", "3u")
            ),
            7 => format!(
                "({left} {} {})",
                self.pick(&["<<", ">>"]),
                self.pick(&["1", "2", "29", "id.x", "lane"])
            ),
            8 | 9 => format!("{}({left}, {right})", self.pick(&["min", "max"])),
            10 => format!("select({left}, {right}, {})", self.condition(0)),
            _ => convert(self.value(!is_signed, depth - 1)),
        }
    }

    fn operand(&mut self, is_signed: bool, depth: u32) -> String {
        if self.random.u32(..3) > 0 {
            self.literal(is_signed)
        } else {
            self.value(is_signed, depth)
        }
    }

    fn condition(&mut self, depth: u32) -> String {
        if depth > 0 && self.random.u32(..3) == 0 {
            let (left, right) = (self.condition(depth - 1), self.condition(depth - 1));
            return format!(
                "{}(({left}) {} ({right}))",
                self.pick(&["", "!"]),
                self.pick(&["&&", "||", "&", "|"])
            );
        }
        let (left, is_signed) = self.name(false).unwrap_or(("id.y".into(), false));
        self.comparison(&left, is_signed)
    }

    fn comparison(&mut self, left: &str, is_signed: bool) -> String {
        let op = self.pick(&["<", "<", "<=", ">", ">=", "==", "!="]);
        format!("({left} {op} {})", self.operand(is_signed, 0))
    }

    fn block(&mut self, depth: u32) -> String {
        let outer = self.names.len();
        let text = (0..self.random.u32(2..6)).map(|_| self.statement(depth) + "\n").collect();
        self.names.truncate(outer);
        text
    }

    fn declaration(&mut self, is_variable: bool) -> String {
        let is_signed = self.random.bool();
        self.declared += 1;
        let (text, initial) = (format!("n{}", self.declared), self.operand(is_signed, 2));
        let declaration = format!("{} {text} = {initial}", if is_variable { "var" } else { "let" });
        self.names.push(Name { text, is_signed, is_variable });
        declaration
    }

    fn step(&mut self, name: &str, is_signed: bool) -> String {
        match self.random.u32(..8) {
            0..3 => format!("{name}{}", self.pick(&["++", "++", "--"])),
            3 => format!("{name} {}", self.pick(&[">>= 1", "/= 2", "*= 2"])),
            _ => format!("{name} {} {}", self.pick(&["+=", "-=", "="]), self.operand(is_signed, 1)),
        }
    }

    fn statement(&mut self, depth: u32) -> String {
        let (is_signed, variable) = (self.random.bool(), self.name(true));
        match (self.random.u32(..if depth == 0 { 9 } else { 14 }), variable) {
            (0 | 1, _) => {
                let is_variable = self.random.bool();
                self.declaration(is_variable) + ";"
            }
            (2, Some((name, is_signed))) => self.step(&name, is_signed) + ";",
            (3 | 4, _) => {
                let exit =
                    self.pick(if self.loops > 0 { &["break", "continue"] } else { &["return"] });
                format!(
                    "if {} {{ {}{exit}; }}",
                    self.condition(1),
                    self.pick(&["", "", "} else { "])
                )
            }
            (9 | 10, _) => {
                let mut text = format!("if {} {{\n{}}}", self.condition(2), self.block(depth - 1));
                if self.random.bool() {
                    text +=
                        &format!(" else if {} {{\n{}}}", self.condition(1), self.block(depth - 1));
                }
                if self.random.bool() {
                    format!("{text} else {{\n{}}}", self.block(depth - 1))
                } else {
                    text
                }
            }
            (11.., _) => self.counted_loop(depth - 1),
            _ => format!(
                "{}[{}] = 0;",
                self.pick(&["eight", "eight", "open"]),
                self.value(is_signed, 2)
            ),
        }
    }

    fn counted_loop(&mut self, depth: u32) -> String {
        let first = self.declaration(true);
        let (name, is_signed) =
            self.names.last().map(|name| (name.text.clone(), name.is_signed)).unwrap();
        let (test, step) = (self.comparison(&name, is_signed), self.step(&name, is_signed));
        self.loops += 1;
        let body = self.block(depth);
        self.loops -= 1;
        match self.random.u32(..5) {
            0 => format!("{first}; while {test} {{ {step};\n{body}}}"),
            1 => format!("{first}; loop {{\n{body}continuing {{ {step}; break if !{test}; }} }}"),
            2 => format!("{first}; loop {{ {step}; if !{test} {{ break; }}\n{body}}}"),
            _ => format!("{first}; for (; {test}; {step}) {{\n{body}}}"),
        }
    }
}
