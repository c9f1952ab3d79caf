// Flat, textured triangles, in sRGB with premultiplied alpha.

struct InterfacePoint {
    @builtin(position) clip: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) color: vec4<f32>,
}

@vertex
fn place_interface(@location(0) pixel: vec2<f32>, @location(1) uv: vec2<f32>, @location(2) color: vec4<f32>) -> InterfacePoint {
    return InterfacePoint(vec4(pixel * frame.output.zw * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0), uv, color);
}

@fragment
fn shade_interface(point: InterfacePoint) -> @location(0) vec4<f32> {
    return point.color * textureSample(source, smoothly, point.uv);
}
