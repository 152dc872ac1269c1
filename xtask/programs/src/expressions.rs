//! Expressions. Each can be indexed or have an operator put before it as it is.

use crate::Generator;
use crate::declarations::GIVEN;
use crate::places::{Function, Place};
use crate::types::{BOOL, Scalar, Type, U32};

/// Where integer operations change their behaviour.
pub(crate) const EDGES: &[u32] = &[
    0,
    0,
    1,
    1,
    2,
    3,
    5,
    7,
    31,
    32,
    33,
    255,
    0x8000,
    0x1234_5678,
    0x7fff_ffff,
    0x8000_0000,
    0x8000_0000,
    0x8000_0001,
    0xffff_fff9,
    0xffff_fffe,
    0xffff_ffff,
    0xffff_ffff,
];

impl Generator {
    /// One that is no const-expression.
    pub(crate) fn expression(&mut self, ty: &Type, depth: u32) -> String {
        let attempt = match (self.random.u32(..12), ty) {
            _ if depth == 0 => None,
            (0..2, _) => self.call(Some(ty), depth - 1),
            (2, _) => self.part_of_a_value(ty, depth - 1),
            (3, _) => Some(self.construct(ty, depth - 1)),
            (4, Type::Vector(..)) => self.select(ty, depth - 1),
            (5, &Type::Vector(scalar, lanes)) => Some(self.convert(scalar, lanes, depth - 1)),
            (6..11, &Type::Vector(Scalar::Bool, lanes)) => self.logic(lanes, depth - 1),
            (6..11, &Type::Vector(Scalar::F32, lanes)) => Some(self.float(lanes, depth - 1)),
            (6..9, &Type::Vector(_, lanes)) => Some(self.operator(ty, lanes, depth - 1)),
            (9..11, &Type::Vector(scalar, lanes)) => {
                self.integer_function(scalar, lanes, depth - 1)
            }
            (6, &Type::Matrix(columns, rows)) => {
                self.builtin("transpose", &[Type::Matrix(rows, columns)], depth - 1)
            }
            _ => None,
        };
        attempt.unwrap_or_else(|| self.leaf(ty, depth))
    }

    fn leaf(&mut self, ty: &Type, depth: u32) -> String {
        let is_given = matches!(ty, Type::Vector(_, 1)) && self.one_in(3);
        if let Some(place) = self.find(ty, depth, |_| !is_given) {
            return place.text;
        }
        let given = format!("Given[{}]", self.random.u32(..GIVEN));
        match ty {
            Type::Vector(Scalar::U32, 1) => given,
            Type::Vector(Scalar::I32, 1) => format!("i32({given})"),
            Type::Vector(Scalar::F32, 1) => format!("f32({given} % 99)"),
            Type::Vector(Scalar::Bool, 1) => format!("({given} % 2 == 0)"),
            _ => self.construct(ty, 0),
        }
    }

    /// A const-expression, or an override expression.
    pub(crate) fn literal(&mut self, ty: &Type) -> String {
        match ty {
            Type::Vector(Scalar::U32, 1) if self.one_in(8) => "Knob".to_owned(),
            Type::Vector(Scalar::U32, 1) => format!("{}u", self.pick(EDGES)),
            Type::Vector(Scalar::I32, 1) => format!("i32({})", self.pick(EDGES) as i32),
            Type::Vector(Scalar::F32, 1) => format!("f32({})", self.random.i32(-9..=9)),
            Type::Vector(Scalar::Bool, 1) => self.random.bool().to_string(),
            _ if self.one_in(4) => format!("{}()", self.spell(ty)),
            _ => {
                let parts =
                    Vec::from_iter(self.components(ty).iter().map(|part| self.literal(part)));
                format!("{}({})", self.spell(ty), parts.join(", "))
            }
        }
    }

    pub(crate) fn operand(&mut self, ty: &Type, depth: u32) -> String {
        if self.one_in(3) { self.literal(ty) } else { self.expression(ty, depth) }
    }

    fn construct(&mut self, ty: &Type, depth: u32) -> String {
        let mut parts = self.components(ty);
        match *ty {
            Type::Vector(_, 1) => parts = vec![ty.clone()],
            Type::Vector(scalar, lanes @ 3..) if self.one_in(3) => {
                parts = vec![Type::Vector(scalar, lanes - 1), Type::Vector(scalar, 1)];
                self.random.shuffle(&mut parts);
            }
            Type::Vector(..) if self.one_in(3) => parts.truncate(1),
            _ => {}
        }
        let chosen = self.random.usize(..parts.len());
        let parts =
            parts.iter().enumerate().map(|(at, part)| match at == chosen || self.one_in(3) {
                true => self.expression(part, depth),
                false => self.literal(part),
            });
        let parts = Vec::from_iter(parts).join(", ");
        format!("{}({parts})", self.spell(ty))
    }

