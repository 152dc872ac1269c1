//! The values that the host gives for overrides.

use crate::engine::Result;
use hashbrown::HashMap;
use std::collections::BTreeMap;
use tinct_ir::{Code, Diagnostic, Module, Number, Override, OverrideId, Span, eval, suggest};

/// Matches each value with its override, and converts it to that one's type as WebGPU does.
pub(super) fn convert(
    module: &Module,
    values: &BTreeMap<String, f64>,
) -> Result<HashMap<OverrideId, Number>> {
    let mut converted = HashMap::new();
    for (key, &value) in values {
        let id = module.overrides.find(&module.names, key).ok_or_else(|| unknown(module, key))?;
        let declaration = &module.overrides[id];
        let name = &module.names[declaration.name];
        let invalid =
            |message| Diagnostic::error(Code::InvalidOverrideValue, declaration.span, message);
        let scalar = declaration.ty.scalar().expect("an override is a scalar");
        let number = eval::convert_override_value(value, scalar).ok_or_else(|| {
            invalid(format!("the value {value:?} for `{name}` does not fit `{}`", scalar.name()))
        })?;
        if converted.insert(id, number).is_some() {
            return Err(invalid(format!("`{name}` is given a value both by name and by id")));
        }
    }
    Ok(converted)
}

#[cold]
fn unknown(module: &Module, key: &str) -> Diagnostic {
    let declarations = module.overrides.declarations();
    let keys = |declaration: &Override| {
        [module.names[declaration.name].to_owned()]
            .into_iter()
            .chain(declaration.id.map(|id| id.to_string()))
    };
    let known: Vec<String> = declarations.iter().flat_map(keys).collect();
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

/// Reads the values from settings, where `true` and `false` may stand for 1 and 0.
#[cfg(feature = "serde")]
pub fn read_override_values<'de, D: serde::Deserializer<'de>>(
    settings: D,
) -> std::result::Result<BTreeMap<String, f64>, D::Error> {
    #[derive(serde::Deserialize)]
    #[serde(untagged, expecting = "an override's value must be a number, `true` or `false`")]
    enum Written {
        Bool(bool),
        Number(f64),
    }
    let written: BTreeMap<String, Written> = serde::Deserialize::deserialize(settings)?;
    let values = written.into_iter().map(|(key, value)| match value {
        Written::Bool(value) => (key, value.into()),
        Written::Number(value) => (key, value),
    });
    Ok(values.collect())
}
