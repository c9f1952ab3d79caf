// Wind streaks. They lie on a tube round the velocity, so they are right in any view direction.
//
// Each swells from a pointed tail to a round head, and has a white core in a blue sheath that shows against white.

// How far ahead a streak starts, and behind it ends, in radii of the tube.
const STREAK_RUN: f32 = 3.2;
const STREAK_NEAR_PLANE: f32 = 0.3;
// In sRGB.
const STREAK_SHEATH: vec3<f32> = vec3(0.5, 0.62, 1.0);

struct StreakVaryings {
    @builtin(position) clip: vec4<f32>,
    @location(0) offset: vec2<f32>, // from 0 at the tail to 1 at the head, and pixels across
    @location(1) on_screen: vec2<f32>, // from the middle, in half heights
    @location(2) @interpolate(flat, either) shape: vec2<f32>, // half its head's width in pixels, and its strength
    @location(3) @interpolate(flat, either) sheath: vec3<f32>,
}

// `end`, moved toward `other` until it is well in front of the camera.
fn clip_streak(end: vec4<f32>, other: vec4<f32>) -> vec4<f32> {
    return mix(end, other, saturate((STREAK_NEAR_PLANE - end.w) / max(other.w - end.w, 1e-6)));
}

@vertex
fn vs_streak(@builtin(vertex_index) index: u32) -> StreakVaryings {
    let streak = f32(index >> 2u);
    let streak_random: vec3<f32> = hash_cell(vec2(streak, -1.0));
    // A whole number of runs per cycle, so that the pattern repeats with the phase. Each run gets a new position.
    let runs: f32 = floor(26.0 + 16.0 * streak_random.x);
    let runs_done: f32 = frame.streak_phase * runs + streak_random.y;
    let run_random: vec3<f32> = hash_cell(vec2(streak, floor(runs_done) % runs));

    let axis: vec3<f32> = frame.streak_axis;
    let side: vec3<f32> =
        normalize(cross(axis, select(vec3(0.0, 1.0, 0.0), vec3(1.0, 0.0, 0.0), abs(axis.y) > 0.999)));
    let angle: f32 = streak * 2.4 + run_random.x;
    let middle: vec3<f32> =
        side * cos(angle) + cross(side, axis) * sin(angle) + axis * STREAK_RUN * (1.0 - 2.0 * fract(runs_done));
    // Most are slim, and a few are broad and long.
    let size: f32 = squared(run_random.z);
    let half: vec3<f32> = axis * (0.14 + 0.14 * run_random.y + 0.16 * size) * (0.7 + 0.5 * frame.streaks);
    let ends = mat2x4(frame.clip_from_eye * vec4(middle + half, 0.0), frame.clip_from_eye * vec4(middle - half, 0.0));
    if max(ends[0].w, ends[1].w) <= STREAK_NEAR_PLANE {
        return StreakVaryings();
    }
    let tail: vec4<f32> = clip_streak(ends[0], ends[1]);
    let head: vec4<f32> = clip_streak(ends[1], ends[0]);

    let half_screen: vec2<f32> = frame.output_size.xy * 0.5;
    let start: vec2<f32> = tail.xy / tail.w * half_screen;
    let span: vec2<f32> = head.xy / head.w * half_screen - start;
    let half_width: f32 = max(half_screen.y * (0.007 + 0.02 * size) * (0.6 + 0.4 * frame.streaks) / head.w, 0.8);
    let corner: vec2<f32> = quad_corner(index);
    let along: f32 = corner.x * 0.5 + 0.5;
    let across: f32 = corner.y * (half_width * along + 0.5);
    let pixel: vec2<f32> = start + span * along + vec2(-span.y, span.x) / (length(span) + 0.001) * across;
    let strength: f32 = saturate(frame.streaks * 2.5) * (0.6 + 0.3 * streak_random.z)
        * saturate((0.5 - abs(fract(runs_done) - 0.5)) * 8.0);
    let clip: vec4<f32> = vec4(pixel / half_screen, 0.0, 1.0);
    let shape = vec2(half_width, strength);
    return StreakVaryings(clip, vec2(along, across), pixel / half_screen.y, shape, grade(STREAK_SHEATH));
}

@fragment
fn fs_streak(in: StreakVaryings) -> @location(0) vec4<f32> {
    let along: f32 = saturate(in.offset.x);
    let half_width: f32 = in.shape.x * along * sqrt(1.0 - squared(squared(squared(along))));
    let inside: f32 = half_width + 0.5 - abs(in.offset.y);
    let core: f32 = smoothstep(0.1, 0.65, inside / (half_width + 0.5));
    // The middle of the screen stays clear.
    let clear: f32 = smoothstep(0.4, 0.85, length(in.on_screen));
    let opacity: f32 = saturate(inside) * (0.5 + 0.5 * core) * sqrt(along) * in.shape.y * clear;
    return vec4(mix(in.sheath, vec3(1.0), core), 1.0) * opacity;
}
