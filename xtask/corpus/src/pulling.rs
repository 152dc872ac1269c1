//! A vertex state to suit any shader, as the corpus has none.

use tinct::reflect::Location;
use tinct::transforms::*;
use tinct::{Program, Stage};

/// Above any that the corpus uses.
const GROUP: u32 = 900;

/// Pulls each input of each vertex shader from a buffer of its own.
pub fn vertex_pulling(program: &Program) -> Pipeline {
    let shaders = program.reflect().entry_points.into_iter().filter(|e| e.stage == Stage::Vertex);
    let pulls = shaders.map(|shader| {
        let buffers = shader.inputs.iter().map(buffer_for).collect();
        VertexPulling { entry_point: Some(shader.name), group: GROUP, buffers }.into()
    });
    pulls.collect()
}

fn buffer_for(input: &Location) -> VertexBufferLayout {
    let is = |scalar: &str| input.ty.wgsl.contains(scalar) || input.ty.wgsl.ends_with(&scalar[..1]);
    let format = match (is("u32"), is("i32")) {
        (true, _) => VertexFormat::Uint16x2,
        (_, true) => VertexFormat::Sint8x4,
        _ => VertexFormat::Float32x3,
    };
    let attributes = vec![VertexAttribute { format, offset: 4, shader_location: input.location }];
    VertexBufferLayout { array_stride: 16, attributes, ..Default::default() }
}
