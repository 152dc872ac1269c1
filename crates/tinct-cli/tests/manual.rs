//! The page on transforms shows what they really give. `UPDATE_EXPECT=1` brings it up to date.

use expect_test::expect_file;
use std::collections::BTreeSet;
use tinct::{Options, Pipeline, Polyfill, Program, Step};

const PAGE: &str = include_str!("../../../docs/transforms.md");
const FENCE: &str = "```";

/// Each block of `wgsl after` is the `wgsl` block before it, after the `json` block before that.
#[test]
fn every_transform_has_a_true_before_and_after() {
    let (mut settings, mut before, mut shown) = ("", "", BTreeSet::new());
    let pieces = PAGE.split(FENCE).enumerate().map(|(index, piece)| {
        match piece.split_once('\n').filter(|_| index % 2 == 1) {
            Some(("json", text)) => settings = text,
            Some(("wgsl", text)) => before = text,
            Some((label @ "wgsl after", _)) => {
                let step: Step = serde_json::from_str(settings).unwrap();
                shown.insert(step.name());
                let program = Program::from_wgsl(before).unwrap();
                let program = Pipeline::new().then(step).run(&program).unwrap().program;
                let after = program.to_wgsl(&Default::default()).unwrap().text;
                Program::from_wgsl(&after).unwrap();
                return format!("{label}\n{after}");
            }
            _ => {}
        }
        piece.to_owned()
    });
    let page = Vec::from_iter(pieces).join(FENCE);
    expect_file!["../../../docs/transforms.md"].assert_eq(&page);
    assert_eq!(Vec::from_iter(shown), Step::NAMES);
}

#[test]
fn every_polyfill_is_listed() {
    let all = serde_json::to_value(Polyfill::default()).unwrap();
    for name in all["only"].as_array().unwrap() {
        assert!(PAGE.contains(&format!("`{}`", name.as_str().unwrap())), "{name} is missing");
    }
}

#[test]
fn the_config_file_reads_back_as_it_is_written() {
    let example = PAGE.split(FENCE).find_map(|piece| piece.strip_prefix("json\n")).unwrap();
    let mut options: Options<tinct::wgsl::Settings> = serde_json::from_str(example).unwrap();
    assert_eq!(options.transforms.steps().len(), 3);
    let defaults = Step::NAMES.iter().map(|name| name.parse().unwrap());
    options.transforms = options.transforms.steps().iter().cloned().chain(defaults).collect();
    let written = serde_json::to_string(&options).unwrap();
    assert_eq!(serde_json::from_str::<Options<_>>(&written).unwrap(), options);
}
