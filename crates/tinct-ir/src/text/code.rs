//! Functions and their instructions.

use super::declarations::io_attributes;
use super::{Namer, Printer};
use crate::{Body, Function, FunctionId, Inst, Op, Severity, Type, Value};

/// Deeper blocks are indented no further, or the text would grow with the square of the depth.
const MAX_INDENT: usize = 64;

impl Printer<'_> {
    pub(super) fn function(&mut self, id: FunctionId) -> String {
        let function = &*self.module.functions[id];
        let body = &function.body;
        self.name_locals(body);
        let mut text = self.signature(id, function);
        let mut depth = 1usize;
        // For each open switch, the constants that no case has shown yet.
        let mut switches: Vec<&[Value]> = Vec::new();
        for (id, inst) in body.iter() {
            let mut line = match inst.op {
                Op::Param(_) | Op::Begin => continue,
                Op::Case { values, default } => self.case(switches.last_mut(), values, default),
                _ => self.operation(body, inst),
            };
            match inst.op {
                Op::Switch(list) => switches.push(body[list].get(1..).unwrap_or_default()),
                Op::EndSwitch => drop(switches.pop()),
                _ => {}
            }
            let (closes, opens) = (line.starts_with('}'), line.ends_with('{'));
            if inst.ty != Type::VOID {
                let result = format!("{}: {} =", self.value(id.into()), self.ty(inst.ty));
                line = match line.strip_prefix("} ") {
                    Some(rest) => format!("}} {result} {rest}"),
                    None => format!("{result} {line}"),
                };
            }
            depth = depth.saturating_sub(closes.into());
            let indent = depth.saturating_sub(matches!(inst.op, Op::Case { .. }).into());
            text += &format!("{}{line}\n", "  ".repeat(indent.min(MAX_INDENT)));
            depth += usize::from(opens);
        }
        text + "}\n"
    }

    fn name_locals(&mut self, body: &Body) {
        let (mut namer, mut unnamed) = (Namer::default(), 0);
        self.locals.clear();
        for (id, inst) in body.iter() {
            self.locals.push(match body.name_of(id) {
                _ if inst.ty == Type::VOID => String::new(),
                Some(name) => format!("%{}", namer.unique(self.module, name)),
                None => {
                    unnamed += 1;
                    format!("%{unnamed}")
                }
            });
        }
    }

    fn signature(&mut self, id: FunctionId, function: &Function) -> String {
        let header = function.header;
        let attributes = header.entry.map(|entry| self.entry_attributes(entry)).unwrap_or_default();
        let mut params = Vec::new();
        for (id, param) in function.params() {
            let io = if let Op::Param(io) = param.op { io_attributes(io) } else { String::new() };
            params.push(format!("{io}{}: {}", self.value(id.into()), self.ty(param.ty)));
        }
        let result = match header.result {
            Type::VOID => String::new(),
            result => format!(" -> {}{}", io_attributes(header.result_io), self.ty(result)),
        };
        format!("{attributes}fn {}({}){result} {{\n", self.functions[&id], params.join(", "))
    }

    fn case(&mut self, unshown: Option<&mut &[Value]>, count: u32, default: bool) -> String {
        let values = unshown.and_then(|rest| rest.split_off(..count as usize)).unwrap_or_default();
        match (self.values(values), default) {
            (values, false) => format!("case {values}:"),
            (values, true) if values.is_empty() => "default:".to_owned(),
            (values, true) => format!("case {values}, default:"),
        }
    }

    /// An instruction, less its result. It starts with `}` if it ends a block, and ends with `{`
    /// if it starts one.
    pub(super) fn operation(&mut self, body: &Body, inst: &Inst) -> String {
        let operands: Vec<_> = body.operands(inst.op).map(|operand| self.value(operand)).collect();
        let all = operands.join(", ");
        match inst.op {
            Op::Var(_) => format!("var {all}"),
            Op::Let(_) => format!("let {all}"),
            Op::Load(_) => format!("load {all}"),
            Op::Store { .. } => format!("store {all}"),
            Op::Component { base, index } => format!("{all}.{}", self.member(body, base, index)),
            Op::Index { .. } => format!("{}[{}]", operands[0], operands[1]),
            Op::Swizzle { lanes, .. } => {
                let letter = |&lane: &u8| "xyzw".chars().nth(lane.into()).unwrap_or('?');
                let lanes = lanes.iter().take(inst.ty.lanes() as usize);
                format!("{all}.{}", lanes.map(letter).collect::<String>())
            }
            Op::Construct(_) => format!("construct({all})"),
            Op::Convert(_) => format!("convert {all}"),
            Op::Unary(op, _) => format!("{op}{all}"),
            Op::Binary(op, ..) => operands.join(&format!(" {op} ")),
            Op::Builtin { builtin, severity, .. } => {
                format!("{builtin}({all}){}", filter(severity))
            }
            Op::Call { callee, .. } => format!("call {}({all})", self.functions[&callee]),
            Op::If(_) => format!("if {all} {{"),
            Op::ElseIf => "} else if {".to_owned(),
            Op::Then(_) => format!("}} then {all} {{"),
            Op::Else => "} else {".to_owned(),
            Op::EndIf | Op::EndSwitch | Op::EndLoop => "}".to_owned(),
            Op::ShortCircuit(op, _) => format!("{all} {op} {{"),
            Op::EndShortCircuit(_) => format!("}} yield {all}"),
            Op::Switch(_) => format!("switch {} {{", operands.first().map_or("", String::as_str)),
            Op::Loop => "loop {".to_owned(),
            Op::BreakUnless(_) => format!("break unless {all}"),
            Op::Continuing => "} continuing {".to_owned(),
            Op::BreakIf(_) => format!("break if {all}"),
            Op::Break => "break".to_owned(),
            Op::Continue => "continue".to_owned(),
            Op::Return(None) => "return".to_owned(),
            Op::Return(Some(_)) => format!("return {all}"),
            Op::Discard => "discard".to_owned(),
            Op::Param(_) | Op::Begin | Op::Override(_) | Op::Case { .. } => {
                format!("<{:?}>", inst.op)
            }
        }
    }

    /// The name of a struct's member, and the number of any other component.
    fn member(&self, body: &Body, base: Value, index: u32) -> String {
        let module = self.module;
        let structure = module.types.structure(module.type_of(body, base).pointee());
        match structure.and_then(|structure| structure.members.get(index as usize)) {
            Some(member) => module.names[member.name].to_owned(),
            None => index.to_string(),
        }
    }
}

/// What a uniformity failure of a call would be.
fn filter(severity: Option<Severity>) -> &'static str {
    match severity {
        None => "",
        Some(Severity::Note) => " @uniformity(info)",
        Some(Severity::Warning) => " @uniformity(warning)",
        Some(Severity::Error) => " @uniformity(error)",
    }
}
