// The sky's geometry: a coarse dome round the eye, in bands that each have a shader of their own. See `passes/sky.rs`.
//
// Low's panorama is baked through the same quads that show it, so their distortion cancels.

const DOME_COLUMNS: u32 = 12u;
const DOME_ROWS: f32 = 8.0;
// The lower this is, the more of the rows go to the horizon. The upper two must be above the tallest cloud bank.
const DOME_SQUEEZE: f32 = 0.7;
// Behind everything, and not 0, where rounding could clip it.
const DOME_DEPTH: f32 = 2.5e-7;

struct DomeVaryings {
    @builtin(position) clip: vec4<f32>,
    @location(0) ray: vec3<f32>,
    @location(1) uv: vec2<f32>, // in the panorama
    @location(2) @interpolate(flat, either) grading: vec2<f32>,
}

fn dome_vertex(index: u32) -> DomeVaryings {
    let quad: u32 = index >> 2u;
    let at: vec2<u32> = vec2(quad % DOME_COLUMNS, quad / DOME_COLUMNS) + vec2<u32>(quad_corner(index) * 0.5 + 0.5);
    let uv: vec2<f32> = vec2<f32>(at) / vec2(f32(DOME_COLUMNS), DOME_ROWS);
    let row: f32 = 1.0 - 2.0 * uv.y;
    let height: f32 = DOME_SQUEEZE * row / (1.0 + DOME_SQUEEZE - abs(row));
    // The poles and the last column are placed exactly, so that the dome has no cracks.
    let level: f32 = select(sqrt(max(1.0 - height * height, 0.0)), 0.0, abs(row) > 0.99);
    let bearing: f32 = f32(at.x % DOME_COLUMNS) / f32(DOME_COLUMNS) * TAU;
    let ray = vec3(cos(bearing) * level, height, sin(bearing) * level);
    let clip: vec4<f32> = frame.clip_from_eye * vec4(ray, 0.0);
    return DomeVaryings(vec4(clip.xy, clip.w * DOME_DEPTH, clip.w), ray, uv, grading());
}

@vertex
fn vs_sky(@builtin(vertex_index) index: u32) -> DomeVaryings {
    return dome_vertex(index);
}

@fragment
fn fs_upper_sky(in: DomeVaryings) -> @location(0) vec4<f32> {
    let view: SkyRay = sky_ray(normalize(in.ray));
    return vec4(upper_sky(view, atmosphere(view.ray)), 1.0);
}

@fragment
fn fs_lower_sky(in: DomeVaryings) -> @location(0) vec4<f32> {
    let view: SkyRay = sky_ray(normalize(in.ray));
    return vec4(lower_sky(view, atmosphere(view.ray)), 1.0);
}

@fragment
fn fs_cloud_sea(in: DomeVaryings) -> @location(0) vec4<f32> {
    let view: SkyRay = sky_ray(normalize(in.ray));
    return vec4(cloud_sea(view, atmosphere(view.ray)), 1.0);
}

@vertex
fn vs_bake_panorama(@builtin(vertex_index) index: u32) -> DomeVaryings {
    var vertex: DomeVaryings = dome_vertex(index);
    vertex.clip = vec4(vertex.uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
    return vertex;
}

@fragment
fn fs_bake_panorama(in: DomeVaryings) -> @location(0) vec4<f32> {
    let view = SkyRay(vec3(0.0, 10.0, 0.0), normalize(in.ray), 0.0, dpdx(in.uv.x) * TAU);
    let fog_color: vec3<f32> = atmosphere(view.ray);
    let sky: vec3<f32> = select(lower_sky(view, fog_color), cloud_sea(view, fog_color), view.ray.y < 0.0);
    // Low has no bloom pass, so the sun's bloom is baked in.
    let bloom: vec3<f32> = frame.sun * 1.6 * exp(-length(view.ray - frame.sun_direction) * 11.0);
    return vec4(tone_map(sky + bloom), 1.0);
}

@fragment
fn fs_panorama(in: DomeVaryings) -> @location(0) vec4<f32> {
    return vec4(grade_by(textureSample(sky_texture, clamp_sampler, in.uv).rgb, in.grading), 1.0);
}