    fn part_of_a_value(&mut self, ty: &Type, depth: u32) -> Option<String> {
        let whole = self.known_type();
        match (ty, &whole) {
            (&Type::Vector(scalar, lanes @ 2..), &Type::Vector(_, width @ 2..)) => {
                let letters = String::from_iter(
                    (0..lanes).map(|_| self.pick(&['x', 'y', 'z', 'w'][..width as usize])),
                );
                Some(format!("{}.{letters}", self.expression(&Type::Vector(scalar, width), depth)))
            }
            _ if self.contains(&whole, ty) => {
                let text = self.expression(&whole, depth);
                let value = self.place(text, whole, None);
                Some(self.descend(value, ty, depth + 1).text)
            }
            (Type::Vector(..), _) => {
                let table = self.literal(&Type::Array(Box::new(ty.clone()), 3));
                Some(format!("{table}[{}]", self.index(3, depth)))
            }
            _ => None,
        }
    }

    fn builtin(&mut self, name: &str, params: &[Type], depth: u32) -> Option<String> {
        if self.is_hidden(name) {
            return None;
        }
        let args = Vec::from_iter(params.iter().map(|ty| self.expression(ty, depth)));
        Some(format!("{name}({})", args.join(", ")))
    }

    fn select(&mut self, ty: &Type, depth: u32) -> Option<String> {
        let &Type::Vector(_, lanes) = ty else { return None };
        let condition = Type::Vector(Scalar::Bool, self.pick(&[1, lanes]));
        self.builtin("select", &[ty.clone(), ty.clone(), condition], depth)
    }

    fn convert(&mut self, to: Scalar, lanes: u32, depth: u32) -> String {
        let from = self.pick(&[Scalar::Bool, Scalar::I32, Scalar::U32, Scalar::F32]);
        let value = self.expression(&Type::Vector(from, lanes), depth);
        let ty = self.spell(&Type::Vector(to, lanes));
        match (from, to) {
            (Scalar::I32 | Scalar::U32, Scalar::F32) => format!("{ty}({value} % 99)"),
            (Scalar::I32 | Scalar::U32, Scalar::I32 | Scalar::U32) if self.one_in(2) => {
                format!("bitcast<{ty}>({value})")
            }
            // A power of two keeps it exact, and may take it out of the integer's range.
            (Scalar::F32, Scalar::I32 | Scalar::U32) => {
                format!("{ty}({value} * 0x1p{})", self.pick(&[-1, 0, 26]))
            }
            _ => format!("{ty}({value})"),
        }
    }

    fn logic(&mut self, lanes: u32, depth: u32) -> Option<String> {
        let ty = Type::Vector(Scalar::Bool, lanes);
        let (operands, operator) = match self.random.u32(..8) {
            0 => return Some(format!("(!{})", self.expression(&ty, depth))),
            1 if lanes == 1 => {
                let (name, width) = (self.pick(&["all", "any"]), self.random.u32(1..=4));
                return self.builtin(name, &[Type::Vector(Scalar::Bool, width)], depth);
            }
            2..4 if lanes == 1 => (BOOL, self.pick(&["&&", "||"])),
            4 => (ty, self.pick(&["&", "|", "==", "!="])),
            _ => {
                let scalar = self.pick(&[Scalar::I32, Scalar::U32, Scalar::F32]);
                (Type::Vector(scalar, lanes), self.pick(&["<", "<=", ">", ">=", "==", "!="]))
            }
        };
        Some(format!(
            "({} {operator} {})",
            self.expression(&operands, depth),
            self.operand(&operands, depth)
        ))
    }

    /// The trip through an integer keeps the result small, and drops the sign of a zero.
    fn float(&mut self, lanes: u32, depth: u32) -> String {
        let (ty, inner) = (Type::Vector(Scalar::F32, lanes), self.random.u32(2..=4));
        let other = Type::Vector(Scalar::F32, inner);
        let (left, operator, right) = match self.random.u32(..4) {
            0 if lanes > 1 => (Type::Matrix(inner, lanes), "*", other),
            1 if lanes > 1 => (other, "*", Type::Matrix(lanes, inner)),
            _ => (
                ty.clone(),
                self.pick(&["+", "-", "*"]),
                Type::Vector(Scalar::F32, self.pick(&[1, lanes])),
            ),
        };
        let (left, right) = (self.expression(&left, depth), self.operand(&right, depth));
        let whole = self.spell(&Type::Vector(Scalar::I32, lanes));
        format!("{}({whole}({left} {operator} {right}) % 99)", self.spell(&ty))
    }

