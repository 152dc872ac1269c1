//! Text that is to be written back as it was saved.

use anyhow::{Context, Result};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::borrow::Cow;

pub struct Encoding<'a> {
    encoding: &'static encoding_rs::Encoding,
    byte_order_mark: &'a [u8],
}

impl<'a> Encoding<'a> {
    /// The text, and how to get the same bytes from it. Windows-1252 has a character for each byte,
    /// so it carries comments in any older encoding through unharmed.
    pub fn decode(bytes: &'a [u8]) -> Result<(Encoding<'a>, Cow<'a, str>)> {
        let (marked, length) = encoding_rs::Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
        let (byte_order_mark, rest) = bytes.split_at(length);
        let is_older = marked == UTF_8 && str::from_utf8(rest).is_err();
        let encoding = if is_older { WINDOWS_1252 } else { marked };
        let text = encoding.decode_without_bom_handling_and_without_replacement(rest);
        let text = text.with_context(|| format!("it is not valid {}", encoding.name()))?;
        Ok((Encoding { encoding, byte_order_mark }, text))
    }

    pub fn encode(&self, text: &str) -> Vec<u8> {
        let mut bytes = self.byte_order_mark.to_vec();
        // `encoding_rs` reads UTF-16, but does not write it.
        match self.encoding {
            it if it == UTF_16LE => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
            it if it == UTF_16BE => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
            it => bytes.extend_from_slice(&it.encode(text).0),
        }
        bytes
    }
}
