use super::{Target, complaint_of};
use crate::arguments::{Compile, Format};
use crate::config::Sections;
use anyhow::Result;
use std::fs;
use std::process::Command;
use tinct::Interface;
use tinct::hlsl::{Output, Settings, ShaderModel};

impl Target for Settings {
    const LANGUAGE: &str = "HLSL";

    fn configure(sections: &Sections, arguments: &Compile) -> Settings {
        let mut hlsl = sections.hlsl.clone();
        hlsl.shader_model = match arguments.format {
            Some(Format::HlslFxc) => Some(ShaderModel::V5_1),
            _ => arguments.hlsl_shader_model.or(hlsl.shader_model),
        };
        hlsl
    }

    fn interface(output: &Output) -> &Interface {
        &output.interface
    }

    fn bytes(output: &Output, _: Format) -> Result<Vec<u8>> {
        Ok(output.text.clone().into_bytes())
    }

    fn validate(&self, output: &Output, _: &Compile) -> Result<Option<String>> {
        // Neither compiler reads standard input.
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("shader.hlsl"), &output.text)?;
        let model = self.shader_model.unwrap_or(output.shader_model);
        let is_fxc = model == ShaderModel::V5_1;
        let mut command = Command::new(if is_fxc { "fxc" } else { "dxc" });
        command.current_dir(&folder).args(["-Gis", "-Fo", "shader.bin"]);
        command.args(["-T", &model.profile(output.interface.stage)]);
        command.args(["-E", &output.interface.entry_point]);
        if !is_fxc {
            command.args(["-HV", if self.hlsl_2018 { "2018" } else { "2021" }]);
            command.args(output.uses_f16.then_some("-enable-16bit-types"));
        }
        complaint_of(command.arg("shader.hlsl"), "the Windows SDK", &[])
    }
}
