//! The structs and entry points that a text of MSL declares. It reads only what a compiler writes,
//! and leaves the finding of syntax errors to clang.

use std::collections::HashMap;
use tinct::Stage;

pub(super) struct Outline<'a> {
    pub structs: HashMap<&'a str, Vec<Declaration<'a>>>,
    pub entry_points: Vec<EntryPoint<'a>>,
}

pub(super) struct EntryPoint<'a> {
    pub stage: Stage,
    pub result: &'a str,
    pub name: &'a str,
    pub parameters: Vec<Declaration<'a>>,
}

/// A member or a parameter.
pub(super) struct Declaration<'a> {
    pub ty: &'a str,
    pub name: &'a str,
    pub attributes: Vec<Attribute<'a>>,
}

/// `name`, or `name(argument)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Attribute<'a> {
    pub name: &'a str,
    pub argument: Option<&'a str>,
}

impl<'a> Outline<'a> {
    pub(super) fn of(text: &'a str) -> Outline<'a> {
        let mut outline = Outline { structs: HashMap::new(), entry_points: Vec::new() };
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1));
        for rest in line_starts.map(|start| &text[start..]) {
            if let Some(rest) = rest.strip_prefix("struct ") {
                outline.structs.extend(structure(rest));
            }
            outline.entry_points.extend(entry_point(rest));
        }
        outline
    }

    /// The members of the struct that `ty` is, refers to, or is an array of.
    pub(super) fn members(&self, ty: &'a str) -> Option<(&'a str, &[Declaration<'a>])> {
        let innermost = ty.rsplit('<').next()?.split(',').next()?;
        let name = innermost.trim_end_matches(['&', '*']).rsplit(' ').next()?;
        Some((name, self.structs.get(name)?))
    }
}

fn structure(text: &str) -> Option<(&str, Vec<Declaration<'_>>)> {
    let (name, rest) = text.split_once('{')?;
    let members = rest.split_once("};")?.0.split(';').filter_map(Declaration::of);
    Some((name.trim(), members.collect()))
}

fn entry_point(text: &str) -> Option<EntryPoint<'_>> {
    let stages =
        [("kernel ", Stage::Compute), ("vertex ", Stage::Vertex), ("fragment ", Stage::Fragment)];
    let (rest, stage) =
        stages.iter().find_map(|&(word, stage)| Some((text.strip_prefix(word)?, stage)))?;
    let (head, rest) = rest.split_once('{')?.0.split_once('(')?;
    let (result, name) = head.rsplit_once(' ')?;
    let parameters = split_list(rest.rsplit_once(')')?.0).filter_map(Declaration::of).collect();
    Some(EntryPoint { stage, result, name, parameters })
}

/// At the commas that no bracket holds.
fn split_list(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    list.split(move |character| {
        depth += i32::from("<([".contains(character)) - i32::from(">)]".contains(character));
        character == ',' && depth == 0
    })
}

impl<'a> Declaration<'a> {
    fn of(text: &'a str) -> Option<Declaration<'a>> {
        let mut parts = text.split("[[");
        let declarator = parts.next()?.split('[').next()?.rsplit("*/").next()?;
        let (ty, name) = declarator.trim().rsplit_once(' ')?;
        let lists = parts.filter_map(|list| Some(list.split_once("]]")?.0));
        let attributes = lists.flat_map(split_list).map(str::trim).map(|attribute| {
            let call = attribute.strip_suffix(')').and_then(|call| call.split_once('('));
            Attribute {
                name: call.map_or(attribute, |call| call.0),
                argument: call.map(|call| call.1),
            }
        });
        Some(Declaration { ty, name, attributes: attributes.collect() })
    }

    /// The `n` of `[[name(n)]]`.
    pub(super) fn number(&self, name: &str) -> Option<u32> {
        self.attributes.iter().find(|attribute| attribute.name == name)?.argument?.parse().ok()
    }
}
