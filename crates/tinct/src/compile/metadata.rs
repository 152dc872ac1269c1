//! An output without its code, for a manifest or a binding that hands the code over apart.

use crate::Compiled;
use serde::ser::{Serialize, SerializeMap, Serializer};

impl Compiled {
    /// All that the host must know. It serialises as the target's own `Output` does, less `text`
    /// or `words`.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl("@fragment fn f() {}")?;
    /// let compiled = program.compile(tinct::Target::Hlsl, None, &Default::default())?;
    /// assert_eq!(serde_json::to_value(compiled.metadata()).unwrap()["shaderModel"], "6.0");
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    pub fn metadata(&self) -> impl Serialize {
        Metadata(self)
    }
}

struct Metadata<'a>(&'a Compiled);

impl Serialize for Metadata<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        if let Some(interface) = self.0.interface() {
            map.serialize_entry("interface", interface)?;
        }
        match *self.0 {
            #[cfg(feature = "spirv")]
            Compiled::Spirv(_) => {}
            #[cfg(feature = "hlsl")]
            Compiled::Hlsl(ref output) => {
                map.serialize_entry("shaderModel", &output.shader_model)?;
                map.serialize_entry("usesF16", &output.uses_f16)?;
                map.serialize_entry("immediateBinding", &output.immediate_binding)?;
            }
            #[cfg(feature = "msl")]
            Compiled::Msl(ref output) => {
                map.serialize_entry("hostSlots", &output.host_slots)?;
                map.serialize_entry("threadgroupMemorySize", &output.threadgroup_memory_size)?;
            }
            #[cfg(feature = "glsl")]
            Compiled::Glsl(ref output) => {
                map.serialize_entry("textureUnits", &output.texture_units)?;
                map.serialize_entry("immediates", &output.immediates)?;
            }
            #[cfg(feature = "wgsl")]
            Compiled::Wgsl(ref output) => map.serialize_entry("renamed", &output.renamed)?,
        }
        map.end()
    }
}
