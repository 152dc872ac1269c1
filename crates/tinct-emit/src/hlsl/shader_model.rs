use std::fmt;
use std::str::FromStr;
use tinct_ir::Stage;

/// A shader model. As text, it is its number, such as `6.2`; `62` and `6_2` are read too.
///
/// ```
/// use tinct::hlsl::ShaderModel;
///
/// assert!("6.5".parse::<ShaderModel>().unwrap() > ShaderModel::V6_4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "String", try_from = "String")
)]
pub struct ShaderModel {
    major: u8,
    minor: u8,
}

impl ShaderModel {
    /// The last that FXC compiles.
    pub const V5_1: ShaderModel = ShaderModel { major: 5, minor: 1 };
    /// The first that DXC compiles. It has subgroups.
    pub const V6_0: ShaderModel = ShaderModel { major: 6, minor: 0 };
    /// It adds `f16`.
    pub const V6_2: ShaderModel = ShaderModel { major: 6, minor: 2 };
    /// It adds dot products of packed bytes.
    pub const V6_4: ShaderModel = ShaderModel { major: 6, minor: 4 };
    /// It adds `@subgroup_size`, and the packing of bytes.
    pub const V6_6: ShaderModel = ShaderModel { major: 6, minor: 6 };

    /// What the compilers' `-T` takes, such as `cs_6_0`.
    ///
    /// ```
    /// assert_eq!(tinct::hlsl::ShaderModel::V6_2.profile(tinct::Stage::Fragment), "ps_6_2");
    /// ```
    pub fn profile(self, stage: Stage) -> String {
        let stage = match stage {
            Stage::Vertex => "vs",
            Stage::Fragment => "ps",
            Stage::Compute => "cs",
        };
        format!("{stage}_{}_{}", self.major, self.minor)
    }
}

impl fmt::Display for ShaderModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

impl FromStr for ShaderModel {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<ShaderModel, Self::Err> {
        let parts = text.split_once(['.', '_']).or_else(|| text.split_at_checked(1));
        match parts.map(|(major, minor)| (major, minor.parse())) {
            Some(("5", Ok(1))) => Ok(ShaderModel::V5_1),
            Some(("6", Ok(minor @ ..=10))) => Ok(ShaderModel { major: 6, minor }),
            _ => Err("expected 5.1, or 6.0 to 6.10"),
        }
    }
}

impl TryFrom<String> for ShaderModel {
    type Error = &'static str;

    fn try_from(text: String) -> Result<ShaderModel, Self::Error> {
        text.parse()
    }
}

impl From<ShaderModel> for String {
    fn from(model: ShaderModel) -> String {
        model.to_string()
    }
}
