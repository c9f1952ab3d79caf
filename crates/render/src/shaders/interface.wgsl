// The UI: textured 2D triangles, in sRGB with premultiplied alpha.

struct InterfaceVaryings {
    @builtin(position) clip: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) color: vec4<f32>,
}

@vertex
fn vs_interface(
    @location(0) pixel: vec2<f32>,
    @location(1) uv: vec2<f32>,
    @location(2) color: vec4<f32>,
) -> InterfaceVaryings {
    let ndc: vec2<f32> = pixel * frame.output_size.zw * vec2(2.0, -2.0) + vec2(-1.0, 1.0);
    return InterfaceVaryings(vec4(ndc, 0.0, 1.0), uv, color);
}

@fragment
fn fs_interface(in: InterfaceVaryings) -> @location(0) vec4<f32> {
    return in.color * textureSample(source, clamp_sampler, in.uv);
}
