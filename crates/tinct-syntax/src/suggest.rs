//! Guesses at what an author meant by a name that means nothing.

/// Longer names are not typed by hand, and comparing them takes quadratic time.
const LONGEST_TYPED_NAME: usize = 64;

/// The candidate that `wrong` is most likely a slip for, if any is near enough.
#[cold]
pub fn nearest<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if wrong.len() > LONGEST_TYPED_NAME {
        return None;
    }
    let allowed = wrong.len() / 3;
    let lowered = wrong.to_lowercase();
    candidates
        .into_iter()
        .filter(|candidate| *candidate != wrong && candidate.len().abs_diff(wrong.len()) <= allowed)
        .map(|candidate| (strsim::osa_distance(&lowered, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// Quotes the names and joins them as in "`a`, `b` or `c`".
#[cold]
pub fn one_of<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let quoted: Vec<_> = names.into_iter().map(|name| format!("`{name}`")).collect();
    match quoted.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => quoted.concat(),
    }
}

/// WGSL's spelling of a GLSL or HLSL type, such as `float3` or `ivec2`.
#[cold]
pub fn foreign_type(name: &str) -> Option<String> {
    let (stem, shape) = name.split_at(name.find(['2', '3', '4']).unwrap_or(name.len()));
    let (scalar, suffix) = match stem {
        "float" | "double" | "vec" | "dvec" | "mat" => ("f32", "f"),
        "half" => ("f16", "h"),
        "int" | "ivec" => ("i32", "i"),
        "uint" | "uvec" => ("u32", "u"),
        "bool" | "bvec" => ("bool", "<bool>"),
        _ => return None,
    };
    match *shape.as_bytes() {
        [] if stem != "mat" && !stem.ends_with("vec") => Some(scalar.to_owned()),
        [_] if stem == "mat" => Some(format!("mat{shape}x{shape}f")),
        [_] => Some(format!("vec{shape}{suffix}")),
        [_, b'x', b'2'..=b'4'] if scalar.starts_with('f') => Some(format!("mat{shape}{suffix}")),
        _ => None,
    }
}

/// WGSL's name for a function or type of GLSL, HLSL or an early draft of WGSL.
#[cold]
pub fn foreign_name(name: &str) -> Option<String> {
    let ours = match name {
        "lerp" => "mix",
        "frac" => "fract",
        "mad" => "fma",
        "rsqrt" | "inversesqrt" => "inverseSqrt",
        "ddx" | "dFdx" => "dpdx",
        "ddy" | "dFdy" => "dpdy",
        "texture" | "texture2D" | "tex2D" => "textureSample",
        "textureLod" => "textureSampleLevel",
        "textureGrad" => "textureSampleGrad",
        "texelFetch" | "imageLoad" => "textureLoad",
        "imageStore" => "textureStore",
        "textureSize" | "imageSize" => "textureDimensions",
        "barrier" | "GroupMemoryBarrierWithGroupSync" => "workgroupBarrier",
        "bitCount" | "countbits" => "countOneBits",
        "asuint" | "floatBitsToUint" => "bitcast<u32>",
        "asint" | "floatBitsToInt" => "bitcast<i32>",
        "asfloat" | "uintBitsToFloat" | "intBitsToFloat" => "bitcast<f32>",
        "sampler2D" | "Texture2D" => "texture_2d<f32>",
        "SamplerState" => "sampler",
        _ => return foreign_type(name),
    };
    Some(ours.to_owned())
}
