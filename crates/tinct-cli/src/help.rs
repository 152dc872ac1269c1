//! The end of each `--help`. A test runs every example.

pub(crate) const COMPILE: &str = "\
Examples:
  tinct blur.wgsl -o blur.spv                  # the extension chooses the format
  tinct mesh.wgsl -ep shade -f msl             # one entry point, to standard output
  tinct blur.wgsl -f hlsl --overrides radius=4
  tinct mesh.wgsl -f wgsl --minify
  tinct blur.spv -f wgsl                       # from SPIR-V

A switch may be followed by `true` or `false`, with `=` or a space.
Exit status: 0 done, 1 the shader or its settings were rejected, 2 bad usage or I/O.";

pub(crate) const BUILD: &str = "\
Examples:
  tinct build shaders -o out                           # out/blur.main.spv, and so on
  tinct build shaders -o out -f spirv,hlsl,msl,glsl
  tinct build shaders -o out --depfile out/tinct.d     # for Make or Ninja
  tinct build shaders -o out --config tinct.json --watch";

pub(crate) const CHECK: &str = "\
Examples:
  tinct check shaders blur.wgsl
  tinct check shaders --diagnostics-format json";

pub(crate) const COMPLETIONS: &str = "\
Examples:
  tinct completions bash > ~/.local/share/bash-completion/completions/tinct
  tinct completions fish > ~/.config/fish/completions/tinct.fish
  tinct completions zsh > ~/.zfunc/_tinct      # a folder in $fpath
  tinct completions powershell >> $PROFILE";

pub(crate) const FMT: &str = "\
Examples:
  tinct fmt shaders blur.wgsl
  tinct fmt shaders --check                    # for CI: print a diff, and change nothing
  tinct fmt blur.wgsl --line-width 80";

pub(crate) const LSP: &str = "\
Examples:
  tinct lsp                                    # the command to put in an editor's settings";

pub(crate) const REFLECT: &str = "\
Examples:
  tinct reflect mesh.wgsl
  tinct reflect blur.wgsl --overrides radius=4";

pub(crate) const RUN: &str = "\
Examples:
  tinct run blur.wgsl --data buffers.json --workgroups 2
  tinct run blur.wgsl --call weight --args [0.5]";
