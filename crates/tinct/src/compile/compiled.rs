//! The output of any target, as one type.

use crate::Interface;
use std::borrow::Cow;

/// What [`Program::compile`](crate::Program::compile) gives: one target's output.
///
/// ```
/// let program = tinct::Program::from_wgsl("@compute @workgroup_size(64) fn main() {}")?;
/// let compiled = program.compile(tinct::Target::Spirv, None, &Default::default())?;
/// assert_eq!(compiled.bytes()[..4], [0x03, 0x02, 0x23, 0x07]);
/// assert_eq!(compiled.text(), None);
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Compiled {
    /// A SPIR-V module.
    #[cfg(feature = "spirv")]
    Spirv(crate::spirv::Output),
    /// HLSL, for either compiler.
    #[cfg(feature = "hlsl")]
    Hlsl(crate::hlsl::Output),
    /// MSL.
    #[cfg(feature = "msl")]
    Msl(crate::msl::Output),
    /// GLSL.
    #[cfg(feature = "glsl")]
    Glsl(crate::glsl::Output),
    /// WGSL.
    #[cfg(feature = "wgsl")]
    Wgsl(crate::wgsl::Output),
}

impl Compiled {
    /// The code, unless it is SPIR-V.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl("@fragment fn f() {}")?;
    /// let compiled = program.compile(tinct::Target::Glsl, None, &Default::default())?;
    /// assert!(compiled.text().unwrap().contains("void main()"));
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    pub fn text(&self) -> Option<&str> {
        match *self {
            #[cfg(feature = "spirv")]
            Compiled::Spirv(_) => None,
            #[cfg(feature = "hlsl")]
            Compiled::Hlsl(ref output) => Some(&output.text),
            #[cfg(feature = "msl")]
            Compiled::Msl(ref output) => Some(&output.text),
            #[cfg(feature = "glsl")]
            Compiled::Glsl(ref output) => Some(&output.text),
            #[cfg(feature = "wgsl")]
            Compiled::Wgsl(ref output) => Some(&output.text),
        }
    }

    /// The code, if it is SPIR-V.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl("@fragment fn f() {}")?;
    /// let compiled = program.compile(tinct::Target::Spirv, None, &Default::default())?;
    /// assert_eq!(compiled.words().unwrap()[0], 0x0723_0203);
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    pub fn words(&self) -> Option<&[u32]> {
        #[cfg(feature = "spirv")]
        if let Compiled::Spirv(output) = self {
            return Some(&output.words);
        }
        None
    }

    /// The code as a file holds it: UTF-8, or words with their low byte first.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl("@fragment fn f() {}")?;
    /// let compiled = program.compile(tinct::Target::Hlsl, None, &Default::default())?;
    /// assert!(compiled.bytes().starts_with(b"// entry point: f"));
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        match self.words() {
            Some(words) => words.iter().flat_map(|word| word.to_le_bytes()).collect(),
            None => self.text().unwrap_or_default().as_bytes().into(),
        }
    }

    /// What the host must know to run the entry point. WGSL output has none: reflect on it instead.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl("@fragment fn f() {}")?;
    /// let compiled = program.compile(tinct::Target::Msl, None, &Default::default())?;
    /// assert_eq!(compiled.interface().unwrap().stage, tinct::Stage::Fragment);
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    pub fn interface(&self) -> Option<&Interface> {
        match *self {
            #[cfg(feature = "spirv")]
            Compiled::Spirv(ref output) => Some(&output.interface),
            #[cfg(feature = "hlsl")]
            Compiled::Hlsl(ref output) => Some(&output.interface),
            #[cfg(feature = "msl")]
            Compiled::Msl(ref output) => Some(&output.interface),
            #[cfg(feature = "glsl")]
            Compiled::Glsl(ref output) => Some(&output.interface),
            #[cfg(feature = "wgsl")]
            Compiled::Wgsl(_) => None,
        }
    }
}
