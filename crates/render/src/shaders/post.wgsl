// From the HDR picture to the screen.

@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var glow: texture_2d<f32>;
@group(1) @binding(2) var smoothly: sampler;

const STREAK_LANES: f32 = 150.0;
// `streak_phase` runs through this many streaks in each lane before it repeats.
const STREAK_CYCLE: f32 = 64.0;

// Leaves the sky's colours as authored, and rolls everything brighter off toward white.
fn tone_map(color: vec3<f32>) -> vec3<f32> {
    const KNEE: f32 = 0.62;
    let peak: f32 = max(max(color.r, color.g), color.b);
    let over: f32 = max(peak - KNEE, 0.0);
    let rolled: f32 = min(peak, KNEE) + (1.0 - KNEE) * over / (over + 1.0 - KNEE);
    return mix(color * rolled / max(peak, 0.0001), vec3(rolled), over * over / (over * over + 30.0));
}

// Streaks lie on a tube round the line of travel, so they stream truly whichever way the player looks.
fn streak(ray: vec3<f32>) -> f32 {
    let axis: vec3<f32> = frame.streak_axis;
    let side: vec3<f32> = normalize(cross(axis, select(vec3(0.0, 1.0, 0.0), vec3(1.0, 0.0, 0.0), abs(axis.y) > 0.999)));
    let across: vec2<f32> = vec2(dot(ray, side), dot(ray, cross(side, axis)));
    let off_axis: f32 = max(length(across), 0.001);
    let lane: f32 = (atan2(across.y, across.x) / TAU + 0.5) * STREAK_LANES;
    let own: vec3<f32> = scatter(vec2(floor(lane), 0.0));

    let along: f32 = dot(ray, axis) / off_axis * (0.22 + 0.2 * own.x) + frame.streak_phase * STREAK_CYCLE + own.y + STREAK_CYCLE * 8.0;
    let dash: vec3<f32> = scatter(vec2(floor(lane), floor(along) % STREAK_CYCLE + 1.0));
    let lengthwise: f32 = saturate(1.0 - abs(fract(along) - 0.5) / (0.05 + 0.09 * dash.y));
    let pixels_off: f32 = abs(fract(lane) - 0.2 - 0.6 * dash.z) * TAU / STREAK_LANES * off_axis * frame.focal_pixels;
    let half_width: f32 = frame.screen.y / 720.0 * 1.1 * lengthwise;
    let shown: f32 = saturate((0.15 + 0.6 * frame.streaks - dash.x) * 8.0);
    // The middle of the screen stays clear.
    let clear: f32 = smoothstep(0.2, 0.5, off_axis) * (1.0 - smoothstep(0.86, 0.97, dot(ray, frame.forward)));
    return saturate(half_width - pixels_off + 0.5) * sqrt(lengthwise) * shown * clear * saturate(frame.streaks * 2.5) * 0.62;
}

fn finished(hdr: vec3<f32>, point: ScreenPoint) -> vec4<f32> {
    var color: vec3<f32> = tone_map(hdr + select(vec3(0.0), textureSampleLevel(glow, smoothly, point.uv, 0.0).rgb * 0.9, RICH));
    let from_center: vec2<f32> = point.uv - 0.5;
    color *= 1.0 - dot(from_center, from_center) * (0.12 + 0.3 * frame.streaks);
    if frame.streaks > 0.0 {
        color = mix(color, vec3(1.0), streak(ray_through(point.uv)));
    }
    color = mix(color, vec3(luminance(color)), frame.monochrome - 1.3 * frame.flash * (1.0 - frame.monochrome));
    color *= 1.0 + 0.15 * frame.flash;
    // Grey dither hides the bands in the sky, and adds no colour.
    let dither: f32 = (fract(dot(point.pixel.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;
    return vec4(pow(max(color, vec3(0.0)), vec3(1.0 / 2.2)) + dither, 1.0);
}

@fragment
fn finish(point: ScreenPoint) -> @location(0) vec4<f32> {
    return finished(textureLoad(picture, vec2<i32>(point.pixel.xy), 0).rgb, point);
}

// Blurs along an edge and never across it, which is far cheaper than multisampling on a software adapter.
@fragment
fn smooth_and_finish(point: ScreenPoint) -> @location(0) vec4<f32> {
    var color: vec3<f32> = textureLoad(picture, vec2<i32>(point.pixel.xy), 0).rgb;
    let brightness: f32 = sqrt(luminance(color));
    let slope: vec2<f32> = vec2(dpdx(brightness), dpdy(brightness));
    if dot(slope, slope) > 0.004 {
        let along: vec2<f32> = normalize(vec2(-slope.y, slope.x)) * frame.screen.zw * 0.9;
        color = (color + textureSampleLevel(picture, smoothly, point.uv + along, 0.0).rgb
            + textureSampleLevel(picture, smoothly, point.uv - along, 0.0).rgb) / 3.0;
    }
    return finished(color, point);
}
