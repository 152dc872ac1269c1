//! The notation for memory contents in test cases: values separated by blank space.
//!
//! | Written | Means |
//! |---|---|
//! | `7`, `-7`, `0xff` | a 32-bit integer |
//! | `1.`, `0.5` | an `f32`; when expected, to within 0.01 |
//! | `0.5h` | an `f16`, likewise |
//! | `255b` | a byte |
//! | `_`, `_h` | 4 or 2 bytes of junk; when expected, the same junk, untouched |
//! | `1\|2` | when expected, either value |
//! | `0*16` | 16 times the value |

use half::f16;
use serde::{Deserialize, Serialize};
use std::fmt;

/// Fills memory that a test does not initialise, so that a missing store of zero shows.
pub(super) const JUNK: u8 = 0xa5;

const TOLERANCE: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Value {
    Integer(u32),
    Float(f32),
    Half(f16),
    Byte(u8),
    Junk { size: usize },
}

impl Value {
    fn parse(text: &str) -> Option<Value> {
        Some(match text {
            "_" => Value::Junk { size: 4 },
            "_h" => Value::Junk { size: 2 },
            _ if text.starts_with("0x") => {
                Value::Integer(u32::from_str_radix(&text[2..], 16).ok()?)
            }
            _ if text.starts_with('-') && !text.contains('.') => {
                Value::Integer(text.parse::<i32>().ok()?.cast_unsigned())
            }
            _ if text.ends_with('h') => Value::Half(text.strip_suffix('h')?.parse().ok()?),
            _ if text.ends_with('b') => Value::Byte(text.strip_suffix('b')?.parse().ok()?),
            _ if text.contains('.') => Value::Float(text.parse().ok()?),
            _ => Value::Integer(text.parse().ok()?),
        })
    }

    fn bytes(self) -> Vec<u8> {
        match self {
            Value::Integer(value) => value.to_le_bytes().into(),
            Value::Float(value) => value.to_le_bytes().into(),
            Value::Half(value) => value.to_le_bytes().into(),
            Value::Byte(value) => vec![value],
            Value::Junk { size } => vec![JUNK; size],
        }
    }

    /// Takes a value of the same type as this one from the front of `memory`.
    fn read(self, memory: &mut &[u8]) -> Option<Value> {
        let bytes = memory.split_off(..self.bytes().len())?;
        let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u32::from(byte));
        Some(match self {
            _ if bytes == self.bytes() => self,
            _ if bytes.iter().all(|&byte| byte == JUNK) => Value::Junk { size: bytes.len() },
            Value::Integer(_) | Value::Junk { .. } => Value::Integer(bits),
            Value::Float(_) => Value::Float(f32::from_bits(bits)),
            Value::Half(_) => Value::Half(f16::from_bits(bits as u16)),
            Value::Byte(_) => Value::Byte(bits as u8),
        })
    }

    fn accepts(self, found: Value) -> bool {
        match (self, found) {
            (Value::Float(a), Value::Float(b)) => (a - b).abs() <= TOLERANCE,
            (Value::Half(a), Value::Half(b)) => (a.to_f32() - b.to_f32()).abs() <= TOLERANCE,
            _ => self == found,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Integer(value) => write!(formatter, "{}", value.cast_signed()),
            Value::Float(value) => write!(formatter, "{value:?}"),
            Value::Half(value) => write!(formatter, "{:?}h", value.to_f32()),
            Value::Byte(value) => write!(formatter, "{value}b"),
            Value::Junk { size } => formatter.write_str(if *size == 2 { "_h" } else { "_" }),
        }
    }
}

/// A sequence of values, each with its alternatives.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub(super) struct Values(Vec<Vec<Value>>);

impl Values {
    pub(super) fn integers(values: impl IntoIterator<Item = u32>) -> Values {
        Values(values.into_iter().map(|value| vec![Value::Integer(value)]).collect())
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|alternatives| alternatives[0].bytes()).collect()
    }

    /// Fails unless `memory` holds these values and nothing more.
    pub(super) fn compare(&self, mut memory: &[u8]) -> Result<(), String> {
        let (size, expected_size) = (memory.len(), self.bytes().len());
        if size != expected_size {
            return Err(format!("it has {size} bytes, but the case describes {expected_size}"));
        }
        let found = Vec::from_iter(self.0.iter().filter_map(|wanted| wanted[0].read(&mut memory)));
        let differs = |(wanted, &found): (&Vec<Value>, &Value)| {
            !wanted.iter().any(|wanted| wanted.accepts(found))
        };
        let Some(first) = self.0.iter().zip(&found).position(differs) else { return Ok(()) };
        let (found, wanted) = (join(&found, " "), String::from(self.clone()));
        Err(format!("value {first} differs: found {found}; expected {wanted}"))
    }
}

fn join(values: &[Value], separator: &str) -> String {
    Vec::from_iter(values.iter().map(Value::to_string)).join(separator)
}

impl TryFrom<String> for Values {
    type Error = String;

    fn try_from(text: String) -> Result<Values, String> {
        let parse = |word: &str| {
            let (alternatives, count) = word.split_once('*').unwrap_or((word, "1"));
            let alternatives = alternatives.split('|').map(Value::parse).collect::<Option<_>>()?;
            Some(vec![alternatives; count.parse().ok()?])
        };
        let runs =
            text.split_whitespace().map(|word| parse(word).ok_or(format!("bad value {word}")));
        Ok(Values(runs.collect::<Result<Vec<_>, _>>()?.concat()))
    }
}

impl From<Values> for String {
    fn from(values: Values) -> String {
        Vec::from_iter(values.0.iter().map(|alternatives| join(alternatives, "|"))).join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> Values {
        Values::try_from(text.to_owned()).unwrap()
    }

    #[test]
    fn values_are_little_endian_and_packed() {
        let bytes = [0xfe, 0xff, 0xff, 0xff, 0, 0, 0x80, 0x3f, 0, 0xbc, 7, 7, JUNK, JUNK];
        assert_eq!(values("-2 1. -1.h 7b*2 _h").bytes(), bytes);
    }

    #[test]
    fn a_comparison_fails_on_any_difference() {
        let compare = |wanted, found| values(wanted).compare(&values(found).bytes());
        assert_eq!(compare("1|2 0.5 _", "2 0.505 _"), Ok(()));
        assert_eq!(compare("1 2", "1 3").unwrap_err(), "value 1 differs: found 1 3; expected 1 2");
        for (wanted, found) in [("0.5", "0.6"), ("0.", "_"), ("_", "0"), ("1", "1 1"), ("1 1", "1")]
        {
            assert!(compare(wanted, found).is_err(), "{wanted} accepted {found}");
        }
    }
}
