// Wind streaks. They lie on a tube round the velocity, so they are right in any view direction.

// How far ahead a streak starts, and behind it ends, in radii of the tube.
const STREAK_RUN: f32 = 3.2;

struct StreakVaryings {
    @builtin(position) clip: vec4<f32>,
    @location(0) offset: vec2<f32>, // from -1 to 1 along, and pixels across
    @location(1) on_screen: vec2<f32>, // from the middle, in half heights
    @location(2) @interpolate(flat, either) shape: vec2<f32>, // half its width in pixels, and its strength
}

@vertex
fn vs_streak(@builtin(vertex_index) index: u32, @builtin(instance_index) streak: u32) -> StreakVaryings {
    let streak_random: vec3<f32> = hash_cell(vec2(f32(streak), -1.0));
    // A whole number of runs per cycle, so that the pattern repeats with the phase. Each run gets a new position.
    let runs: f32 = floor(26.0 + 16.0 * streak_random.x);
    let runs_done: f32 = frame.streak_phase * runs + streak_random.y;
    let run_random: vec3<f32> = hash_cell(vec2(f32(streak), floor(runs_done) % runs));

    let axis: vec3<f32> = frame.streak_axis;
    let side: vec3<f32> =
        normalize(cross(axis, select(vec3(0.0, 1.0, 0.0), vec3(1.0, 0.0, 0.0), abs(axis.y) > 0.999)));
    let angle: f32 = f32(streak) * 2.4 + run_random.x;
    let middle: vec3<f32> =
        side * cos(angle) + cross(side, axis) * sin(angle) + axis * STREAK_RUN * (1.0 - 2.0 * fract(runs_done));
    let half: vec3<f32> = axis * (0.08 + 0.16 * run_random.y) * (0.8 + 0.5 * frame.streaks);
    let tail: vec4<f32> = frame.clip_from_eye * vec4(middle + half, 0.0);
    let head: vec4<f32> = frame.clip_from_eye * vec4(middle - half, 0.0);
    if min(tail.w, head.w) < 0.1 {
        return StreakVaryings();
    }

    let half_screen: vec2<f32> = frame.output_size.xy * 0.5;
    let start: vec2<f32> = tail.xy / tail.w * half_screen;
    let span: vec2<f32> = head.xy / head.w * half_screen - start;
    let half_width: f32 = max(frame.output_size.y / 720.0 * (0.6 + 0.9 * run_random.z), 0.5);
    let offset: vec2<f32> = quad_corner(index) * vec2(1.0, half_width + 0.5);
    let pixel: vec2<f32> =
        start + span * (offset.x * 0.5 + 0.5) + vec2(-span.y, span.x) / (length(span) + 0.001) * offset.y;
    let strength: f32 = saturate(frame.streaks * 2.5) * (0.35 + 0.4 * streak_random.z)
        * saturate((0.5 - abs(fract(runs_done) - 0.5)) * 8.0);
    let clip: vec4<f32> = vec4(pixel / half_screen, 0.0, 1.0);
    return StreakVaryings(clip, offset, pixel / half_screen.y, vec2(half_width, strength));
}

@fragment
fn fs_streak(in: StreakVaryings) -> @location(0) vec4<f32> {
    let taper: f32 = 1.0 - in.offset.x * in.offset.x;
    // The middle of the screen stays clear.
    let clear: f32 = smoothstep(0.3, 0.75, length(in.on_screen));
    return vec4(saturate(in.shape.x * taper + 0.5 - abs(in.offset.y)) * taper * in.shape.y * clear);
}
