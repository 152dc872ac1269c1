//! The same work, asked of each compiler.

use anyhow::Result;
use corpus::Row;
use naga::back::{PipelineConstants, pipeline_constants, spv};
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use std::borrow::Cow;
use std::hint::black_box;

/// What an override with no default is set to.
const OVERRIDE_VALUE: f64 = 1.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Task {
    /// Source text to a verdict.
    Check,
    /// Source text to the SPIR-V of every entry point, with all safety measures and debug names.
    Spirv,
}

/// A compiler's settings for one shader. They hold nothing that an earlier run has made.
pub(crate) trait Contender: Sized {
    fn configure(source: &str) -> Result<Self>;

    fn run(&self, source: &str, task: Task) -> Result<()>;

    /// Fails if the compiler cannot do the task on this shader.
    fn ready(row: &Row, task: Task) -> Result<Self> {
        let contender = Self::configure(&row.wgsl)?;
        contender.run(&row.wgsl, task)?;
        Ok(contender)
    }
}

pub(crate) struct Tinct(tinct::spirv::Options);

impl Contender for Tinct {
    fn configure(source: &str) -> Result<Tinct> {
        let mut options = tinct::spirv::Options::default();
        let program = tinct::Program::from_wgsl(source)?;
        for required in program.overrides().filter(|found| !found.has_default()) {
            options.overrides.insert(required.name().to_owned(), OVERRIDE_VALUE);
        }
        Ok(Tinct(options))
    }

    fn run(&self, source: &str, task: Task) -> Result<()> {
        let program = black_box(tinct::Program::from_wgsl(source)?);
        if task == Task::Spirv {
            for entry in program.entry_points() {
                black_box(program.to_spirv(entry.name(), &self.0)?);
            }
        }
        Ok(())
    }
}

pub(crate) struct Naga {
    constants: PipelineConstants,
    options: spv::Options<'static>,
}

impl Contender for Naga {
    fn configure(source: &str) -> Result<Naga> {
        let module = naga::front::wgsl::parse_str(source)?;
        let required = module.overrides.iter().filter(|(_, found)| found.init.is_none());
        let keys = required
            .filter_map(|(_, found)| found.id.map(|id| id.to_string()).or(found.name.clone()));
        let options = spv::Options {
            lang_version: (1, 3),
            flags: spv::WriterFlags::DEBUG | spv::WriterFlags::LABEL_VARYINGS,
            bounds_check_policies: BoundsCheckPolicies {
                index: BoundsCheckPolicy::Restrict,
                buffer: BoundsCheckPolicy::Restrict,
                image_load: BoundsCheckPolicy::Restrict,
                binding_array: BoundsCheckPolicy::Restrict,
            },
            zero_initialize_workgroup_memory: spv::ZeroInitializeWorkgroupMemoryMode::Polyfill,
            force_loop_bounding: true,
            ..spv::Options::default()
        };
        Ok(Naga { constants: keys.map(|key| (key, OVERRIDE_VALUE)).collect(), options })
    }

    fn run(&self, source: &str, task: Task) -> Result<()> {
        let module = naga::front::wgsl::parse_str(source)?;
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
        let info = black_box(validator.validate(&module)?);
        if task == Task::Check {
            return Ok(());
        }
        let mut writer = spv::Writer::new(&self.options)?;
        for entry in &module.entry_points {
            // `process_overrides` copies the module and validates it again, so it is worth avoiding.
            let (module, info) = if module.overrides.is_empty() {
                (Cow::Borrowed(&module), Cow::Borrowed(&info))
            } else {
                let entry = Some((entry.stage, entry.name.as_str()));
                pipeline_constants::process_overrides(&module, &info, entry, &self.constants)?
            };
            let pipeline =
                spv::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone() };
            let mut words = Vec::new();
            writer.write(&module, &info, Some(&pipeline), &None, &mut words)?;
            black_box(words);
        }
        Ok(())
    }
}
