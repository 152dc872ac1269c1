use super::{Target, complaint_of};
use crate::arguments::{Compile, Format};
use crate::config::Sections;
use anyhow::Result;
use std::process::Command;
use tinct::Interface;
use tinct::msl::{Output, Settings, Version};

impl Target for Settings {
    const LANGUAGE: &str = "MSL";

    fn configure(sections: &Sections, arguments: &Compile) -> Settings {
        let mut msl = sections.msl.clone();
        msl.version = arguments.msl_version.unwrap_or(msl.version);
        msl.argument_buffers = arguments.use_argument_buffers.unwrap_or(msl.argument_buffers);
        msl
    }

    fn interface(output: &Output) -> &Interface {
        &output.interface
    }

    fn bytes(output: &Output, _: Format) -> Result<Vec<u8>> {
        Ok(output.text.clone().into_bytes())
    }

    fn validate(&self, output: &Output, _: &Compile) -> Result<Option<String>> {
        // From 3.0 on, macOS and iOS have one language.
        let platform = if self.version < Version::V3_0 { "macos-" } else { "" };
        let mut command = Command::new("xcrun");
        command.args(["-sdk", "macosx", "metal", "-x", "metal", "-c", "-", "-o", "/dev/null"]);
        command.arg(format!("-std={platform}metal{}", self.version));
        complaint_of(&mut command, "Xcode", output.text.as_bytes())
    }
}
