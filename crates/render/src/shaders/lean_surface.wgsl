// Solid surfaces on Low. Each face's few colours are finished at its corners, and a pixel only chooses among them.

struct LeanSurface {
    @builtin(position) clip: vec4<f32>,
    @location(0) panel: vec4<f32>, // where on the face, then the depth in mist, then the darkening toward the foot
    @location(1) edges: vec4<f32>,
    @location(2) in_shadow_map: vec3<f32>,
    @location(3) @interpolate(flat, either) face_in_shade: vec4<f32>, // then the opacity
    @location(4) @interpolate(flat, either) face_in_sun: vec4<f32>, // then the bars' width
    @location(5) @interpolate(flat, either) trim_in_shade: vec3<f32>,
    @location(6) @interpolate(flat, either) trim_in_sun: vec3<f32>,
    @location(7) @interpolate(flat, either) bar_in_shade: vec3<f32>,
    @location(8) @interpolate(flat, either) bar_in_sun: vec3<f32>,
    @location(9) @interpolate(flat, either) air: vec4<f32>, // then how much of the trim's glow spills
    @location(10) @interpolate(flat, either) seams: vec4<f32>,
    @location(11) @interpolate(flat, either) bars: vec4<f32>,
}

fn shown(light: vec3<f32>) -> vec3<f32> {
    return grade(tone_map(light));
}

@vertex
fn place_lean_surface(cluster: Cluster) -> LeanSurface {
    let corner: Corner = corner_of(cluster);
    let pattern: Pattern = pattern_of(corner.marking, corner.panel.zw);
    let shade: vec3<f32> = light_in_shade(corner.normal);
    let sun: vec3<f32> = light_in_sun(corner.normal);
    let added: vec3<f32> = rim_light(corner) + frame.gradient[2].rgb * 0.02;
    let bar: vec4<f32> = select(ROAD_PAINT, corner.trim, corner.marking == STRIPES);
    let rise: f32 = normalize(corner.position - frame.eye).y;
    let air: vec3<f32> = mix(frame.gradient[1].rgb, frame.gradient[2].rgb, saturate(max(rise * 3.0, -rise * 0.5) + 0.15));
    return LeanSurface(
        to_clip(corner.position),
        vec4(corner.panel.xy, depth_in_mist(corner.position.y), 0.86 + 0.17 * height_on_wall(corner)),
        corner.edges,
        in_shadow_map(frame.terrain_shadow_from_world, frame.terrain_shadow_texel * 1.5, corner.position, corner.normal),
        vec4(shown(lit(corner.color, shade) + added), corner.opacity),
        vec4(shown(lit(corner.color, sun) + added), pattern.bar_width),
        shown(lit(corner.trim, light_on_bevel(shade)) + added),
        shown(lit(corner.trim, light_on_bevel(sun)) + added),
        shown(lit(bar, shade)),
        shown(lit(bar, sun)),
        vec4(shown(air), saturate(corner.trim.a - corner.color.a) * 0.5),
        pattern.seams,
        pattern.bars,
    );
}

fn lean_color(surface: LeanSurface) -> vec3<f32> {
    let sun: f32 = lean_sunlight(surface.in_shadow_map);
    let blur: vec2<f32> = fwidth(surface.panel.xy) + 0.001;
    // In sRGB, half the change does as much.
    let tone: f32 = 0.5 + 0.5 * panelling(surface.panel.xy, blur, surface.seams);
    var color: vec3<f32> = mix(surface.face_in_shade.rgb, surface.face_in_sun.rgb, sun) * tone * surface.panel.w;
    let bar: f32 = bars(surface.panel.xy, blur, surface.bars, surface.face_in_sun.w);
    color = mix(color, mix(surface.bar_in_shade, surface.bar_in_sun, sun), bar);

    let nearest: f32 = nearest_edge(surface.edges);
    let edge_blur: f32 = fwidth(nearest) + 0.001;
    let edge: f32 = saturate(min(1.0 - nearest + 0.5 * edge_blur, 2.0) / edge_blur);
    color = mix(color, mix(surface.trim_in_shade, surface.trim_in_sun, sun), max(edge, surface.air.a * spill(nearest)));
    return mix(color, surface.air.rgb, saturate(max(fog_at(1.4 / surface.clip.w), surface.panel.z)));
}

@fragment
fn shade_lean_solid(surface: LeanSurface) -> @location(0) vec4<f32> {
    return vec4(lean_color(surface), 1.0);
}

@fragment
fn shade_lean_fading(surface: LeanSurface) -> @location(0) vec4<f32> {
    let color: vec3<f32> = lean_color(surface);
    if dithered(surface.face_in_shade.a, surface.clip.xy) == 0.0 {
        discard;
    }
    return vec4(color, 1.0);
}
