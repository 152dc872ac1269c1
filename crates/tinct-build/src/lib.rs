//! Checks and compiles WGSL shaders in a build script, and generates Rust for them: a `#[repr(C)]`
//! struct for each of theirs, and constants for their bindings and entry points.
//!
//! In `build.rs`, with the shaders in a folder beside it:
//!
//! ```
//! # let package = tempfile::tempdir()?;
//! # std::env::set_current_dir(&package)?;
//! # std::fs::create_dir("shaders")?;
//! # std::fs::write("shaders/particles.wgsl", "struct Particle { at: vec3f }")?;
//! use tinct_build::{Build, Target};
//!
//! Build::new("shaders").target(Target::Spirv)
//! #   .out_dir("out")
//!     .run();
//! # assert!(std::fs::read_to_string("out/shaders.rs")?.contains("pub struct Particle"));
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! And in the crate, which needs `bytemuck` with its features `derive` and `min_const_generics`,
//! and for `f16`, `half` with its feature `bytemuck`:
//!
//! ```text
//! mod shaders {
//!     include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
//! }
//!
//! let particle = shaders::particles::Particle { at: [0.0, 1.0, 0.0], ..Default::default() };
//! ```

#![deny(missing_docs)]

mod cargo;
mod run;
mod rust;

pub use cargo::Outcome;
#[doc(no_inline)]
pub use tinct::{Config, Target};

use std::path::PathBuf;

/// What to build. Each method has an example, in which `dir` is a folder that holds `blur.wgsl`.
///
/// ```
#[doc = include_str!("example.md")]
/// assert!(Build::new(dir).out_dir(out).run().errors.is_empty());
/// assert!(generated("shaders.rs").contains("pub const WORKGROUP_SIZE: [u32; 3] = [8, 1, 1];"));
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is built until `run` is called"]
pub struct Build {
    paths: Vec<PathBuf>,
    targets: Vec<Target>,
    config: Settings,
    out_dir: Option<PathBuf>,
    name: String,
}

#[derive(Clone, Debug)]
enum Settings {
    Given(Box<Config>),
    File(PathBuf),
}

impl Build {
    /// Builds a file, or each `.wgsl` file in a folder and below it, but for what is hidden or in
    /// `node_modules`. With no [target](Self::target), the shaders are only checked and described.
    ///
    /// ```
    #[doc = include_str!("example.md")]
    /// Build::new(dir.join("blur.wgsl")).out_dir(out).run();
    /// assert!(generated("shaders.rs").contains("pub mod blur {"));
    /// ```
    pub fn new(shaders: impl Into<PathBuf>) -> Build {
        Build {
            paths: vec![shaders.into()],
            targets: Vec::new(),
            config: Settings::Given(Box::default()),
            out_dir: None,
            name: "shaders".to_owned(),
        }
    }

    /// Builds another file or folder too.
    ///
    /// ```
    #[doc = include_str!("example.md")]
    /// std::fs::write(dir.join("sky.txt"), "struct Sky { tint: vec3f }").unwrap();
    /// Build::new(dir).shaders(dir.join("sky.txt")).out_dir(out).run();
    /// assert!(generated("shaders.rs").contains("pub mod sky {"));
    /// ```
    pub fn shaders(mut self, shaders: impl Into<PathBuf>) -> Build {
        self.paths.push(shaders.into());
        self
    }

    /// Compiles every entry point for this target too, and embeds the code.
    ///
    /// ```
    #[doc = include_str!("example.md")]
    /// Build::new(dir).target(Target::Spirv).target(Target::Msl).out_dir(out).run();
    /// assert!(generated("shaders.rs").contains("pub mod msl {"));
    /// ```
    pub fn target(mut self, target: Target) -> Build {
        self.targets.push(target);
        self
    }

    /// Sets every option of the compiler. Each shader takes the overrides that it declares.
    ///
    /// ```
    #[doc = include_str!("example.md")]
    /// let mut config = tinct_build::Config::default();
    /// config.overrides.insert("width".into(), 64.0);
    /// Build::new(dir).config(config).out_dir(out).run();
    /// assert!(generated("shaders.rs").contains("[64, 1, 1]"));
    /// ```
    pub fn config(mut self, config: Config) -> Build {
        self.config = Settings::Given(Box::new(config));
        self
    }

    /// Takes every option from a JSON file, as `tinct --config` does, in the place of
    /// [`config`](Self::config).
    ///
    /// ```
    #[doc = include_str!("example.md")]
    /// std::fs::write(dir.join("tinct.json"), r#"{"overrides": {"width": 32}}"#).unwrap();
    /// Build::new(dir).config_file(dir.join("tinct.json")).out_dir(out).run();
    /// assert!(generated("shaders.rs").contains("[32, 1, 1]"));
    /// ```
    pub fn config_file(mut self, path: impl Into<PathBuf>) -> Build {
        self.config = Settings::File(path.into());
        self
    }

    /// Writes to this folder, and not to cargo's `OUT_DIR`.
    ///
    /// ```
    #[doc = include_str!("example.md")]
    /// Build::new(dir).out_dir(out.join("gpu")).run();
    /// assert!(out.join("gpu/shaders.rs").exists());
    /// ```
    pub fn out_dir(mut self, folder: impl Into<PathBuf>) -> Build {
        self.out_dir = Some(folder.into());
        self
    }

    /// Writes `NAME.rs`, and not `shaders.rs`, so that one script can run several builds.
    ///
    /// ```
    #[doc = include_str!("example.md")]
    /// Build::new(dir).name("effects").out_dir(out).run();
    /// assert!(generated("effects.rs").contains("pub mod blur {"));
    /// ```
    pub fn name(mut self, name: impl Into<String>) -> Build {
        self.name = name.into();
        self
    }

    /// Builds, and tells cargo the warnings, the errors, and when to build again. An error makes
    /// cargo stop once the script has ended, and nothing is written.
    ///
    /// ```
    #[doc = include_str!("example.md")]
    /// let outcome = Build::new(dir.join("missing.wgsl")).out_dir(out).run();
    /// assert!(outcome.errors[0].starts_with("cannot read"));
    /// assert!(!out.join("shaders.rs").exists());
    /// ```
    pub fn run(&self) -> Outcome {
        let mut outcome = Outcome::default();
        if let Err(error) = self.try_run(&mut outcome) {
            outcome.fail(&error);
        }
        outcome.tell_cargo();
        outcome
    }
}
