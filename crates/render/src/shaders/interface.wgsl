// The UI: textured 2D triangles, in sRGB with premultiplied alpha.

struct InterfaceVertex {
    @location(0) pixel: vec2<f32>,
    @location(1) uv: vec2<f32>,
    @location(2) color: vec4<f32>,
}

struct InterfaceVaryings {
    @builtin(position) clip: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) color: vec4<f32>,
}

fn interface_clip(pixel: vec2<f32>) -> vec4<f32> {
    return vec4(pixel * frame.output_size.zw * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
}

@vertex
fn vs_interface(in: InterfaceVertex) -> InterfaceVaryings {
    return InterfaceVaryings(interface_clip(in.pixel), in.uv, in.color);
}

@fragment
fn fs_interface(in: InterfaceVaryings) -> @location(0) vec4<f32> {
    return in.color * textureSample(source, clamp_sampler, in.uv);
}

// For a triangle that shows one texel all over.
@vertex
fn vs_interface_untextured(in: InterfaceVertex) -> InterfaceVaryings {
    let texel: vec4<f32> = textureSampleLevel(source, clamp_sampler, in.uv, 0.0);
    return InterfaceVaryings(interface_clip(in.pixel), in.uv, in.color * texel);
}

@fragment
fn fs_interface_untextured(in: InterfaceVaryings) -> @location(0) vec4<f32> {
    return in.color;
}
