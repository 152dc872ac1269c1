//! WGSL's closed sets of words. Each is spelled here once, for every stage.

mod attribute;
mod builtin;
mod predeclared;
mod texel_format;

pub use attribute::{AttributeName, FilterSeverity};
pub use builtin::{Builtin, Family};
pub use predeclared::{PREDECLARED, Predeclared, ScalarName, TextureName, TypeName};
pub use texel_format::TexelFormat;

/// One of a closed set of words.
pub trait Word: Sized {
    fn from_name(text: &str) -> Option<Self>;

    /// The spelling of every word in the set.
    fn names() -> impl Iterator<Item = &'static str>;
}

/// Declares an enum together with the spelling of each variant.
macro_rules! words {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $text:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub enum $name {
            $(
                #[doc = concat!("`", $text, "`")]
                $(#[$doc])*
                #[cfg_attr(feature = "serde", serde(rename = $text))]
                $variant,
            )*
        }

        impl $name {
            /// Every variant, in order.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The spelling.
            ///
            /// ```
            /// assert_eq!(tinct::Stage::Vertex.name(), "vertex");
            /// assert_eq!(tinct::Code::UnknownName.name(), "unknown-name");
            /// ```
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }
        }

        impl $crate::vocabulary::Word for $name {
            fn from_name(text: &str) -> Option<Self> {
                match text {
                    $($text => Some(Self::$variant),)*
                    _ => None,
                }
            }

            fn names() -> impl Iterator<Item = &'static str> {
                Self::ALL.iter().map(|word| word.name())
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }
    };
}
pub(crate) use words;

words! {
    /// Where a variable lives. Only transforms make the last two, for a stage's inputs and outputs.
    AddressSpace {
        Function = "function",
        Private = "private",
        Workgroup = "workgroup",
        Uniform = "uniform",
        Storage = "storage",
        Immediate = "immediate",
        Input = "input",
        Output = "output",
    }
}

words! {
    /// What may be done through a pointer, or to a storage texture.
    Access {
        Read = "read",
        Write = "write",
        ReadWrite = "read_write",
    }
}

words! {
    /// The stage of a pipeline that an entry point runs in.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl("@fragment fn main() {}")?;
    /// assert_eq!(program.entry_points().next().unwrap().stage(), tinct::Stage::Fragment);
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    Stage {
        Vertex = "vertex",
        Fragment = "fragment",
        Compute = "compute",
    }
}

words! {
    /// The argument of `@builtin`.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl("@fragment fn f(@builtin(position) at: vec4f) {}")?;
    /// let input = &program.reflect().entry_points[0].builtin_inputs[0];
    /// assert_eq!(input.builtin, tinct::reflect::BuiltinValue::Position);
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    BuiltinValue {
        VertexIndex = "vertex_index",
        InstanceIndex = "instance_index",
        ClipDistances = "clip_distances",
        Position = "position",
        FrontFacing = "front_facing",
        FragDepth = "frag_depth",
        PrimitiveIndex = "primitive_index",
        SampleIndex = "sample_index",
        SampleMask = "sample_mask",
        LocalInvocationId = "local_invocation_id",
        LocalInvocationIndex = "local_invocation_index",
        GlobalInvocationId = "global_invocation_id",
        GlobalInvocationIndex = "global_invocation_index",
        WorkgroupId = "workgroup_id",
        WorkgroupIndex = "workgroup_index",
        NumWorkgroups = "num_workgroups",
        SubgroupInvocationId = "subgroup_invocation_id",
        SubgroupSize = "subgroup_size",
        SubgroupId = "subgroup_id",
        NumSubgroups = "num_subgroups",
    }
}

words! {
    /// What `@builtin(frag_depth, ..)` promises of the depth that it writes.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl(
    ///     "@fragment fn f() -> @builtin(frag_depth, less) f32 { return 0; }",
    /// )?;
    /// let output = &program.reflect().entry_points[0].builtin_outputs[0];
    /// assert_eq!(output.depth_mode, Some(tinct::reflect::DepthMode::Less));
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    DepthMode {
        Less = "less",
        Greater = "greater",
    }
}

words! {
    /// The first argument of `@interpolate`.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl(
    ///     "@fragment fn f(@location(0) @interpolate(flat) id: u32) {}",
    /// )?;
    /// let how = program.reflect().entry_points[0].inputs[0].interpolation.unwrap();
    /// assert_eq!(how.ty, tinct::reflect::Interpolation::Flat);
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    Interpolation {
        Perspective = "perspective",
        Linear = "linear",
        Flat = "flat",
    }
}

