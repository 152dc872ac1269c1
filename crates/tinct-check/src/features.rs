use tinct_ir::{Extension, LanguageFeature};

/// The extensions and language features that a shader may use, as a browser allows them for its
/// device. By default, all of them.
///
/// ```
/// assert!(tinct::Program::from_wgsl_with("enable f16;", tinct::Features::NONE).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "Listed", into = "Listed")
)]
pub struct Features {
    extensions: u32,
    language: u32,
}

impl Features {
    pub const ALL: Features = Features {
        extensions: (1 << Extension::ALL.len()) - 1,
        language: (1 << LanguageFeature::ALL.len()) - 1,
    };

    /// Core WGSL alone.
    pub const NONE: Features = Features { extensions: 0, language: 0 };

    /// The same, with one extension allowed or not.
    ///
    /// ```
    /// let features = tinct::Features::NONE.with_extension(tinct::Extension::F16, true);
    /// assert!(tinct::Program::from_wgsl_with("enable f16;", features).is_ok());
    /// ```
    #[must_use]
    pub const fn with_extension(self, extension: Extension, allowed: bool) -> Features {
        Features { extensions: with_bit(self.extensions, extension as u32, allowed), ..self }
    }

    /// The same, with one language feature allowed or not.
    ///
    /// ```
    /// let features = tinct::Features::NONE.with_feature(tinct::LanguageFeature::BufferView, true);
    /// assert!(tinct::Program::from_wgsl_with("requires buffer_view;", features).is_ok());
    /// ```
    #[must_use]
    pub const fn with_feature(self, feature: LanguageFeature, allowed: bool) -> Features {
        Features { language: with_bit(self.language, feature as u32, allowed), ..self }
    }

    /// Whether a shader may `enable` it.
    ///
    /// ```
    /// assert!(tinct::Features::ALL.allows_extension(tinct::Extension::Subgroups));
    /// ```
    pub const fn allows_extension(&self, extension: Extension) -> bool {
        self.extensions >> extension as u32 & 1 != 0
    }

    /// Whether a shader may use it.
    ///
    /// ```
    /// assert!(!tinct::Features::NONE.allows_feature(tinct::LanguageFeature::BufferView));
    /// ```
    pub const fn allows_feature(&self, feature: LanguageFeature) -> bool {
        self.language >> feature as u32 & 1 != 0
    }
}

impl Default for Features {
    fn default() -> Features {
        Features::ALL
    }
}

const fn with_bit(bits: u32, bit: u32, on: bool) -> u32 {
    bits & !(1 << bit) | (on as u32) << bit
}

/// [`Features`] as it is written down. A list that is left out allows all of its kind.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Listed {
    extensions: Option<Vec<Extension>>,
    language: Option<Vec<LanguageFeature>>,
}

#[cfg(feature = "serde")]
impl From<Listed> for Features {
    fn from(listed: Listed) -> Features {
        let extensions = listed.extensions.as_deref().unwrap_or(Extension::ALL).iter();
        let language = listed.language.as_deref().unwrap_or(LanguageFeature::ALL).iter();
        let features = extensions.fold(Features::NONE, |all, &one| all.with_extension(one, true));
        language.fold(features, |all, &one| all.with_feature(one, true))
    }
}

#[cfg(feature = "serde")]
impl From<Features> for Listed {
    fn from(features: Features) -> Listed {
        let extensions = Extension::ALL.iter().filter(|&&one| features.allows_extension(one));
        let language = LanguageFeature::ALL.iter().filter(|&&one| features.allows_feature(one));
        Listed {
            extensions: Some(extensions.copied().collect()),
            language: Some(language.copied().collect()),
        }
    }
}
