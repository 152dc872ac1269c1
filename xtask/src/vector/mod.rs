//! The CTS's execution vectors: one compute dispatch each, and what its buffers must then hold.

mod runner;

pub(crate) use runner::{run, run_spirv};

use crate::compiler;
use base64::prelude::{BASE64_STANDARD, Engine};
use corpus::Constants;
use half::f16;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use tinct::{Program, run};

#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct Vector {
    pub id: String,
    pub wgsl: String,
    pub entry: String,
    pub constants: Constants,
    pub workgroups: [u32; 3],
    pub buffers: Vec<Buffer>,
    checks: Vec<Check>,
}

#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct Buffer {
    pub group: u32,
    pub binding: u32,
    kind: String,
    size: usize,
    #[serde(default, deserialize_with = "base64", serialize_with = "to_base64")]
    data: Vec<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    view: Option<(usize, usize)>,
}

impl Buffer {
    /// What the whole buffer holds at first.
    pub(crate) fn contents(&self) -> Vec<u8> {
        let mut bytes = self.data.clone();
        bytes.resize(self.size, 0);
        bytes
    }

    /// The bytes that the shader sees.
    pub(crate) fn view(&self) -> std::ops::Range<usize> {
        self.view.map_or(0..self.size, |(offset, size)| offset..offset + size)
    }
}

#[derive(Clone, Deserialize, Serialize)]
struct Check {
    group: u32,
    binding: u32,
    #[serde(flatten)]
    expected: Expected,
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(untagged)]
enum Expected {
    Bytes {
        offset: usize,
        #[serde(deserialize_with = "base64", serialize_with = "to_base64")]
        bytes: Vec<u8>,
    },
    /// Each value is an offset, and then the runs of numbers of which one must be there.
    Numbers { r#type: Scalar, values: Vec<Vec<Value>> },
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Scalar {
    I32,
    U32,
    I64,
    F16,
    F32,
    F64,
}

fn base64<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
    BASE64_STANDARD.decode(String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}

fn to_base64<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&BASE64_STANDARD.encode(bytes))
}

impl Vector {
    /// One workgroup of `main`, with these buffers in group 0, each uniform or not. It checks nothing yet.
    pub(crate) fn new(
        id: String,
        wgsl: String,
        buffers: impl IntoIterator<Item = (bool, Vec<u8>)>,
    ) -> Vector {
        let buffer = |(binding, (is_uniform, data)): (u32, (bool, Vec<u8>))| Buffer {
            group: 0,
            binding,
            kind: if is_uniform { "uniform" } else { "storage" }.to_owned(),
            size: data.len(),
            data,
            view: None,
        };
        let buffers = (0..).zip(buffers).map(buffer).collect();
        let (entry, constants) = ("main".to_owned(), Constants::new());
        Vector { id, wgsl, entry, constants, workgroups: [1; 3], buffers, checks: Vec::new() }
    }

    /// Checks for exactly these contents of [`Vector::buffers`].
    pub(crate) fn expect(&mut self, contents: Vec<Vec<u8>>) {
        let check = |(&Buffer { group, binding, .. }, bytes)| Check {
            group,
            binding,
            expected: Expected::Bytes { offset: 0, bytes },
        };
        self.checks = self.buffers.iter().zip(contents).map(check).collect();
    }

    /// What the buffers hold after the interpreter has run `program` on them.
    pub(crate) fn interpret(
        &self,
        program: &Program,
        robustness: bool,
    ) -> Result<Vec<Vec<u8>>, String> {
        let reflection = program.reflect();
        let entry = reflection.entry_points.iter().find(|entry| entry.name == self.entry);
        let resources = &entry.ok_or("the entry point is missing")?.resources;
        let name = |&Buffer { group, binding, .. }| {
            let found = resources.iter().find(|r| (r.group, r.entry.binding) == (group, binding));
            found.map(|resource| resource.name.clone())
        };
        let mut contents = Vec::from_iter(self.buffers.iter().map(Buffer::contents));
        let mut options = run::Options::default();
        for (buffer, bytes) in self.buffers.iter().zip(&contents) {
            let bytes = run::Value::Bytes(bytes[buffer.view()].to_vec());
            options.data.extend(name(buffer).map(|name| (name, bytes)));
        }
        options.overrides.clone_from(&self.constants);
        (options.workgroups, options.robustness) = (self.workgroups, robustness);
        options.step_limit = 10_000_000;
        // What the CTS expects of subgroups was recorded on lavapipe.
        options.subgroup_size = 8;
        let output = program.run(&self.entry, &options).map_err(|e| compiler::first_error(&e))?;
        for (buffer, whole) in self.buffers.iter().zip(&mut contents) {
            if let Some(run::Value::Bytes(bytes)) = name(buffer).and_then(|n| output.data.get(&n)) {
                whole[buffer.view()].copy_from_slice(bytes);
            }
        }
        Ok(contents)
    }

    pub(crate) fn add_uniform(
        &mut self,
        tinct::Binding { group, binding }: tinct::Binding,
        words: &[u32],
    ) {
        let data = Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
        let (kind, size) = ("uniform".to_owned(), data.len());
        self.buffers.push(Buffer { group, binding, kind, size, data, view: None });
    }

