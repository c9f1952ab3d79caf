// One triangle that covers the target, at the far end of the depth range.

struct ScreenPoint {
    @builtin(position) pixel: vec4<f32>,
    @location(0) uv: vec2<f32>,
}

@vertex
fn cover_screen(@builtin(vertex_index) index: u32) -> ScreenPoint {
    let uv = vec2<f32>(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return ScreenPoint(vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}
