use super::{Target, complaint_of};
use crate::arguments::{Compile, Format};
use crate::config::Sections;
use anyhow::Result;
use std::process::Command;
use tinct::glsl::{Output, Settings, Version};
use tinct::{Binding, Interface, Stage};

impl Target for Settings {
    const LANGUAGE: &str = "GLSL";

    fn configure(sections: &Sections, arguments: &Compile) -> Settings {
        let mut glsl = sections.glsl.clone();
        glsl.version = match (arguments.glsl_version, arguments.glsl_desktop) {
            (Some(version), _) => version,
            (None, Some(true)) if glsl.version.is_es() => Version::Desktop460,
            (None, Some(false)) if !glsl.version.is_es() => Version::Es310,
            _ => glsl.version,
        };
        glsl
    }

    fn interface(output: &Output) -> &Interface {
        &output.interface
    }

    fn more_bindings(output: &Output) -> String {
        let spell = |Binding { group, binding }| format!("@group({group}) @binding({binding})");
        let units = output.texture_units.iter().map(|unit| {
            let sampler = unit.sampler.map_or_else(|| "no sampler".to_owned(), spell);
            let (index, name, texture) = (unit.index, &unit.name, spell(unit.texture));
            format!("  texture unit {index}, {name}: {texture} with {sampler}\n")
        });
        units.collect()
    }

    fn bytes(output: &Output, _: Format) -> Result<Vec<u8>> {
        Ok(output.text.clone().into_bytes())
    }

    fn validate(&self, output: &Output, _: &Compile) -> Result<Option<String>> {
        let stage = match output.interface.stage {
            Stage::Vertex => "vert",
            Stage::Fragment => "frag",
            Stage::Compute => "comp",
        };
        let mut command = Command::new("glslangValidator");
        complaint_of(command.args(["--stdin", "-S", stage]), "glslang", output.text.as_bytes())
    }
}