    /// Holds the final contents of [`Vector::buffers`], each whole, against the expected ones.
    pub(crate) fn compare(&self, contents: &[Vec<u8>]) -> Result<(), String> {
        self.checks.iter().try_for_each(|Check { group, binding, expected }| {
            let is_checked = |buffer: &Buffer| (buffer.group, buffer.binding) == (*group, *binding);
            let memory = self.buffers.iter().position(is_checked).and_then(|at| contents.get(at));
            let result = expected.compare(memory.ok_or("a checked buffer is missing")?);
            result.map_err(|difference| format!("group {group} binding {binding} {difference}"))
        })
    }
}

impl Expected {
    fn compare(&self, memory: &[u8]) -> Result<(), String> {
        match self {
            Expected::Bytes { offset, bytes } => {
                (*offset..).step_by(4).zip(bytes.chunks(4)).try_for_each(|(offset, word)| {
                    let found = memory.get(offset..offset + word.len()).unwrap_or_default();
                    let complain =
                        || format!("offset {offset}: got {found:02x?}, want {word:02x?}");
                    (found == word).then_some(()).ok_or_else(complain)
                })
            }
            Expected::Numbers { r#type, values } => {
                values.iter().try_for_each(|value| r#type.compare(memory, value))
            }
        }
    }
}

impl Scalar {
    fn compare(self, memory: &[u8], value: &[Value]) -> Result<(), String> {
        let offset = value[0].as_u64().ok_or("a check has no offset")? as usize;
        let options = value[1..].iter().filter_map(Value::as_array);
        let count = options.clone().map(Vec::len).max().unwrap_or(0);
        let mut rest = memory.get(offset..).unwrap_or_default();
        let found = (0..count).map(|_| self.read(&mut rest)).collect::<Option<Vec<_>>>();
        let found = found.ok_or_else(|| format!("offset {offset}: past the end"))?;
        if options.clone().any(|option| option.iter().zip(&found).all(|(a, b)| b.meets(a))) {
            return Ok(());
        }
        Err(format!("offset {offset}: got {found:?}, want one of {}", Value::from(&value[1..])))
    }

    /// Takes one number from the front of `memory`.
    fn read(self, memory: &mut &[u8]) -> Option<Number> {
        fn take<const N: usize>(memory: &mut &[u8]) -> Option<[u8; N]> {
            memory.split_off(..N)?.try_into().ok()
        }
        Some(match self {
            Scalar::I32 => Number::Integer(i32::from_le_bytes(take(memory)?).into()),
            Scalar::U32 => Number::Integer(u32::from_le_bytes(take(memory)?).into()),
            Scalar::I64 => Number::Integer(i64::from_le_bytes(take(memory)?)),
            Scalar::F16 => Number::Float(f16::from_le_bytes(take(memory)?).into()),
            Scalar::F32 => Number::Float(f32::from_le_bytes(take(memory)?).into()),
            Scalar::F64 => Number::Float(f64::from_le_bytes(take(memory)?)),
        })
    }
}

#[derive(Clone, Copy, Debug)]
enum Number {
    Integer(i64),
    Float(f64),
}

impl Number {
    /// `wanted` is null for anything, a number, or a closed interval.
    fn meets(self, wanted: &Value) -> bool {
        let (low, high) = match wanted {
            Value::Null => return true,
            Value::Array(bounds) => (&bounds[0], &bounds[1]),
            number => (number, number),
        };
        let order = |bound: &Value| match (self, bound.as_i64()) {
            (Number::Integer(found), Some(bound)) => Some(found.cmp(&bound)),
            (Number::Integer(found), None) => (found as f64).partial_cmp(&float(bound)?),
            (Number::Float(found), _) => found.partial_cmp(&float(bound)?),
        };
        order(low).is_some_and(|order| order.is_ge())
            && order(high).is_some_and(|order| order.is_le())
    }
}

/// Infinities are strings.
fn float(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::Expected;

    fn accepts(check: &str, memory: &[u8]) -> bool {
        serde_json::from_str::<Expected>(check).unwrap().compare(memory).is_ok()
    }

    #[test]
    fn a_number_must_meet_one_of_its_options() {
        let check = r#"{"type": "f32", "values": [[0, [0], [[2, "inf"]]]]}"#;
        for (found, passes) in [(-0.0, true), (2.5, true), (1.0, false), (f32::NAN, false)] {
            assert_eq!(accepts(check, &f32::to_le_bytes(found)), passes, "{found}");
        }
        assert!(!accepts(check, &[]));
    }

    #[test]
    fn bytes_and_long_integers_are_exact() {
        let check = r#"{"type": "i64", "values": [[0, [9007199254740993]]]}"#;
        assert!(accepts(check, &9_007_199_254_740_993_i64.to_le_bytes()));
        assert!(!accepts(check, &9_007_199_254_740_992_i64.to_le_bytes()));
        assert!(accepts(r#"{"offset": 1, "bytes": "AQI="}"#, &[9, 1, 2]));
        assert!(!accepts(r#"{"offset": 0, "bytes": "AQI="}"#, &[9, 1, 2]));
    }
}
