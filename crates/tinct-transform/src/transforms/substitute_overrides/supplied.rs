//! The values that the host gives for overrides.

use crate::engine::Result;
use hashbrown::HashMap;
use std::collections::BTreeMap;
use tinct_ir::{Code, Diagnostic, Id, Module, Number, Override, OverrideId, Span, eval, suggest};

/// Matches each value with its override, and converts it to that one's type as WebGPU does.
pub(super) fn convert(
    module: &Module,
    values: &BTreeMap<String, f64>,
) -> Result<HashMap<OverrideId, Number>> {
    let mut converted = HashMap::new();
    if values.is_empty() {
        return Ok(converted);
    }
    for (index, declaration) in module.overrides.declarations().iter().enumerate() {
        let name = &module.names[declaration.name];
        let invalid =
            |message| Diagnostic::error(Code::InvalidOverrideValue, declaration.span, message);
        let value =
            match (values.get(name), declaration.id.and_then(|id| values.get(&id.to_string()))) {
                (None, None) => continue,
                (Some(&value), None) | (None, Some(&value)) => value,
                (Some(_), Some(_)) => {
                    return Err(invalid(format!(
                        "`{name}` is given a value both by name and by id"
                    )));
                }
            };
        let scalar = declaration.ty.scalar().expect("an override is a scalar");
        let number = eval::convert_override_value(value, scalar).ok_or_else(|| {
            invalid(format!("the value {value:?} for `{name}` does not fit `{}`", scalar.name()))
        })?;
        converted.insert(OverrideId::new(index), number);
    }
    if converted.len() < values.len() {
        return Err(unknown(module, values));
    }
    Ok(converted)
}

#[cold]
fn unknown(module: &Module, values: &BTreeMap<String, f64>) -> Diagnostic {
    let declarations = module.overrides.declarations();
    let keys = |declaration: &Override| {
        [module.names[declaration.name].to_owned()]
            .into_iter()
            .chain(declaration.id.map(|id| id.to_string()))
    };
    let known: Vec<String> = declarations.iter().flat_map(keys).collect();
    let mut unmatched = values.clone();
    known.iter().for_each(|key| _ = unmatched.remove(key));
    let key = unmatched.keys().next().expect("some key matched no override");
    let message = format!("the shader has no override `{}`", key.escape_debug());
    let error = Diagnostic::error(Code::UnknownOverride, Span::NONE, message);
    match known.is_empty() {
        true if module.history.contains(&super::CONTRACT.name) => {
            error.note("its overrides have been substituted already")
        }
        true => error.note("it declares none"),
        false => {
            error.note(format!("choose from {}", suggest::one_of(known.iter().map(String::as_str))))
        }
    }
}
