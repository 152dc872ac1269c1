//! The outside programs that judge Tinct: where they live, and how they get there.

use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// Packages from conda-forge, with their versions.
const VULKAN_PACKAGES: [(&str, &str); 4] = [
    ("spirv-tools", "2026.2"),
    ("glslang", "16.6.0"),
    ("mesa-lavapipe", "26.2.3"),
    ("libvulkan-loader", "1.4.341.0"),
];

/// From Debian, as conda-forge's Mesa gives no OpenGL ES context.
const OPENGL_PACKAGES: &[&str] = &["libegl1", "libegl-mesa0", "libgl1-mesa-dri"];

const CLANG_PACKAGES: [(&str, &str); 2] = [("clangxx", "19.1.7"), ("clang-format", "19.1.7")];

/// Pins the npm package `webgpu`: Dawn, and in it Tint.
const TINT_MANIFEST: &str = include_str!("../tint/package.json");

pub(crate) struct Tools {
    root: PathBuf,
    /// The folder of test sets, beside which are some tools of their own.
    corpus: Option<PathBuf>,
}

impl Tools {
    pub(crate) fn locate() -> Result<Tools> {
        let root = env::var_os("TINCT_TOOLS").map(PathBuf::from);
        let root = root.or_else(|| Some(dirs::cache_dir()?.join("tinct/tools")));
        let root = root.context("this user has no cache folder: set TINCT_TOOLS")?;
        Ok(Tools { root: std::path::absolute(root)?, corpus: None })
    }

    pub(crate) fn with_corpus(self, corpus: Option<&Path>) -> Tools {
        Tools { corpus: corpus.map(Path::to_owned), ..self }
    }

    pub(crate) fn corpus_tool(&self, name: &str) -> Result<PathBuf> {
        let corpus = self.corpus.as_ref().context("no corpus folder is given")?;
        let path = corpus.join("../tools").join(name);
        ensure!(path.exists(), "{} is missing", path.display());
        Ok(path)
    }

    /// Runs DXC and FXC.
    pub(crate) fn hlsl_compile(&self) -> Result<PathBuf> {
        let path = self.root.join("bin/hlsl-compile");
        ensure!(path.exists(), "{} is missing: run `cargo xtask install CORPUS`", path.display());
        Ok(path)
    }

    pub(crate) fn spirv_val(&self) -> Result<PathBuf> {
        self.require("vk/bin/spirv-val")
    }

    /// `clang++` or `clang-format`.
    pub(crate) fn clang(&self, program: &str) -> Result<PathBuf> {
        self.require(&format!("clang/bin/{program}"))
    }

    pub(crate) fn spirv_opt(&self) -> Result<PathBuf> {
        self.require("vk/bin/spirv-opt")
    }

    pub(crate) fn glslang(&self) -> Result<PathBuf> {
        self.require("vk/bin/glslang")
    }

    /// Has a program's OpenGL be llvmpipe, unless the user has said otherwise.
    pub(crate) fn with_opengl(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        // With one thread, a dispatch finds what the last one left in workgroup memory.
        command.env("LP_NUM_THREADS", "1").env("MESA_SHADER_CACHE_DISABLE", "true");
        if env::var_os("LIBGL_ALWAYS_SOFTWARE").is_none() {
            command.env("LIBGL_ALWAYS_SOFTWARE", "true");
        }
        command
    }

    /// The folder in which Node can import `webgpu`.
    pub(crate) fn tint_folder(&self) -> Result<PathBuf> {
        self.require("tint/node_modules/webgpu")?;
        self.require("tint")
    }

    /// Lets a program find spirv-val, the Vulkan loader and a driver. The driver is lavapipe,
    /// unless the user has named another in `VK_DRIVER_FILES`.
    pub(crate) fn with_vulkan(&self, program: impl AsRef<Path>) -> Result<Command> {
        self.spirv_val()?;
        self.require("vk/lib/libvulkan.so.1")?;
        let mut command = Command::new(program.as_ref());
        for (variable, folder) in [("PATH", "vk/bin"), ("LD_LIBRARY_PATH", "vk/lib")] {
            let mut folders = vec![self.root.join(folder)];
            folders.extend(env::var_os(variable).iter().flat_map(env::split_paths));
            command.env(variable, env::join_paths(folders)?);
        }
        if env::var_os("VK_DRIVER_FILES").is_none() {
            let lavapipe = format!("vk/share/vulkan/icd.d/lvp_icd.{}.json", env::consts::ARCH);
            command.env("VK_DRIVER_FILES", self.require(&lavapipe)?);
        }
        Ok(command)
    }