    fn operator(&mut self, ty: &Type, lanes: u32, depth: u32) -> String {
        if self.one_in(8) {
            let is_signed = matches!(ty, Type::Vector(Scalar::I32, _));
            let operator = if is_signed && self.one_in(2) { "-" } else { "~" };
            return format!("({operator}{})", self.expression(ty, depth));
        }
        if self.one_in(6) {
            let operator = self.pick(&["-", "/", "%"]);
            return format!("({} {operator} {})", self.literal(ty), self.expression(ty, depth));
        }
        let left = self.expression(ty, depth);
        let (operator, right) = self.right_side(ty, lanes, depth);
        format!("({left} {operator} {right})")
    }

    /// An operator on integers of `ty`, and what comes after it.
    pub(crate) fn right_side(
        &mut self,
        ty: &Type,
        lanes: u32,
        depth: u32,
    ) -> (&'static str, String) {
        let operator = self.pick(&["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"]);
        let (&Type::Vector(scalar, _), count) = (ty, Type::Vector(Scalar::U32, lanes)) else {
            unreachable!("an integer");
        };
        let right = match operator {
            "<<" | ">>" if self.one_in(2) => {
                format!("{}({})", self.spell(&count), self.random.u32(..32))
            }
            "<<" | ">>" => self.expression(&count, depth),
            "/" | "%" if self.one_in(3) => {
                let divisor = self.pick(&[1, 2, 3, 8, if scalar == Scalar::I32 { -1 } else { 7 }]);
                divisor.to_string()
            }
            "/" | "%" => {
                let width = self.pick(&[1, lanes]);
                self.expression(&Type::Vector(scalar, width), depth)
            }
            _ => self.operand(ty, depth),
        };
        (operator, right)
    }

    fn integer_function(&mut self, scalar: Scalar, lanes: u32, depth: u32) -> Option<String> {
        const OF_ONE: &[&str] = &[
            "abs",
            "countOneBits",
            "countLeadingZeros",
            "countTrailingZeros",
            "firstLeadingBit",
            "firstTrailingBit",
            "reverseBits",
        ];
        let (ty, signed) = (Type::Vector(scalar, lanes), scalar == Scalar::I32);
        let by_sign = |if_signed, if_not| if signed { if_signed } else { if_not };
        let (name, params) = match (self.random.u32(..12), lanes) {
            (0, _) => (self.pick(&["min", "max"]), vec![ty; 2]),
            (1, _) => ("clamp", vec![ty; 3]),
            (2, _) => ("extractBits", vec![ty, U32, U32]),
            (3, _) => ("insertBits", vec![ty.clone(), ty, U32, U32]),
            (4, 1) => ("dot", vec![Type::Vector(scalar, self.random.u32(2..=4)); 2]),
            (4, 4) => (by_sign("unpack4xI8", "unpack4xU8"), vec![U32]),
            (5, 1) => (by_sign("dot4I8Packed", "dot4U8Packed"), vec![U32; 2]),
            (6, _) if signed => ("sign", vec![ty]),
            (6, 1) => {
                (self.pick(&["pack4xI8", "pack4xI8Clamp"]), vec![Type::Vector(Scalar::I32, 4)])
            }
            (7, 1) if !signed => {
                let name = self.pick(&["Add", "Sub", "Max", "Min", "And", "Or", "Xor", "Exchange"]);
                return Some(format!("atomic{name}(&Counter, {})", self.operand(&U32, depth)));
            }
            (8, 1) if !signed => {
                return Some(format!(
                    "arrayLength(&{})",
                    self.choose_place(|_, p| p.is_open)?.text
                ));
            }
            _ => (self.pick(OF_ONE), vec![ty]),
        };
        self.builtin(name, &params, depth)
    }

    /// A call of a function that returns `result`, or with `None`, of any.
    pub(crate) fn call(&mut self, result: Option<&Type>, depth: u32) -> Option<String> {
        let functions = self.visible().filter_map(|symbol| Some(&self.functions[symbol.function?]));
        let gives = |function: &&Function| match (result, &function.result) {
            (Some(wanted), Some(ty)) => self.contains(ty, wanted),
            (wanted, _) => wanted.is_none(),
        };
        let functions = Vec::from_iter(functions.filter(gives).cloned());
        let Function { name, params, result: returned, touched } = self.random.choice(functions)?;
        self.touched.extend(&touched);
        // No pointer may lead to what the callee can reach in another way.
        let (mut reachable, mut args) = (touched, Vec::new());
        for (ty, space) in params {
            if space.is_none() {
                args.push(self.operand(&ty, depth));
                continue;
            }
            let is_free = |place: &Place| place.space == space && !reachable.contains(&place.root);
            let place = self.find(&ty, depth, is_free).filter(|place| place.space.is_some())?;
            reachable.push(place.root);
            args.push(format!("&{}", place.text));
        }
        let text = format!("{name}({})", args.join(", "));
        let (Some(wanted), Some(returned)) = (result, returned) else { return Some(text) };
        let value = self.place(text, returned, None);
        Some(self.descend(value, wanted, depth).text)
    }
}
