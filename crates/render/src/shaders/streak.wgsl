// Wind streaks. They lie on a tube round the line of travel, so they stream truly whichever way the player looks.

// How far ahead a streak starts, and behind it ends, in radii of the tube.
const STREAK_RUN: f32 = 3.2;

struct StreakPoint {
    @builtin(position) clip: vec4<f32>,
    @location(0) offset: vec2<f32>, // from -1 to 1 along, and pixels across
    @location(1) on_screen: vec2<f32>, // from the middle, in half heights
    @location(2) @interpolate(flat, either) shape: vec2<f32>, // half its width in pixels, and its strength
}

@vertex
fn place_streak(@builtin(vertex_index) index: u32, @builtin(instance_index) streak: u32) -> StreakPoint {
    let own: vec3<f32> = scatter(vec2(f32(streak), -1.0));
    // A whole number of runs, so that the pattern repeats with the phase. Each run is somewhere new.
    let runs: f32 = floor(26.0 + 16.0 * own.x);
    let flowed: f32 = frame.streak_phase * runs + own.y;
    let run: vec3<f32> = scatter(vec2(f32(streak), floor(flowed) % runs));

    let axis: vec3<f32> = frame.streak_axis;
    let side: vec3<f32> = normalize(cross(axis, select(vec3(0.0, 1.0, 0.0), vec3(1.0, 0.0, 0.0), abs(axis.y) > 0.999)));
    let angle: f32 = f32(streak) * 2.4 + run.x;
    let middle: vec3<f32> = side * cos(angle) + cross(side, axis) * sin(angle) + axis * STREAK_RUN * (1.0 - 2.0 * fract(flowed));
    let half: vec3<f32> = axis * (0.08 + 0.16 * run.y) * (0.8 + 0.5 * frame.streaks);
    let tail: vec4<f32> = frame.clip_from_eye * vec4(middle + half, 0.0);
    let head: vec4<f32> = frame.clip_from_eye * vec4(middle - half, 0.0);
    if min(tail.w, head.w) < 0.1 {
        return StreakPoint();
    }

    let half_screen: vec2<f32> = frame.output.xy * 0.5;
    let start: vec2<f32> = tail.xy / tail.w * half_screen;
    let span: vec2<f32> = head.xy / head.w * half_screen - start;
    let half_width: f32 = max(frame.output.y / 720.0 * (0.6 + 0.9 * run.z), 0.5);
    let offset: vec2<f32> = quad_corner(index) * vec2(1.0, half_width + 0.5);
    let pixel: vec2<f32> = start + span * (offset.x * 0.5 + 0.5) + vec2(-span.y, span.x) / (length(span) + 0.001) * offset.y;
    let strength: f32 = saturate(frame.streaks * 2.5) * (0.35 + 0.4 * own.z) * saturate((0.5 - abs(fract(flowed) - 0.5)) * 8.0);
    return StreakPoint(vec4(pixel / half_screen, 0.0, 1.0), offset, pixel / half_screen.y, vec2(half_width, strength));
}

@fragment
fn shade_streak(point: StreakPoint) -> @location(0) vec4<f32> {
    let taper: f32 = 1.0 - point.offset.x * point.offset.x;
    // The middle of the screen stays clear.
    let clear: f32 = smoothstep(0.3, 0.75, length(point.on_screen));
    return vec4(saturate(point.shape.x * taper + 0.5 - abs(point.offset.y)) * taper * point.shape.y * clear);
}