words! {
    /// The second argument of `@interpolate`.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl("@fragment fn f(@location(0) uv: vec2f) {}")?;
    /// let how = program.reflect().entry_points[0].inputs[0].interpolation.unwrap();
    /// assert_eq!(how.sampling, tinct::reflect::Sampling::Center);
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    Sampling {
        Center = "center",
        Centroid = "centroid",
        Sample = "sample",
        First = "first",
        Either = "either",
    }
}

words! {
    /// What an `enable` directive turns on.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl("enable f16;")?;
    /// assert_eq!(program.reflect().extensions, [tinct::Extension::F16]);
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    Extension {
        F16 = "f16",
        ClipDistances = "clip_distances",
        DualSourceBlending = "dual_source_blending",
        Subgroups = "subgroups",
        PrimitiveIndex = "primitive_index",
        SubgroupSizeControl = "subgroup_size_control",
    }
}

words! {
    /// What a `requires` directive names.
    ///
    /// ```
    /// use tinct::{Features, LanguageFeature, Program};
    ///
    /// let features = Features::ALL.with_feature(LanguageFeature::BufferView, false);
    /// assert!(Program::from_wgsl_with("requires buffer_view;", features).is_err());
    /// ```
    LanguageFeature {
        ReadonlyAndReadwriteStorageTextures = "readonly_and_readwrite_storage_textures",
        Packed4x8IntegerDotProduct = "packed_4x8_integer_dot_product",
        UnrestrictedPointerParameters = "unrestricted_pointer_parameters",
        PointerCompositeAccess = "pointer_composite_access",
        UniformBufferStandardLayout = "uniform_buffer_standard_layout",
        SubgroupId = "subgroup_id",
        SubgroupUniformity = "subgroup_uniformity",
        TextureAndSamplerLet = "texture_and_sampler_let",
        TextureFormatsTier1 = "texture_formats_tier1",
        LinearIndexing = "linear_indexing",
        ImmediateAddressSpace = "immediate_address_space",
        FragmentDepth = "fragment_depth",
        BufferView = "buffer_view",
        SwizzleAssignment = "swizzle_assignment",
    }
}

words! {
    /// An operator on one value. `&` and `*` only change how memory is spoken of, and are not here.
    UnaryOp {
        Negate = "-",
        Not = "!",
        Complement = "~",
    }
}

words! {
    /// An operator on two values.
    BinaryOp {
        Add = "+",
        Subtract = "-",
        Multiply = "*",
        Divide = "/",
        Remainder = "%",
        And = "&",
        Or = "|",
        Xor = "^",
        ShiftLeft = "<<",
        ShiftRight = ">>",
        Equal = "==",
        NotEqual = "!=",
        Less = "<",
        LessEqual = "<=",
        Greater = ">",
        GreaterEqual = ">=",
        LogicalAnd = "&&",
        LogicalOr = "||",
    }
}

/// How tightly an operator binds, loosest first. The order is C's, so that a mix which WGSL
/// forbids is read, and its fix written, as the author most likely meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    LogicalOr,
    LogicalAnd,
    Or,
    Xor,
    And,
    Comparison,
    Shift,
    Sum,
    Product,
}

impl Precedence {
    pub(crate) const COUNT: usize = Precedence::Product as usize + 1;
}

impl BinaryOp {
    #[inline]
    pub const fn precedence(self) -> Precedence {
        match self {
            BinaryOp::LogicalOr => Precedence::LogicalOr,
            BinaryOp::LogicalAnd => Precedence::LogicalAnd,
            BinaryOp::Or => Precedence::Or,
            BinaryOp::Xor => Precedence::Xor,
            BinaryOp::And => Precedence::And,
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => Precedence::Shift,
            BinaryOp::Add | BinaryOp::Subtract => Precedence::Sum,
            BinaryOp::Multiply | BinaryOp::Divide | BinaryOp::Remainder => Precedence::Product,
            _ => Precedence::Comparison,
        }
    }

    pub const fn is_comparison(self) -> bool {
        self as u8 >= BinaryOp::Equal as u8 && self as u8 <= BinaryOp::GreaterEqual as u8
    }
}
