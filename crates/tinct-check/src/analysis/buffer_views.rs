//! A buffer of known size must hold the view that a callee takes of it through a pointer to a
//! buffer of unknown size.
//!
//! In the spec, such a view is only invalid at run time. Chrome refuses the shader, but looks no
//! further than the first view through each parameter, so to give its verdict, neither does this.

use super::roots;
use super::{MAX_REPORTS, function_name};
use hashbrown::HashMap;
use tinct_ir::{
    Builtin, Code, Count, Diagnostic, FunctionId, Module, Op, OpSet, Roots, Span, Type, TypeKind,
    Value,
};

const VIEWS: OpSet = OpSet::builtins(&[Builtin::BufferView, Builtin::BufferArrayView]);

#[derive(Clone, Copy)]
struct View {
    /// The least that it can end at, in bytes from the start of the buffer.
    end: u64,
    span: Span,
}

pub(super) fn check(module: &Module, diagnostics: &mut Vec<Diagnostic>) {
    if !module.contents.ops.intersects(VIEWS) {
        return;
    }
    let limit = diagnostics.len() + MAX_REPORTS;
    let mut roots = Roots::default();
    let mut first_views = HashMap::<(FunctionId, usize), View>::new();
    let mut views = Vec::new();
    for (id, function) in module.live_functions() {
        let body = &function.body;
        roots.trace(body);
        for inst in body.insts() {
            match inst.op {
                Op::Builtin { args, .. } if inst.ty.is_pointer() => {
                    let end = least_end(module, inst.ty.pointee(), &body[args]);
                    views.push((body[args][0], View { end, span: inst.span }, None));
                }
                Op::Call { callee, args } => {
                    views.extend(body[args].iter().enumerate().filter_map(|(position, &arg)| {
                        Some((arg, *first_views.get(&(callee, position))?, Some(callee)))
                    }));
                }
                _ => continue,
            }
            for (pointer, view, callee) in views.drain(..) {
                let root = roots.of(pointer);
                let buffer = module.types.kind(module.type_of(body, root).pointee());
                if let TypeKind::Buffer(Count::Fixed(size)) = buffer {
                    let too_small = u64::from(size) < view.end && diagnostics.len() < limit;
                    if let Some(callee) = callee.filter(|_| too_small) {
                        let names = [roots::name(module, id, root), function_name(module, callee)];
                        diagnostics.push(explain(inst.span, names, size, view));
                    }
                } else if let Some(position) = roots::parameter(body, root) {
                    first_views.entry((id, position)).or_insert(view);
                }
            }
        }
    }
}

/// An offset or size that is not a constant may be as little as zero.
fn least_end(module: &Module, viewed: Type, args: &[Value]) -> u64 {
    let constant = |position: usize| {
        args.get(position).and_then(|&arg| module.integer(arg)).map_or(0, i64::unsigned_abs)
    };
    constant(1) + constant(2).max(module.types.least_size(viewed))
}

#[cold]
fn explain(call: Span, [buffer, callee]: [&str; 2], size: u32, view: View) -> Diagnostic {
    let message = format!("`{buffer}` holds {size} bytes, but `{callee}` needs {}", view.end);
    Diagnostic::error(Code::BufferTooSmall, call, message)
        .label(view.span, format!("this view needs a buffer of at least {} bytes", view.end))
}
