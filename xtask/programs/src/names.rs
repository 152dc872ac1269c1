//! Names that are free in WGSL, but mean something to a target or to the compiler's own output.

use crate::Generator;

const NAMES: &str = "\
    float float4 int uint uint2 half double dword string matrix vector in out inout cbuffer \
    Texture2D ByteAddressBuffer mul lerp asuint asint row_major line point sample linear \
    triangle technique numthreads min16float countbits firstbithigh SV_Position \
    ivec2 uvec3 bvec4 mat2 gl_Position gl_ GL_ES flat input output sampler2D lessThan bitCount \
    floatBitsToUint findMSB a__b defined \
    kernel device constant thread threadgroup metal as_type long char signed void and or not NAN \
    INFINITY M_PI_F size_t packed_float3 popcount clz assert \
    min max select clamp abs any all dot mix length trunc vec2u vec4f \
    v v_1 v1 i x _a value result params div_i32 tinct_main größe π 名";

/// How many module-scope names a program can need.
const GLOBALS: usize = 20;

impl Generator {
    /// All are chosen first, as each one hides a built-in in the whole module.
    pub(crate) fn choose_global_names(&mut self) {
        self.global_names = self.random.choose_multiple(NAMES.split_whitespace(), GLOBALS);
        self.random.shuffle(&mut self.global_names);
        self.global_names.clone().into_iter().for_each(|name| self.hide(name));
    }

    pub(crate) fn global_name(&mut self) -> &'static str {
        self.global_names.pop().expect("enough names")
    }

    pub(crate) fn member_names(&mut self, count: usize) -> Vec<&'static str> {
        self.random.choose_multiple(NAMES.split_whitespace(), count)
    }

    /// Often one that shadows. No struct's name is hidden, so every type can be spelled.
    pub(crate) fn local_name(&mut self) -> &'static str {
        loop {
            let name = match self.one_in(3) {
                true => self.scope[self.random.usize(..self.scope.len())].name,
                false => self.member_names(1)[0],
            };
            let is_taken = self.scope[self.block_start..].iter().any(|other| other.name == name);
            if !is_taken && !self.structs.iter().any(|structure| structure.name == name) {
                return name;
            }
        }
    }
}
