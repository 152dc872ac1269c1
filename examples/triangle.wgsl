// One coloured triangle, with no vertex buffer.

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) color: vec3f,
}

const POSITIONS = array(vec2(0.0, 0.6), vec2(-0.6, -0.6), vec2(0.6, -0.6));

@vertex
fn place(@builtin(vertex_index) index: u32) -> Corner {
    var color = vec3f();
    color[index] = 1;
    return Corner(vec4f(POSITIONS[index], 0, 1), color);
}

@fragment
fn paint(corner: Corner) -> @location(0) vec4f {
    return vec4f(corner.color, 1);
}
