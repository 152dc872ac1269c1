//! Two cases for each vertex format: the driver fetches the attributes in one, and a pulled shader
//! in the other. Both must give the values that are worked out here, by WebGPU's table.

use super::case::{COMMON, Case};
use anyhow::Result;
use half::f16;
use serde_json::{Value, json};
use tinct::VertexFormat;

/// Neither range starts at zero.
const VERTICES: [usize; 2] = [3, 27];
const INSTANCES: [usize; 2] = [2, 4];
const STRIDE: usize = 44;
/// Floats are compared to within 0.01, which after this is a few units in the last place.
const MAGNIFICATION: f64 = 16384.0;

/// A vertex input, and where it comes from.
struct Input {
    buffer: usize,
    /// It is moved up to the last place in its word that the format may have.
    offset: usize,
    lanes: usize,
    /// Taken as `f16`, if it is a float.
    is_narrow: bool,
}

const INPUTS: [Input; 4] = [
    Input { buffer: 0, offset: 4, lanes: 4, is_narrow: false },
    Input { buffer: 0, offset: 24, lanes: 2, is_narrow: true },
    Input { buffer: 1, offset: 8, lanes: 1, is_narrow: false },
    Input { buffer: 2, offset: 60, lanes: 3, is_narrow: false },
];

/// The stride of each buffer, and whether it steps by instance.
const BUFFERS: [(usize, bool); 3] = [(STRIDE, false), (STRIDE, true), (0, false)];

/// A format, as its name describes it.
pub(super) struct Layout {
    /// `uint`, `sint`, `unorm`, `snorm` or `float`.
    pub kind: &'static str,
    /// Of each component, from the lowest bits up.
    pub widths: Vec<usize>,
    pub is_bgra: bool,
}

impl Layout {
    pub(super) fn of(format: VertexFormat) -> Layout {
        let name = format.name();
        let (kind, rest) = name.split_at(name.find(char::is_numeric).unwrap_or_default());
        let numbers = rest.split(|c: char| !c.is_numeric()).filter_map(|part| part.parse().ok());
        let widths = match Vec::from_iter(numbers)[..] {
            [width, count] => vec![width; count],
            ref each => each.to_vec(),
        };
        Layout { kind, widths, is_bgra: name.ends_with("bgra") }
    }

    fn size(&self) -> usize {
        self.widths.iter().sum::<usize>() / 8
    }

    fn scalar(&self) -> &'static str {
        match self.kind {
            "uint" => "u32",
            "sint" => "i32",
            _ => "f32",
        }
    }

    fn offset(&self, input: &Input) -> usize {
        input.offset + 4 - self.size().min(4)
    }

    /// The first triangles get the extremes. Floats are finite, and exact in `f16`.
    fn fill(&self, random: &mut fastrand::Rng, triangle: Option<usize>) -> Vec<u8> {
        let (mut bits, mut at) = (0u128, 0);
        for &width in &self.widths {
            let float = f32::from(random.i16(-1024..=1024)) / 1024.0;
            let field = match (self.kind, width, triangle) {
                ("float", 16, _) => f16::from_f32(float).to_bits().into(),
                ("float", ..) => float.to_bits().into(),
                (.., Some(1)) => 1 << (width - 1),
                (.., Some(2)) => (1 << (width - 1)) - 1,
                (.., Some(3)) => (1 << width) - 1,
                _ => random.u128(..1 << width),
            };
            (bits, at) = (bits | field << at, at + width);
        }
        bits.to_le_bytes()[..self.size()].to_vec()
    }

    fn decode(&self, bytes: &[u8]) -> [f64; 4] {
        let mut bits = bytes[..self.size()].iter().rfold(0u128, |all, &b| all << 8 | u128::from(b));
        let mut values = [0.0, 0.0, 0.0, 1.0];
        for (value, &width) in values.iter_mut().zip(&self.widths) {
            let (field, range) = ((bits % (1 << width)) as u32, (1u64 << width) as f64);
            let unsigned = f64::from(field);
            let signed = if unsigned < range / 2.0 { unsigned } else { unsigned - range };
            *value = match (self.kind, width) {
                ("uint", _) => unsigned,
                ("sint", _) => signed,
                ("unorm", _) => unsigned / (range - 1.0),
                ("snorm", _) => (signed / (range / 2.0 - 1.0)).max(-1.0),
                (_, 16) => f16::from_bits(field as u16).into(),
                _ => f32::from_bits(field).into(),
            };
            bits >>= width;
        }
        if self.is_bgra {
            values.swap(0, 2);
        }
        values
    }

    fn magnification(&self, input: &Input) -> f64 {
        match (self.scalar(), input.is_narrow) {
            ("f32", false) => MAGNIFICATION,
            ("f32", true) => 8.0,
            _ => 1.0,
        }
    }
}

pub(crate) fn cases() -> Result<Vec<Case>> {
    let cases = VertexFormat::ALL.iter().flat_map(|&format| both_ways(format));
    Ok(cases.map(serde_json::from_value).collect::<Result<_, _>>()?)
}

