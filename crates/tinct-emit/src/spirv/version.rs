use std::fmt;
use std::str::FromStr;

/// A version of SPIR-V. As text, it is its number, such as `1.3`.
///
/// ```
/// assert_eq!("1.5".parse().ok(), Some(tinct::spirv::Version::V1_5));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Version {
    /// For Vulkan 1.1.
    #[default]
    #[cfg_attr(feature = "serde", serde(rename = "1.3"))]
    V1_3,
    /// For Vulkan 1.1 with `VK_KHR_spirv_1_4`.
    #[cfg_attr(feature = "serde", serde(rename = "1.4"))]
    V1_4,
    /// For Vulkan 1.2.
    #[cfg_attr(feature = "serde", serde(rename = "1.5"))]
    V1_5,
}

impl Version {
    /// The oldest Vulkan that takes this version, as `spirv-val --target-env` spells it.
    ///
    /// ```
    /// assert_eq!(tinct::spirv::Version::V1_5.target_environment(), "vulkan1.2");
    /// ```
    pub fn target_environment(self) -> &'static str {
        match self {
            Version::V1_3 => "vulkan1.1",
            Version::V1_4 => "vulkan1.1spv1.4",
            Version::V1_5 => "vulkan1.2",
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Version::V1_3 => "1.3",
            Version::V1_4 => "1.4",
            Version::V1_5 => "1.5",
        })
    }
}

impl FromStr for Version {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Version, Self::Err> {
        let mut all = [Version::V1_3, Version::V1_4, Version::V1_5].into_iter();
        all.find(|version| version.to_string() == text).ok_or("expected 1.3, 1.4 or 1.5")
    }
}
