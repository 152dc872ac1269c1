//! Holds an entry point's attributes to the Metal Shading Language Specification. The tables of
//! its section 5.2.3 say which attribute may stand where, and on which types.

use super::outline::{Attribute, Declaration, EntryPoint, Outline};
use crate::targets::Verdict;
use std::collections::HashSet;
use tinct::Stage;

/// Where a declaration stands.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Position {
    Parameter(Stage),
    /// In the `[[stage_in]]` struct.
    Input(Stage),
    Output(Stage),
    ArgumentBuffer,
}

const INTERPOLATIONS: [&str; 7] = [
    "center_perspective",
    "center_no_perspective",
    "centroid_perspective",
    "centroid_no_perspective",
    "sample_perspective",
    "sample_no_perspective",
    "flat",
];

pub(super) fn check(outline: &Outline) -> Verdict {
    outline.entry_points.iter().try_for_each(|entry| check_entry_point(outline, entry))
}

fn require(holds: bool, complaint: impl FnOnce() -> String) -> Verdict {
    holds.then_some(()).ok_or_else(complaint)
}

fn has(declaration: &Declaration, name: &str) -> bool {
    declaration.attributes.iter().any(|attribute| attribute.name == name)
}

fn check_entry_point(outline: &Outline, entry: &EntryPoint) -> Verdict {
    let stage = entry.stage;
    let mut inputs = Vec::new();
    for parameter in &entry.parameters {
        inputs.push((parameter, Position::Parameter(stage)));
        let members = outline.members(parameter.ty).map_or(&[][..], |(_, members)| members);
        if has(parameter, "stage_in") {
            require(!members.is_empty(), || format!("`{}` is no struct", parameter.name))?;
            inputs.extend(members.iter().map(|member| (member, Position::Input(stage))));
        } else if members.iter().any(|member| has(member, "id")) {
            check_list(members.iter().map(|member| (member, Position::ArgumentBuffer)))?;
            let ids = members.iter().map(|member| member.number("id"));
            require(ids.is_sorted(), || format!("the ids in `{}` do not rise", parameter.name))?;
        }
    }
    check_list(inputs)?;

    let outputs = outline.members(entry.result).map_or(&[][..], |(_, members)| members);
    check_list(outputs.iter().map(|member| (member, Position::Output(stage))))?;
    match stage {
        Stage::Compute => require(entry.result == "void", || "a kernel must return void".into()),
        Stage::Vertex => require(outputs.iter().any(|output| has(output, "position")), || {
            "a vertex function must return a position".into()
        }),
        Stage::Fragment => Ok(()),
    }
}

/// Declarations of which no two may be tied to the same thing.
fn check_list<'a>(list: impl IntoIterator<Item = (&'a Declaration<'a>, Position)>) -> Verdict {
    let mut taken = HashSet::new();
    for (declaration @ Declaration { ty, name, attributes }, position) in list {
        let (&tie, modifiers) =
            attributes.split_first().ok_or_else(|| format!("`{name}` has no attribute"))?;
        require(is_allowed(tie, ty, position), || {
            format!("`{ty} {name}` cannot have {tie:?} as {position:?}")
        })?;
        require(
            modifiers.len() <= 1 && modifiers.iter().all(|&m| can_modify(m, tie, position)),
            || format!("`{name}` cannot have {modifiers:?} beside `{}`", tie.name),
        )?;
        let is_varying = position == Position::Input(Stage::Fragment) && tie.name == "user";
        require(!(is_varying && ty.contains("int")) || has(declaration, "flat"), || {
            format!("the integer input `{name}` must be flat")
        })?;
        require(taken.insert((tie, declaration.number("index").unwrap_or(0))), || {
            format!("`{name}` has the same {tie:?} as another")
        })?;
    }
    Ok(())
}

fn is_allowed(Attribute { name, argument }: Attribute, ty: &str, position: Position) -> bool {
    use Position::*;
    use Stage::*;
    let below =
        |limit| argument.and_then(|text| text.parse::<u32>().ok()).is_some_and(|n| n < limit);
    let is_number =
        ["float", "half", "int", "uint"].contains(&ty.trim_end_matches(['2', '3', '4']));
    let points_into = |spaces: &[&str]| {
        ty.ends_with(['&', '*'])
            && spaces.iter().any(|space| ty.trim_start_matches("const ").starts_with(space))
    };
    let is_buffer = points_into(&["device ", "constant "]);
    let is_texture = ty.starts_with("texture") || ty.starts_with("depth");
    match (name, position) {
        ("buffer", Parameter(_)) => is_buffer && below(31),
        ("texture", Parameter(_)) => is_texture && below(128),
        ("sampler", Parameter(_)) => ty == "sampler" && below(16),
        ("threadgroup", Parameter(Compute)) => points_into(&["threadgroup "]) && below(31),
        ("id", ArgumentBuffer) => {
            (is_texture || ty == "sampler" || (is_buffer && ty.ends_with('*'))) && below(u32::MAX)
        }
        ("attribute", Input(Vertex)) => is_number && below(31),
        ("user", Output(Vertex) | Input(Fragment)) => is_number && argument.is_some(),
        ("color", Output(Fragment)) => is_number && below(8),
        ("depth", Output(Fragment)) => {
            ty == "float" && matches!(argument, Some("any" | "greater" | "less"))
        }
        ("stage_in", Parameter(Vertex | Fragment)) => argument.is_none(),
        _ => argument.is_none() && builtin_type(name, position) == Some(ty),
    }
}

/// Of the types that a built-in value may have, the one that WGSL gives it.
fn builtin_type(name: &str, position: Position) -> Option<&'static str> {
    use Position::*;
    use Stage::*;
    Some(match (name, position) {
        // Table 5.2.
        ("vertex_id" | "instance_id", Parameter(Vertex)) => "uint",
        // Table 5.4.
        ("position", Output(Vertex)) => "float4",
        ("clip_distance" | "point_size", Output(Vertex)) => "float",
        // Table 5.5.
        ("position", Parameter(Fragment) | Input(Fragment)) => "float4",
        ("front_facing", Parameter(Fragment)) => "bool",
        ("primitive_id" | "sample_id" | "sample_mask", Parameter(Fragment)) => "uint",
        // Table 5.7.
        ("sample_mask", Output(Fragment)) => "uint",
        // Tables 5.5 and 5.8.
        ("thread_index_in_simdgroup" | "threads_per_simdgroup", Parameter(Fragment | Compute)) => {
            "uint"
        }
        // Table 5.8.
        ("thread_position_in_grid" | "thread_position_in_threadgroup", Parameter(Compute)) => {
            "uint3"
        }
        ("threadgroup_position_in_grid" | "threadgroups_per_grid", Parameter(Compute)) => "uint3",
        ("simdgroup_index_in_threadgroup" | "simdgroups_per_threadgroup", Parameter(Compute)) => {
            "uint"
        }
        ("thread_index_in_threadgroup", Parameter(Compute)) => "uint",
        _ => return None,
    })
}

fn can_modify(modifier: Attribute, tie: Attribute, position: Position) -> bool {
    match (modifier.name, tie.name) {
        ("invariant", "position") => position == Position::Output(Stage::Vertex),
        ("index", "color") => matches!(modifier.argument, Some("0" | "1")),
        (name, "user") => INTERPOLATIONS.contains(&name),
        _ => false,
    }
}
