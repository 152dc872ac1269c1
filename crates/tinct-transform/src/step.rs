//! The transforms that users can ask for, as one type that can be listed, parsed and serialised.

use crate::engine::{Contract, Plan, Planner, Result, Transform};
use crate::transforms::*;
use std::str::FromStr;
use tinct_ir::suggest;

macro_rules! steps {
    ($($(#[$with:meta])? $name:literal $transform:ident,)*) => {
        /// Any one transform, with its settings.
        ///
        /// It parses from its bare name, which gives the default settings. With the `serde` feature,
        /// it is that name, or an object with the name as its one key and the settings as the value.
        ///
        /// ```
        /// assert_eq!("bound-loops".parse().ok(), Some(tinct::Step::BoundLoops(tinct::BoundLoops)));
        /// ```
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(
            feature = "serde",
            derive(serde::Serialize, serde::Deserialize),
            serde(remote = "Self")
        )]
        #[non_exhaustive]
        pub enum Step {
            $(
                #[doc = concat!("`", $name, "`")]
                #[cfg_attr(feature = "serde", serde(rename = $name) $(, $with)?)]
                $transform($transform),
            )*
        }

        impl Step {
            /// The name of every transform.
            pub const NAMES: &[&str] = &[$($name,)*];

            fn named(name: &str) -> Option<Step> {
                match name {
                    $($name => Some(Step::$transform(Default::default())),)*
                    _ => None,
                }
            }

            fn transform(&self) -> &dyn Transform {
                match self {
                    $(Step::$transform(transform) => transform,)*
                }
            }
        }

        $(impl From<$transform> for Step {
            fn from(transform: $transform) -> Step {
                Step::$transform(transform)
            }
        })*
    };
}

steps! {
    "array-length-from-uniform" ArrayLengthFromUniform,
    #[serde(with = "no_settings")] "bound-loops" BoundLoops,
    "clamp-frag-depth" ClampFragDepth,
    "external-texture" ExternalTexture,
    "first-index-offset" FirstIndexOffset,
    "polyfill" Polyfill,
    "remap-bindings" RemapBindings,
    #[serde(with = "no_settings")] "remove-unused" RemoveUnused,
    "rename" Rename,
    "robustness" Robustness,
    "single-entry-point" SingleEntryPoint,
    "substitute-overrides" SubstituteOverrides,
    "vertex-pulling" VertexPulling,
    #[serde(with = "no_settings")] "zero-workgroup-memory" ZeroWorkgroupMemory,
}

impl Step {
    /// The transform's name.
    ///
    /// ```
    /// assert_eq!(tinct::Step::from(tinct::RemoveUnused).name(), "remove-unused");
    /// ```
    pub fn name(&self) -> &'static str {
        self.contract().name
    }

    fn plan_unnamed(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        if let Step::BoundLoops(_) = self {
            keep_loops_uniform(planner)?;
        }
        if matches!(self, Step::Polyfill(_) | Step::Robustness(_)) {
            planner.add(&ProveSafety)?;
        }
        match (self, self.transform().plan(planner)?) {
            // No other walk can fail, so no later step will be blamed for an earlier one's fault.
            (Step::SubstituteOverrides(_), Plan::Pass(pass)) => planner.run_alone(pass),
            (_, plan) => Ok(plan),
        }
    }
}

/// The transform itself, but its errors start with its name.
impl Transform for Step {
    fn contract(&self) -> Contract {
        self.transform().contract()
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        self.plan_unnamed(planner).map_err(|error| error.within(self.name()))
    }
}

/// The error of parsing a [`Step`].
///
/// ```
/// let error = "robust".parse::<tinct::Step>().unwrap_err();
/// assert!(error.to_string().starts_with("there is no transform `robust`"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownTransform(String);

impl std::fmt::Display for UnknownTransform {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let names = || Step::NAMES.iter().copied();
        write!(f, "there is no transform `{}`: ", self.0.escape_debug())?;
        match suggest::nearest(&self.0, names()) {
            Some(meant) => write!(f, "did you mean `{meant}`?"),
            None => write!(f, "choose from {}", suggest::one_of(names())),
        }
    }
}

impl std::error::Error for UnknownTransform {}

impl FromStr for Step {
    type Err = UnknownTransform;

    fn from_str(name: &str) -> std::result::Result<Step, UnknownTransform> {
        Step::named(name).ok_or_else(|| UnknownTransform(name.to_owned()))
    }
}

#[cfg(feature = "serde")]
mod name_or_object {
    use super::Step;
    use serde::de::value::MapAccessDeserializer;
    use serde::de::{Error, IgnoredAny, MapAccess, Visitor};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    impl Serialize for Step {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            Step::serialize(self, serializer)
        }
    }

    impl<'de> Deserialize<'de> for Step {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Step, D::Error> {
            deserializer.deserialize_any(Either)
        }
    }

    struct Either;

    impl<'de> Visitor<'de> for Either {
        type Value = Step;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("a transform's name, or {\"name\": settings}")
        }

        fn visit_str<E: Error>(self, name: &str) -> Result<Step, E> {
            name.parse().map_err(E::custom)
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Step, A::Error> {
            let step = Step::deserialize(MapAccessDeserializer::new(&mut map))?;
            match map.next_key::<IgnoredAny>()? {
                Some(_) => Err(Error::custom("each transform needs an object of its own")),
                None => Ok(step),
            }
        }
    }
}

/// A transform with no settings takes `{}`, like one whose settings all have defaults.
#[cfg(feature = "serde")]
mod no_settings {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct NoSettings {}

    pub(super) fn serialize<T, S: Serializer>(_: &T, serializer: S) -> Result<S::Ok, S::Error> {
        NoSettings {}.serialize(serializer)
    }

    pub(super) fn deserialize<'de, T: Default, D: Deserializer<'de>>(d: D) -> Result<T, D::Error> {
        NoSettings::deserialize(d).map(|_| T::default())
    }
}
