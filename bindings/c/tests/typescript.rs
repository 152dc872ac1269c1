//! Keeps the npm package's types in step with the library. Its `package.test.js` has the other half.
//! `UPDATE_EXPECT=1 cargo test -p tinct-c` writes `words.ts` again.

use serde::Deserialize;
use serde::de::{self, IntoDeserializer};
use serde_json::Value;
use std::fmt;
use tinct::reflect;

/// The error of deserialising an enum from a name that it lacks, which lists those that it has.
#[derive(Debug)]
struct Variants(&'static [&'static str]);

impl de::Error for Variants {
    fn custom<T: fmt::Display>(message: T) -> Self {
        panic!("it is not a plain enum: {message}")
    }

    fn unknown_variant(_: &str, expected: &'static [&'static str]) -> Self {
        Variants(expected)
    }
}

impl fmt::Display for Variants {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join(", "))
    }
}

impl std::error::Error for Variants {}

fn variants<T: Deserialize<'static> + fmt::Debug>() -> Vec<String> {
    let Variants(names) = T::deserialize("".into_deserializer()).unwrap_err();
    spell(names)
}

fn spell(words: impl IntoIterator<Item: ToString>) -> Vec<String> {
    words.into_iter().map(|word| word.to_string()).collect()
}

#[test]
fn the_words_are_current() {
    let polyfills = serde_json::to_value(tinct::Polyfills::all()).unwrap();
    let models = (0..10).flat_map(|major| (0..100).map(move |minor| format!("{major}.{minor}")));
    let unions = [
        ("BufferType", variants::<reflect::BufferType>()),
        ("BuiltinValue", variants::<reflect::BuiltinValue>()),
        ("DepthMode", variants::<reflect::DepthMode>()),
        ("DiagnosticCode", variants::<tinct::Code>()),
        ("Extension", variants::<tinct::Extension>()),
        ("GlslVersion", spell(tinct::glsl::Version::ALL)),
        ("HostKind", variants::<tinct::HostKind>()),
        ("Interpolation", variants::<reflect::Interpolation>()),
        ("LanguageFeature", variants::<tinct::LanguageFeature>()),
        ("MslVersion", variants::<tinct::msl::Version>()),
        ("Part", variants::<tinct::Part>()),
        ("Polyfill", serde_json::from_value(polyfills).unwrap()),
        ("SampleType", variants::<reflect::SampleType>()),
        ("SamplerType", variants::<reflect::SamplerType>()),
        ("Sampling", variants::<reflect::Sampling>()),
        ("Scalar", variants::<reflect::Scalar>()),
        ("ShaderModel", spell(models.flat_map(|it| it.parse::<tinct::hlsl::ShaderModel>()))),
        ("SlotKind", variants::<tinct::SlotKind>()),
        ("SpirvVersion", variants::<tinct::spirv::Version>()),
        ("Stage", variants::<tinct::Stage>()),
        ("StorageAccess", variants::<reflect::StorageAccess>()),
        ("Target", variants::<tinct::Target>()),
        ("TexelFormat", variants::<reflect::TexelFormat>()),
        ("TransformName", spell(tinct::Step::NAMES)),
        ("VertexFormat", variants::<tinct::VertexFormat>()),
        ("VertexStepMode", variants::<tinct::VertexStepMode>()),
        ("ViewDimension", variants::<reflect::ViewDimension>()),
    ];
    let mut text =
        "// Made from the library's enums by bindings/c/tests/typescript.rs.\n".to_owned();
    for (name, words) in unions {
        let lines = words.chunks(3).map(|line| format!("\n  | \"{}\"", line.join("\" | \"")));
        text += &format!("\nexport type {name} ={};\n", String::from_iter(lines));
    }
    expect_test::expect_file!["../../js/src/types/words.ts"].assert_eq(&text);
}

/// Serialising leaves no option out, so the file would come back with more if it lacked one.
#[test]
fn the_sample_has_every_option() {
    let sample = include_str!("../../js/test/every-option.json");
    let config: tinct::Config = serde_json::from_str(sample).unwrap();
    assert_eq!(serde_json::to_value(&config).unwrap(), sample.parse::<Value>().unwrap());
    let names = config.transforms.steps().iter().map(tinct::Step::name);
    assert_eq!(Vec::from_iter(names), tinct::Step::NAMES);
}

#[test]
fn the_package_has_the_version_of_the_library() {
    let manifest: Value = include_str!("../../js/package.json").parse().unwrap();
    assert_eq!(manifest["version"], env!("CARGO_PKG_VERSION"));
}
