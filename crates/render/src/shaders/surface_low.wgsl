// Surfaces on Low. The vertex shader lights and tone maps a face's few colours, and a pixel only mixes them.

struct LowSurfaceVaryings {
    @builtin(position) clip: vec4<f32>,
    @location(0) panel: vec4<f32>, // xy: position on the face, z: depth in the mist, w: darkening toward the foot
    @location(1) edges: vec4<f32>,
    @location(2) shadow_coords: vec3<f32>,
    @location(3) @interpolate(flat, either) face_in_shade: vec4<f32>, // a: opacity
    @location(4) @interpolate(flat, either) face_in_sun: vec4<f32>, // w: the bars' width
    @location(5) @interpolate(flat, either) trim_in_shade: vec3<f32>,
    @location(6) @interpolate(flat, either) trim_in_sun: vec3<f32>,
    @location(7) @interpolate(flat, either) bar_in_shade: vec3<f32>,
    @location(8) @interpolate(flat, either) bar_in_sun: vec3<f32>,
    @location(9) @interpolate(flat, either) fog_color: vec4<f32>, // a: how much of the trim's glow spills
    @location(10) @interpolate(flat, either) seams: vec4<f32>,
    @location(11) @interpolate(flat, either) bars: vec4<f32>,
}

fn display_color(light: vec3<f32>) -> vec3<f32> {
    return grade(tone_map(light));
}

@vertex
fn vs_surface_low(cluster: Cluster) -> LowSurfaceVaryings {
    let vertex: WorldVertex = fetch_vertex(cluster);
    let pattern: Pattern = pattern_of(vertex.marking, vertex.panel.zw);
    let shade: vec3<f32> = ambient_light(vertex.normal);
    let sun: vec3<f32> = light_in_sun(vertex.normal);
    let added: vec3<f32> = rim_light(vertex) + frame.gradient[2].rgb * 0.02;
    let bar: vec4<f32> = select(CHEVRON_COLOR, vertex.trim, vertex.marking == STRIPES);
    let rise: f32 = normalize(vertex.position - frame.eye).y;
    let fog_color: vec3<f32> =
        mix(frame.gradient[1].rgb, frame.gradient[2].rgb, saturate(max(rise * 3.0, -rise * 0.5) + 0.15));
    return LowSurfaceVaryings(
        to_clip(vertex.position),
        vec4(vertex.panel.xy, depth_in_mist(vertex.position.y), 0.86 + 0.17 * height_on_wall(vertex)),
        vertex.edges,
        shadow_coords(
            frame.terrain_shadow_from_world,
            frame.terrain_shadow_texel * 1.5,
            vertex.position,
            vertex.normal,
        ),
        vec4(display_color(lit(vertex.color, shade) + added), vertex.opacity),
        vec4(display_color(lit(vertex.color, sun) + added), pattern.bar_width),
        display_color(lit(vertex.trim, bevel_light(shade)) + added),
        display_color(lit(vertex.trim, bevel_light(sun)) + added),
        display_color(lit(bar, shade)),
        display_color(lit(bar, sun)),
        vec4(display_color(fog_color), saturate(vertex.trim.a - vertex.color.a) * 0.5),
        pattern.seams,
        pattern.bars,
    );
}

fn low_surface_color(surface: LowSurfaceVaryings) -> vec3<f32> {
    let sun: f32 = sun_visibility_low(surface.shadow_coords);
    let footprint: vec2<f32> = fwidth(surface.panel.xy) + 0.001;
    // These colours are in sRGB, where half the change has the same effect.
    let tone: f32 = 0.5 + 0.5 * panel_tone(surface.panel.xy, footprint, surface.seams);
    var color: vec3<f32> = mix(surface.face_in_shade.rgb, surface.face_in_sun.rgb, sun) * tone * surface.panel.w;
    let bar: f32 = bars(surface.panel.xy, footprint, surface.bars, surface.face_in_sun.w);
    color = mix(color, mix(surface.bar_in_shade, surface.bar_in_sun, sun), bar);

    let nearest: f32 = nearest_edge(surface.edges);
    let edge_footprint: f32 = fwidth(nearest) + 0.001;
    let edge: f32 = saturate(min(1.0 - nearest + 0.5 * edge_footprint, 2.0) / edge_footprint);
    let trim: f32 = max(edge, surface.fog_color.a * glow_spill(nearest));
    color = mix(color, mix(surface.trim_in_shade, surface.trim_in_sun, sun), trim);
    return mix(color, surface.fog_color.rgb, saturate(max(fog_at(1.4 / surface.clip.w), surface.panel.z)));
}

@fragment
fn fs_surface_low_opaque(surface: LowSurfaceVaryings) -> @location(0) vec4<f32> {
    return vec4(low_surface_color(surface), 1.0);
}

@fragment
fn fs_surface_low_fading(surface: LowSurfaceVaryings) -> @location(0) vec4<f32> {
    let color: vec3<f32> = low_surface_color(surface);
    if dithered_coverage(surface.face_in_shade.a, surface.clip.xy) == 0.0 {
        discard;
    }
    return vec4(color, 1.0);
}
