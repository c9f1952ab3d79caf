// How much of the sky each pixel sees. The search turns through the same 16 angles in every block of 4 by 4 pixels,
// and the smoothing takes the mean of just such a block, so no noise is left.

@group(1) @binding(0) var survey: texture_2d<u32>;
@group(1) @binding(1) var rough_occlusion: texture_2d<f32>;
@group(1) @binding(3) var occlusion: texture_2d<f32>;

const OCCLUSION_TAPS: i32 = 16;
// In AU. It is less close to the eye, so that the hands do not shade the floor.
const OCCLUSION_REACH: f32 = 5.0;

struct SurveyPoint {
    @builtin(position) clip: vec4<f32>,
    @location(0) depth: f32,
    @location(1) @interpolate(flat, either) normal: vec3<f32>,
}

@vertex
fn place_survey(cluster: Cluster) -> SurveyPoint {
    let corner: Corner = corner_of(cluster);
    let clip: vec4<f32> = to_clip(corner.position);
    return SurveyPoint(clip, clip.w, corner.normal);
}

@fragment
fn record_survey(point: SurveyPoint) -> @location(0) vec2<u32> {
    return vec2(bitcast<u32>(point.depth), pack4x8snorm(vec4(point.normal, 0.0)));
}

struct Surveyed {
    depth: f32, // 0 for the sky
    offset: vec3<f32>, // from the eye
    normal: vec3<f32>,
}

fn surveyed(pixel: vec2<f32>) -> Surveyed {
    let size = vec2<f32>(textureDimensions(survey));
    let center: vec2<f32> = clamp(floor(pixel), vec2(0.0), size - 1.0) + 0.5;
    let words: vec4<u32> = textureLoad(survey, vec2<i32>(center), 0);
    let depth = bitcast<f32>(words.x);
    return Surveyed(depth, reach_through(center / size) * depth, unpack4x8snorm(words.y).xyz);
}

@fragment
fn search_occlusion(point: ScreenPoint) -> @location(0) vec4<f32> {
    let here: Surveyed = surveyed(point.pixel.xy);
    let reach: f32 = min(OCCLUSION_REACH, max(here.depth, 0.001) * 0.24);
    let pixels: f32 = reach / max(here.depth, 0.001) * frame.focal_pixels * 0.5;
    let turn: f32 = ordered(point.pixel.xy);
    var hidden: f32 = 0.0;
    for (var tap: i32 = 0; tap < OCCLUSION_TAPS; tap++) {
        // A spiral, denser toward its middle so that creases are darkest.
        let along: f32 = (f32(tap) + fract(turn * 5.0)) / f32(OCCLUSION_TAPS);
        let angle: f32 = turn * TAU + f32(tap) * 2.4;
        let there: Surveyed = surveyed(point.pixel.xy + vec2(cos(angle), sin(angle)) * (1.0 + pixels * along * sqrt(along)));
        let apart: vec3<f32> = there.offset - here.offset;
        let distance: f32 = length(apart) + 0.0001;
        // A floor seen at a low angle has few pixels, and all of them far apart, so it counts by its plane.
        let gap: f32 = max(-dot(apart, there.normal), distance * 0.3);
        hidden += saturate(dot(apart, here.normal) / distance - 0.1) * squared(saturate(1.0 - gap / reach));
    }
    return vec4(1.0 / squared(1.0 + 4.5 * hidden / f32(OCCLUSION_TAPS)));
}

// Writes the openness, and the depth that it holds for.
@fragment
fn smooth_occlusion(point: ScreenPoint) -> @location(0) vec4<f32> {
    let here: Surveyed = surveyed(point.pixel.xy);
    let last = vec2<f32>(textureDimensions(survey)) - 1.0;
    var sum = vec2(0.0001);
    for (var tap: i32 = 0; tap < 16; tap++) {
        let pixel: vec2<f32> = clamp(point.pixel.xy + vec2(f32(tap & 3), f32(tap >> 2u)) - 2.0, vec2(0.0), last);
        let there: Surveyed = surveyed(pixel);
        let off_plane: f32 = abs(dot(there.offset - here.offset, here.normal)) / (here.depth * 0.025 + 0.0001);
        let weight: f32 = saturate(1.0 - off_plane) * (0.65 + 0.35 * dot(there.normal, here.normal));
        sum += vec2(textureLoad(rough_occlusion, vec2<i32>(pixel), 0).r, 1.0) * weight;
    }
    return vec4(sum.x / sum.y, here.depth, 0.0, 0.0);
}

// From the four nearest results, favouring those at this surface's depth.
fn openness(pixel: vec2<f32>, depth: f32) -> f32 {
    let size = vec2<f32>(textureDimensions(occlusion));
    let at: vec2<f32> = pixel * frame.screen.zw * size - 0.5;
    var sum = vec2(0.0001);
    for (var tap: u32 = 0u; tap < 4u; tap++) {
        let texel: vec2<f32> = floor(at) + quad_corner(tap) * 0.5 + 0.5;
        let found: vec2<f32> = textureLoad(occlusion, vec2<i32>(clamp(texel, vec2(0.0), size - 1.0)), 0).rg;
        let near: vec2<f32> = 1.01 - abs(texel - at);
        sum += vec2(found.x, 1.0) * near.x * near.y / (1.0 + squared(squared((found.y - depth) / depth * 30.0)));
    }
    return sum.x / sum.y;
}
