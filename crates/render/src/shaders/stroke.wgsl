// Strokes: anti-aliased lines with round caps, expanded to quads in screen space so that they stay a pixel wide.

// In pixels.
const MIN_STROKE_RADIUS: f32 = 0.75;
const STROKE_NEAR_PLANE: f32 = 0.03;

struct StrokeVaryings {
    @builtin(position) clip: vec4<f32>,
    @location(0) offset: vec2<f32>, // pixels along and across, from the start
    @location(1) @interpolate(flat, either) shape: vec4<f32>, // length, the first radius, its growth per pixel, softness
    @location(2) @interpolate(flat, either) color: vec4<f32>,
}

// `end`, moved toward `other` until it is in front of the camera.
fn clip_to_near_plane(end: vec4<f32>, other: vec4<f32>) -> vec4<f32> {
    let depth: f32 = dot(end.xyz - frame.eye, frame.forward);
    if depth >= STROKE_NEAR_PLANE {
        return end;
    }
    return mix(end, other, saturate((STROKE_NEAR_PLANE - depth) / max(dot(other.xyz - end.xyz, frame.forward), 1e-6)));
}

@vertex
fn vs_stroke(@builtin(vertex_index) index: u32) -> StrokeVaryings {
    let stroke: u32 = frame.first_stroke + (index >> 2u) * 3u;
    let ends = mat2x4(load_floats(records, stroke), load_floats(records, stroke + 1u)); // xyz: position, w: radius
    let style: vec4<u32> = load_texel(records, stroke + 2u);
    let opacity_and_softness: vec2<f32> = unpack2x16unorm(style.w);
    let start: vec4<f32> = clip_to_near_plane(ends[0], ends[1]);
    let end: vec4<f32> = clip_to_near_plane(ends[1], ends[0]);
    let a: vec4<f32> = to_clip(start.xyz);
    let b: vec4<f32> = to_clip(end.xyz);
    if min(a.w, b.w) < STROKE_NEAR_PLANE * 0.9 {
        return StrokeVaryings();
    }
    let half_screen: vec2<f32> = frame.world_size.xy * 0.5;
    let span: vec2<f32> = (b.xy / b.w - a.xy / a.w) * half_screen;
    let length_pixels: f32 = length(span);
    let along: vec2<f32> = select(vec2(1.0, 0.0), span / length_pixels, length_pixels > 0.001);
    let true_radii: vec2<f32> = vec2(start.w / a.w, end.w / b.w) * frame.focal_pixels;
    let radii: vec2<f32> = max(true_radii, vec2(MIN_STROKE_RADIUS));

    let corner: vec2<f32> = quad_corner(index);
    let at_end: bool = corner.x > 0.0;
    let radius: f32 = select(radii.x, radii.y, at_end);
    let cap: f32 = radius + 0.5;
    // The quad tapers with the stroke. Its wide end is widened, since the taper starts a cap's length beyond it.
    let widening: f32 = max(radius - select(radii.y, radii.x, at_end), 0.0) * cap / max(length_pixels, 0.001);
    let is_tapered: bool = length_pixels > 2.0 * max(radii.x, radii.y);
    let half_width: f32 = select(max(radii.x, radii.y), radius + widening, is_tapered) + 0.5;
    let beyond: f32 = select(max(radii.x, radii.y) + 0.5, cap, is_tapered);
    let offset: vec2<f32> = vec2(select(-beyond, length_pixels + beyond, at_end), corner.y * half_width);
    let pixel: vec2<f32> = a.xy / a.w * half_screen + along * offset.x + vec2(-along.y, along.x) * offset.y;
    // A stroke that was widened to the minimum is dimmed to match.
    let thinning: f32 = max(true_radii.x / radii.x, true_radii.y / radii.y);
    return StrokeVaryings(
        vec4(pixel / half_screen, select(a.z / a.w, b.z / b.w, at_end), 1.0),
        offset,
        vec4(length_pixels, radii.x, (radii.y - radii.x) / max(length_pixels, 0.001), opacity_and_softness.y),
        blend_output(vec4(bitcast<vec3<f32>>(style.xyz), opacity_and_softness.x) * sqrt(thinning)),
    );
}

@fragment
fn fs_stroke(in: StrokeVaryings) -> @location(0) vec4<f32> {
    let along: f32 = clamp(in.offset.x, 0.0, in.shape.x);
    let radius: f32 = in.shape.y + in.shape.z * along;
    let inside: f32 = radius + 0.5 - length(in.offset - vec2(along, 0.0));
    return in.color * smoothstep(0.0, 1.0, inside / max(radius * in.shape.w, 1.0));
}
