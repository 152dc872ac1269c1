//! The sizes that an override can give: of arrays, buffers, workgroups and subgroups.

use super::resolver::Resolver;
use crate::engine::Result;
use tinct_ir::{
    Code, Count, Diagnostic, Entry, Extension, Module, OverrideExpr, Span, Traits, Type, TypeKind,
};

/// `ty`, with its length known if an override gives it. Only an outermost length can be so.
#[inline]
pub(super) fn resolve_type(module: &mut Module, resolver: &mut Resolver, ty: Type) -> Result<Type> {
    if !ty.is_pointer() || !module.types.traits(ty.pointee()).contains(Traits::OVERRIDE_SIZED) {
        return Ok(ty);
    }
    let sized = match module.types.kind(ty.pointee()) {
        TypeKind::Array { element, count: Count::Override(expr) } => {
            let count = length(module, resolver, expr)?;
            let too_long = || {
                let count = count.fixed().unwrap_or(1);
                let message = format!("an array of {count} elements takes more than 4 GiB");
                invalid(resolver.span(expr), message)
            };
            module.types.array(element, count).ok_or_else(too_long)?
        }
        TypeKind::Buffer(Count::Override(expr)) => {
            let count = length(module, resolver, expr)?;
            let unit = if module.extensions.contains(&Extension::F16) { 2 } else { 4 };
            if let Some(bytes) = count.fixed().filter(|bytes| !bytes.is_multiple_of(unit)) {
                let message = format!("a buffer's size must be a multiple of {unit}, not {bytes}");
                return Err(invalid(resolver.span(expr), message));
            }
            module.types.buffer(count)
        }
        _ => unreachable!("only arrays and buffers have a length"),
    };
    Ok(ty.with_pointee(sized))
}

fn length(module: &mut Module, resolver: &mut Resolver, expr: OverrideExpr) -> Result<Count> {
    let value = resolver.resolve(module, expr.into())?;
    Ok(match value.as_override() {
        Some(kept) => Count::Override(kept),
        None => Count::Fixed(positive(module.integer(value), "a length", resolver.span(expr))?),
    })
}

/// The rules for `@workgroup_size` and `@subgroup_size` that hold on every device.
pub(super) fn check_entry(module: &Module, entry: Entry, span: Span) -> Result {
    let Some(size) = entry.workgroup_size else { return Ok(()) };
    let [x, y, z] = size.map(|extent| positive(module.integer(extent), "a workgroup size", span));
    let (x, y, z) = (x?, y?, z?);
    if x.checked_mul(y).and_then(|area| area.checked_mul(z)).is_none() {
        let message =
            format!("a workgroup of {x} × {y} × {z} has more invocations than `u32` can count");
        return Err(invalid(span, message));
    }
    let Some(subgroup) = entry.subgroup_size else { return Ok(()) };
    let subgroup = positive(module.integer(subgroup), "a subgroup size", span)?;
    if !subgroup.is_power_of_two() {
        return Err(invalid(
            span,
            format!("a subgroup size must be a power of two, not {subgroup}"),
        ));
    }
    if size[0].as_const().is_some() && !x.is_multiple_of(subgroup) {
        let message = format!(
            "the workgroup's width of {x} is no multiple of its subgroup size of {subgroup}"
        );
        return Err(invalid(span, message));
    }
    Ok(())
}

/// A size that still waits for an override counts as 1.
fn positive(value: Option<i64>, what: &str, span: Span) -> Result<u32> {
    match value.unwrap_or(1) {
        value @ 1.. => Ok(value as u32),
        value => Err(invalid(span, format!("{what} must be at least 1, not {value}"))),
    }
}

fn invalid(span: Span, message: String) -> Diagnostic {
    Diagnostic::error(Code::InvalidPipelineSize, span, message)
}
