// Lines with round ends, built in screen space so that they stay at least a pixel wide.

const THINNEST_PIXELS: f32 = 0.75;
const NEAREST: f32 = 0.03;

struct StrokeEnds {
    @location(0) start: vec4<f32>, // position, then radius
    @location(1) end: vec4<f32>,
    @location(2) color: vec4<f32>,
    @location(3) softness: f32,
}

struct StrokePoint {
    @builtin(position) clip: vec4<f32>,
    @location(0) offset: vec2<f32>, // pixels along and across, from the start
    @location(1) @interpolate(flat, either) shape: vec4<f32>, // length, both radii, softness
    @location(2) @interpolate(flat, either) color: vec4<f32>,
}

// `end`, moved toward `other` until it is in front of the camera.
fn in_front(end: vec4<f32>, other: vec4<f32>) -> vec4<f32> {
    let depth: f32 = dot(end.xyz - frame.eye, frame.forward);
    if depth >= NEAREST {
        return end;
    }
    return mix(end, other, saturate((NEAREST - depth) / max(dot(other.xyz - end.xyz, frame.forward), 1e-6)));
}

@vertex
fn place_stroke(@builtin(vertex_index) index: u32, stroke: StrokeEnds) -> StrokePoint {
    let start: vec4<f32> = in_front(stroke.start, stroke.end);
    let end: vec4<f32> = in_front(stroke.end, stroke.start);
    let a: vec4<f32> = to_clip(start.xyz);
    let b: vec4<f32> = to_clip(end.xyz);
    if min(a.w, b.w) < NEAREST * 0.9 {
        return StrokePoint();
    }
    let half_screen: vec2<f32> = frame.screen.xy * 0.5;
    let span: vec2<f32> = (b.xy / b.w - a.xy / a.w) * half_screen;
    let reach: f32 = length(span);
    let along: vec2<f32> = select(vec2(1.0, 0.0), span / reach, reach > 0.001);
    let true_radii: vec2<f32> = vec2(start.w / a.w, end.w / b.w) * frame.focal_pixels;
    let radii: vec2<f32> = max(true_radii, vec2(THINNEST_PIXELS));

    let corner: vec2<f32> = quad_corner(index);
    let at_end: bool = corner.x > 0.0;
    let margin: f32 = max(radii.x, radii.y) + 1.0;
    let offset: vec2<f32> = vec2(select(-margin, reach + margin, at_end), corner.y * margin);
    let pixel: vec2<f32> = a.xy / a.w * half_screen + along * offset.x + vec2(-along.y, along.x) * offset.y;
    // What is gained in width is given back in brightness.
    let thinning: f32 = max(true_radii.x / radii.x, true_radii.y / radii.y);
    return StrokePoint(
        vec4(pixel / half_screen, select(a.z / a.w, b.z / b.w, at_end), 1.0),
        offset,
        vec4(reach, radii, stroke.softness),
        blended(stroke.color * sqrt(thinning)),
    );
}

@fragment
fn shade_stroke(point: StrokePoint) -> @location(0) vec4<f32> {
    let along: f32 = clamp(point.offset.x, 0.0, point.shape.x);
    let radius: f32 = mix(point.shape.y, point.shape.z, along / max(point.shape.x, 0.001));
    let inside: f32 = radius + 0.5 - length(point.offset - vec2(along, 0.0));
    return point.color * smoothstep(0.0, 1.0, inside / max(radius * point.shape.w, 1.0));
}