fn both_ways(format: VertexFormat) -> [Value; 2] {
    let layout = Layout::of(format);
    let mut random = fastrand::Rng::with_seed(0);
    let mut buffers = [(); 3].map(|()| vec![0x5a; STRIDE * (VERTICES[1] + 2)]);
    for input in &INPUTS {
        let stride = BUFFERS[input.buffer].0;
        for element in 0..VERTICES[1] {
            let at = element * stride + layout.offset(input);
            // Where lavapipe fetches by instance, it does not clamp the lowest `snorm` to -1.
            let triangle = (input.buffer == 0).then_some(element / 3);
            buffers[input.buffer][at..][..layout.size()]
                .copy_from_slice(&layout.fill(&mut random, triangle));
        }
    }
    let data =
        buffers.each_ref().map(|bytes| String::from_iter(bytes.iter().map(|b| format!("{b}b "))));

    let attributes = (0..).zip(&INPUTS).map(|(location, input)| {
        let (stride, per_instance) = BUFFERS[input.buffer];
        let offset = layout.offset(input);
        let fetch = json!({ "format": format, "stride": stride, "offset": offset });
        let driver =
            json!({ "data": data[input.buffer], "per_instance": per_instance, "fetch": fetch });
        (
            driver,
            (
                input.buffer,
                json!({ "format": format, "offset": offset, "shaderLocation": location }),
            ),
        )
    });
    let (fetched, pulled): (Vec<_>, Vec<_>) = attributes.unzip();
    let layouts = BUFFERS.iter().enumerate().map(|(buffer, &(stride, per_instance))| {
        let own = pulled.iter().filter(|(of, _)| *of == buffer).map(|(_, attribute)| attribute);
        let step = if per_instance { "instance" } else { "vertex" };
        json!({ "arrayStride": stride, "stepMode": step, "attributes": Vec::from_iter(own) })
    });
    let pulling = json!([{ "vertex-pulling": { "group": 0, "buffers": Vec::from_iter(layouts) } }]);
    let storage = Vec::from_iter(data.iter().map(|data| json!({ "data": data })));

    let (wgsl, out) = (shader(&layout), expected(&layout, &buffers));
    let case = |way: &str, attributes: Value, bindings: Value, transforms: Value| {
        let draw =
            json!({ "vertices": VERTICES, "instances": INSTANCES, "attributes": attributes });
        let id = format!("{way}/{}", format.name());
        json!({ "id": id, "wgsl": wgsl, "out": out, "draw": draw, "bindings": bindings, "transforms": transforms })
    };
    [
        case("fetched", fetched.into(), json!([]), json!([])),
        case("pulled", json!([]), storage.into(), pulling),
    ]
}

/// Each triangle writes the inputs of its first vertex to its own part of `out`.
fn shader(layout: &Layout) -> String {
    let scalar = layout.scalar();
    let [a, b, c, d] = INPUTS.each_ref().map(|input| {
        let own = if input.is_narrow && scalar == "f32" { "f16" } else { scalar };
        if input.lanes == 1 { own.to_owned() } else { format!("vec{}<{own}>", input.lanes) }
    });
    let [wide, narrow, ..] = INPUTS.each_ref().map(|input| layout.magnification(input));
    let (first_vertex, first_instance) = (VERTICES[0], INSTANCES[0]);
    let triangles = (VERTICES[1] - first_vertex) / 3;
    format!(
        "enable f16;
        struct In {{ @location(1) b: {b}, @builtin(instance_index) instance: u32, @location(2) c: {c} }}
        struct V {{
          @builtin(position) at: vec4f,
          @location(0) @interpolate(flat) slot: u32,
          @location(1) @interpolate(flat) a: vec4<{scalar}>,
          @location(2) @interpolate(flat) bc: vec3<{scalar}>,
          @location(3) @interpolate(flat) d: vec3<{scalar}>,
        }}
        @vertex fn vs(@location(0) a: {a}, rest: In, @location(3) d: {d}, @builtin(vertex_index) i: u32) -> V {{
          let slot = (rest.instance - {first_instance}) * {triangles} + (i - {first_vertex}) / 3;
          return V(corner(i), slot, a * {wide}, vec3(vec2<{scalar}>(rest.b) * {narrow}, rest.c * {wide}), d * {wide});
        }}
        @fragment fn fs(v: V) {{
          let all = array(v.a.x, v.a.y, v.a.z, v.a.w, v.bc.x, v.bc.y, v.bc.z, v.d.x, v.d.y, v.d.z);
          for (var i = 0u; i < 10; i++) {{ out[v.slot * 10 + i] = bitcast<u32>(all[i]); }}
        }}
        {COMMON}"
    )
}

fn expected(layout: &Layout, buffers: &[Vec<u8>]) -> String {
    let mut values = Vec::new();
    for instance in INSTANCES[0]..INSTANCES[1] {
        for vertex in (VERTICES[0]..VERTICES[1]).step_by(3) {
            for input in &INPUTS {
                let (stride, per_instance) = BUFFERS[input.buffer];
                let at =
                    stride * if per_instance { instance } else { vertex } + layout.offset(input);
                let lanes =
                    layout.decode(&buffers[input.buffer][at..]).into_iter().take(input.lanes);
                values.extend(lanes.map(|value| match layout.scalar() {
                    "f32" => format!("{:.6}", value * layout.magnification(input)),
                    _ => value.to_string(),
                }));
            }
        }
    }
    values.join(" ")
}