    fn require(&self, relative: &str) -> Result<PathBuf> {
        let path = self.root.join(relative);
        ensure!(path.exists(), "{} is missing: run `cargo xtask install`", path.display());
        Ok(path)
    }

    /// Installs whatever is absent or has another version than the pinned one.
    pub(crate) fn install(&self) -> Result<()> {
        self.install_packages("vk", &VULKAN_PACKAGES)?;
        self.install_packages("clang", &CLANG_PACKAGES)?;
        self.install_tint()?;
        install_debian(OPENGL_PACKAGES)?;
        match self.corpus {
            Some(_) => run(Command::new(self.corpus_tool("hlsl-install.sh")?).arg(&self.root))?,
            None => println!("DXC and FXC are left out: name the corpus folder to install them"),
        }
        println!("The tools are in {}", self.root.display());
        Ok(())
    }

    fn install_packages(&self, folder: &str, packages: &[(&str, &str)]) -> Result<()> {
        let prefix = self.root.join(folder);
        let records = fs::read_dir(prefix.join("conda-meta")).into_iter().flatten().flatten();
        let records: Vec<_> = records.map(|record| record.file_name()).collect();
        let installed = |&(name, version): &(&str, &str)| {
            let pinned = format!("{name}-{version}-");
            records.iter().any(|record| record.to_string_lossy().starts_with(&pinned))
        };
        if packages.iter().all(installed) {
            return Ok(());
        }
        let action = if records.is_empty() { "create" } else { "install" };
        run(Command::new("micromamba")
            .args([action, "--yes", "--quiet", "--channel", "conda-forge", "--prefix"])
            .arg(prefix)
            .args(packages.iter().map(|(name, version)| format!("{name}={version}"))))
    }

    fn install_tint(&self) -> Result<()> {
        let folder = self.root.join("tint");
        let parse = |text: &str| serde_json::from_str::<serde_json::Value>(text);
        let pinned = &parse(TINT_MANIFEST)?["dependencies"]["webgpu"];
        if let Ok(installed) = fs::read_to_string(folder.join("node_modules/webgpu/package.json"))
            && parse(&installed)?["version"] == *pinned
        {
            return Ok(());
        }
        fs::create_dir_all(&folder)
            .and_then(|()| fs::write(folder.join("package.json"), TINT_MANIFEST))
            .with_context(|| format!("cannot write to {}", folder.display()))?;
        run(Command::new("npm")
            .args(["install", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"])
            .current_dir(folder))
    }
}

/// Installs system packages, if any is absent. That takes root.
pub(crate) fn install_debian(packages: &[&str]) -> Result<()> {
    let mut query = Command::new("dpkg-query");
    query.args(["--show", "--showformat=${db:Status-Status} "]).args(packages);
    let output =
        query.output().with_context(|| format!("install {} by hand", packages.join(", ")))?;
    let states = String::from_utf8_lossy(&output.stdout);
    if output.status.success() && states.split_whitespace().all(|state| state == "installed") {
        return Ok(());
    }
    run(Command::new("apt-get").args(["update", "--quiet"]))?;
    run(Command::new("apt-get")
        .args(["install", "--yes", "--quiet", "--no-install-recommends"])
        .args(packages)
        .env("DEBIAN_FRONTEND", "noninteractive"))
}

/// What to say when a program cannot be started.
pub(crate) fn cannot_start(command: &Command) -> String {
    format!("cannot start `{}`: is it installed, and on PATH?", command.get_program().display())
}

/// Runs a program to a successful end.
pub(crate) fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| cannot_start(command))?;
    ensure!(status.success(), "`{}` failed ({status})", command.get_program().display());
    Ok(())
}
