use super::{Target, assembly, complaint_of};
use crate::arguments::{Compile, Format};
use crate::config::Sections;
use anyhow::Result;
use std::process::Command;
use tinct::Interface;
use tinct::spirv::{Output, Settings};

impl Target for Settings {
    const LANGUAGE: &str = "SPIR-V";

    fn configure(sections: &Sections, arguments: &Compile) -> Settings {
        let mut spirv = sections.spirv;
        spirv.version = arguments.spirv_version.unwrap_or(spirv.version);
        spirv.storage_input_output_16 =
            arguments.use_storage_input_output_16.unwrap_or(spirv.storage_input_output_16);
        if arguments.minify == Some(true) || arguments.rename_all == Some(true) {
            spirv.debug_names = false;
        }
        spirv
    }

    fn interface(output: &Output) -> &Interface {
        &output.interface
    }

    fn bytes(output: &Output, format: Format) -> Result<Vec<u8>> {
        Ok(match format {
            Format::Spvasm => assembly::disassemble(&output.words)?.into_bytes(),
            _ => output.words.iter().flat_map(|word| word.to_le_bytes()).collect(),
        })
    }

    fn validate(&self, output: &Output, _: &Compile) -> Result<Option<String>> {
        let mut command = Command::new("spirv-val");
        command.args(["--target-env", self.version.target_environment(), "-"]);
        complaint_of(&mut command, "SPIRV-Tools", &Self::bytes(output, Format::Spirv)?)
    }
}
