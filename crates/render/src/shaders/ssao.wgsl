// Screen-space ambient occlusion with interleaved sampling: the kernel turns through the same 16 angles in every block
// of 4×4 pixels, and the depth-aware blur averages exactly such a block, so no noise is left.

@group(1) @binding(0) var prepass: texture_2d<u32>;
@group(1) @binding(1) var noisy_occlusion: texture_2d<f32>;
@group(1) @binding(3) var occlusion: texture_2d<f32>;

const OCCLUSION_TAPS: i32 = 16;
// In AU. It shrinks near the eye, so that the view model does not shade the floor.
const OCCLUSION_RADIUS: f32 = 5.0;

struct PrepassVaryings {
    @builtin(position) clip: vec4<f32>,
    @location(0) depth: f32,
    @location(1) @interpolate(flat, either) normal: vec3<f32>,
}

@vertex
fn vs_prepass(@builtin(vertex_index) index: u32) -> PrepassVaryings {
    let vertex: WorldVertex = fetch_vertex(index);
    let clip: vec4<f32> = to_clip(vertex.position);
    return PrepassVaryings(clip, clip.w, vertex.normal);
}

@fragment
fn fs_prepass(in: PrepassVaryings) -> @location(0) vec2<u32> {
    // By hand, since OpenGL ES 3.0 has no `pack4x8snorm`.
    let bytes: vec3<u32> = bitcast<vec3<u32>>(vec3<i32>(round(in.normal * 127.0))) & vec3(255u);
    return vec2(bitcast<u32>(in.depth), bytes.x | (bytes.y << 8u) | (bytes.z << 16u));
}

struct PrepassSample {
    depth: f32, // 0 for the sky
    offset: vec3<f32>, // from the eye
    normal: vec3<f32>,
}

// What turns a texel of the prepass into a position. It is read from the uniforms once, and not in each turn of a loop.
struct PrepassView {
    last: vec2<f32>, // the last texel
    rays: mat3x3<f32>, // takes a texel and 1 to its `view_ray`
}

fn prepass_view() -> PrepassView {
    let size = vec2<f32>(textureDimensions(prepass));
    return PrepassView(size - 1.0, mat3x3(frame.right * 2.0 / size.x, frame.up * -2.0 / size.y, view_ray(0.5 / size)));
}

fn load_prepass(view: PrepassView, pixel: vec2<f32>) -> PrepassSample {
    let texel: vec2<f32> = clamp(floor(pixel), vec2(0.0), view.last);
    let words: vec4<u32> = textureLoad(prepass, vec2<i32>(texel), 0);
    let depth = bitcast<f32>(words.x);
    return PrepassSample(depth, view.rays * vec3(texel, 1.0) * depth, unpack4x8snorm(words.y).xyz);
}

@fragment
fn fs_ssao(in: ScreenVaryings) -> @location(0) vec4<f32> {
    let view: PrepassView = prepass_view();
    let here: PrepassSample = load_prepass(view, in.pixel.xy);
    let radius: f32 = min(OCCLUSION_RADIUS, max(here.depth, 0.001) * 0.24);
    let pixels: f32 = radius / max(here.depth, 0.001) * frame.focal_pixels * 0.5;
    let rotation: f32 = bayer_threshold(in.pixel.xy);
    const TURN = mat2x2(cos(2.4), sin(2.4), -sin(2.4), cos(2.4));
    var direction: vec2<f32> = vec2(cos(rotation * TAU), sin(rotation * TAU));
    var occluded: f32 = 0.0;
    // The sky has none.
    let taps: i32 = select(0, OCCLUSION_TAPS, here.depth > 0.0);
    for (var tap: i32 = 0; tap < taps; tap++) {
        // A spiral, denser toward its middle so that creases are darkest.
        let along: f32 = (f32(tap) + fract(rotation * 5.0)) / f32(OCCLUSION_TAPS);
        let there: PrepassSample = load_prepass(view, in.pixel.xy + direction * (1.0 + pixels * along * sqrt(along)));
        direction = TURN * direction;
        let apart: vec3<f32> = there.offset - here.offset;
        let distance: f32 = length(apart) + 0.0001;
        // The range check uses the distance to the sample's plane, since a floor at a grazing angle has few samples.
        let gap: f32 = max(-dot(apart, there.normal), distance * 0.3);
        occluded += saturate(dot(apart, here.normal) / distance - 0.1) * squared(saturate(1.0 - gap / radius));
    }
    return vec4(1.0 / squared(1.0 + 4.5 * occluded / f32(OCCLUSION_TAPS)));
}

// Outputs the unoccluded share, and the depth that it applies to.
@fragment
fn fs_ssao_blur(in: ScreenVaryings) -> @location(0) vec4<f32> {
    let view: PrepassView = prepass_view();
    let here: PrepassSample = load_prepass(view, in.pixel.xy);
    var sum = vec2(0.0001);
    let taps: i32 = select(0, 16, here.depth > 0.0);
    for (var tap: i32 = 0; tap < taps; tap++) {
        let pixel: vec2<f32> = clamp(in.pixel.xy + vec2(f32(tap & 3), f32(tap >> 2u)) - 2.0, vec2(0.0), view.last);
        let there: PrepassSample = load_prepass(view, pixel);
        let off_plane: f32 = abs(dot(there.offset - here.offset, here.normal)) / (here.depth * 0.025 + 0.0001);
        let weight: f32 = saturate(1.0 - off_plane) * (0.65 + 0.35 * dot(there.normal, here.normal));
        sum += vec2(textureLoad(noisy_occlusion, vec2<i32>(pixel), 0).r, 1.0) * weight;
    }
    return vec4(sum.x / sum.y, here.depth, 0.0, 0.0);
}

// Bilateral upsampling: the four nearest texels, weighted toward those at this surface's depth.
fn upsample_occlusion(pixel: vec2<f32>, depth: f32) -> f32 {
    let size = vec2<f32>(textureDimensions(occlusion));
    let at: vec2<f32> = pixel * frame.world_size.zw * size - 0.5;
    var sum = vec2(0.0001);
    for (var tap: u32 = 0u; tap < 4u; tap++) {
        let texel: vec2<f32> = floor(at) + quad_corner(tap) * 0.5 + 0.5;
        let found: vec2<f32> = textureLoad(occlusion, vec2<i32>(clamp(texel, vec2(0.0), size - 1.0)), 0).rg;
        let near: vec2<f32> = 1.01 - abs(texel - at);
        sum += vec2(found.x, 1.0) * near.x * near.y / (1.0 + squared(squared((found.y - depth) / depth * 30.0)));
    }
    return sum.x / sum.y;
}
