use super::words;

words! {
    /// The format of a storage texture. Those from `Rgba16unorm` on need `texture_formats_tier1`.
    ///
    /// ```
    /// use tinct::reflect::{Layout, TexelFormat};
    ///
    /// let program = tinct::Program::from_wgsl(
    ///     "@group(0) @binding(3) var r: texture_storage_2d<r32uint, read>;
    ///      @fragment fn f() { _ = r; }",
    /// )?;
    /// let layout = program.reflect().entry_points[0].resources[0].entry.layout;
    /// assert!(matches!(layout, Layout::StorageTexture { format: TexelFormat::R32uint, .. }));
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    TexelFormat {
        Rgba8unorm = "rgba8unorm",
        Rgba8snorm = "rgba8snorm",
        Rgba8uint = "rgba8uint",
        Rgba8sint = "rgba8sint",
        Rgba16uint = "rgba16uint",
        Rgba16sint = "rgba16sint",
        Rgba16float = "rgba16float",
        R32uint = "r32uint",
        R32sint = "r32sint",
        R32float = "r32float",
        Rg32uint = "rg32uint",
        Rg32sint = "rg32sint",
        Rg32float = "rg32float",
        Rgba32uint = "rgba32uint",
        Rgba32sint = "rgba32sint",
        Rgba32float = "rgba32float",
        Bgra8unorm = "bgra8unorm",
        Rgba16unorm = "rgba16unorm",
        Rgba16snorm = "rgba16snorm",
        Rg8unorm = "rg8unorm",
        Rg8snorm = "rg8snorm",
        Rg8uint = "rg8uint",
        Rg8sint = "rg8sint",
        Rg16unorm = "rg16unorm",
        Rg16snorm = "rg16snorm",
        Rg16uint = "rg16uint",
        Rg16sint = "rg16sint",
        Rg16float = "rg16float",
        R8unorm = "r8unorm",
        R8snorm = "r8snorm",
        R8uint = "r8uint",
        R8sint = "r8sint",
        R16unorm = "r16unorm",
        R16snorm = "r16snorm",
        R16uint = "r16uint",
        R16sint = "r16sint",
        R16float = "r16float",
        Rgb10a2unorm = "rgb10a2unorm",
        Rgb10a2uint = "rgb10a2uint",
        Rg11b10ufloat = "rg11b10ufloat",
    }
}
