use crate::store::id;
use crate::{BuiltinValue, DepthMode, Interpolation, Name, Sampling, Span, Type, Value};

id! {
    /// A module-scope variable of a [`Module`](crate::Module).
    GlobalId
}

/// A module-scope variable.
#[derive(Clone, Copy, Debug)]
pub struct Global {
    pub name: Name,
    /// Where the name is declared.
    pub span: Span,
    /// The type of the variable as an operand: a pointer, a texture or a sampler.
    pub ty: Type,
    pub binding: Option<Binding>,
    /// A constant or override expression. Private memory with none starts at zero.
    pub initializer: Option<Value>,
    pub purpose: Purpose,
}

impl Global {
    /// A variable with no attributes or initialiser.
    pub fn new(name: Name, span: Span, ty: Type) -> Global {
        Global { name, span, ty, binding: None, initializer: None, purpose: Purpose::Plain }
    }
}

/// `@group` and `@binding`.
///
/// ```
/// let binding = tinct::Binding { group: 1, binding: 2 };
/// assert_eq!(binding.to_string(), "@group(1) @binding(2)");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Binding {
    /// Its `@group`.
    pub group: u32,
    /// Its `@binding`.
    pub binding: u32,
}

impl std::fmt::Display for Binding {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "@group({}) @binding({})", self.group, self.binding)
    }
}

/// What the host must know of a variable that a transform has added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Plain,
    /// An input or output of the stage.
    Io(Io),
    /// The second plane of this external texture.
    ExternalPlane(GlobalId),
    /// The uniform buffer that says how to read this external texture.
    ExternalParams(GlobalId),
    /// The words of the vertex buffer in this slot.
    VertexBuffer(u32),
    /// A struct of [`HostValue`](crate::HostValue)s, after the author's immediate data if any.
    HostData {
        /// Its binding is one that nobody chose.
        is_spare: bool,
    },
}

/// The attributes that tie a parameter, result or member to the pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Io {
    None,
    Builtin {
        value: BuiltinValue,
        invariant: bool,
        depth_mode: Option<DepthMode>,
    },
    Location {
        index: u32,
        interpolation: Option<Interpolation>,
        sampling: Option<Sampling>,
        blend_src: Option<u8>,
    },
}

impl Io {
    /// `@builtin(value)`, and nothing else.
    pub const fn of(value: BuiltinValue) -> Io {
        Io::Builtin { value, invariant: false, depth_mode: None }
    }

    pub const fn builtin(self) -> Option<BuiltinValue> {
        if let Io::Builtin { value, .. } = self { Some(value) } else { None }
    }
}
