// Surfaces on Low. The vertex shader lights and tone maps a face's few colours, and a pixel only mixes them.

struct LowSurfaceVaryings {
    @builtin(position) clip: vec4<f32>,
    @location(0) panel: vec4<f32>, // xy: position in tiles, z: depth in the mist, w: darkening toward the foot
    @location(1) edges: vec4<f32>,
    @location(2) shadow_coords: vec3<f32>,
    // Each colour is as it is in the sun, and is followed by what a shadow adds to it.
    @location(3) @interpolate(flat, either) face: vec4<f32>, // a: opacity
    @location(4) @interpolate(flat, either) face_shading: vec4<f32>, // w: the bars' width
    @location(5) @interpolate(flat, either) trim: vec3<f32>,
    @location(6) @interpolate(flat, either) trim_shading: vec3<f32>,
    @location(7) @interpolate(flat, either) bar: vec3<f32>,
    @location(8) @interpolate(flat, either) bar_shading: vec3<f32>,
    @location(9) @interpolate(flat, either) fog_color: vec4<f32>, // a: how much of the trim's glow spills
    @location(10) @interpolate(flat, either) seams: vec4<f32>,
    @location(11) @interpolate(flat, either) bars: vec4<f32>,
    @location(12) @interpolate(flat, either) rows: vec4<f32>,
    @location(13) @interpolate(flat, either) warp: vec4<f32>,
}

fn display_color(light: vec3<f32>) -> vec3<f32> {
    return grade(tone_map(light));
}

// The rim light, and a little of the sky in place of a reflection.
fn added_light(vertex: WorldVertex) -> vec3<f32> {
    return rim_light(vertex) + frame.gradient[2].rgb * 0.02;
}

fn low_fog_color(vertex: WorldVertex) -> vec3<f32> {
    let rise: f32 = normalize(vertex.position - frame.eye).y;
    return mix(frame.gradient[1].rgb, frame.gradient[2].rgb, saturate(max(rise * 3.0, -rise * 0.5) + 0.15));
}

fn low_shadow_coords(vertex: WorldVertex) -> vec3<f32> {
    let texel: f32 = frame.terrain_shadow_texel * 1.5;
    return shadow_coords(frame.terrain_shadow_from_world, texel, vertex.position, vertex.normal);
}

fn wall_darkening(vertex: WorldVertex) -> f32 {
    return 0.86 + 0.17 * height_on_wall(vertex);
}

fn spill_share(vertex: WorldVertex) -> f32 {
    return saturate(vertex.trim.a - vertex.color.a) * 0.5;
}

@vertex
fn vs_surface_low(@builtin(vertex_index) index: u32) -> LowSurfaceVaryings {
    let vertex: WorldVertex = fetch_vertex(index);
    let tiling: Tiling = tiling_of(vertex.marking);
    let bar_layout: Bars = bars_of(vertex.marking, vertex.panel.zw);
    let shade: vec3<f32> = light_in_shadow(vertex.normal);
    let sun: vec3<f32> = light_in_sun(vertex.normal);
    let added: vec3<f32> = added_light(vertex);
    let bar_paint: vec4<f32> = select(CHEVRON_COLOR, vertex.trim, vertex.marking == STRIPES);
    let face: vec3<f32> = display_color(lit(vertex.color, sun) + added);
    let trim: vec3<f32> = display_color(lit(vertex.trim, bevel_light(sun)) + added);
    let bar: vec3<f32> = display_color(lit(bar_paint, sun));
    return LowSurfaceVaryings(
        to_clip(vertex.position),
        vec4(vertex.panel.xy * tiling.per_panel, depth_in_mist(vertex.position.y), wall_darkening(vertex)),
        vertex.edges,
        low_shadow_coords(vertex),
        vec4(face, vertex.opacity),
        vec4(display_color(lit(vertex.color, shade) + added) - face, bar_layout.width),
        trim,
        display_color(lit(vertex.trim, bevel_light(shade)) + added) - trim,
        bar,
        display_color(lit(bar_paint, shade)) - bar,
        vec4(display_color(low_fog_color(vertex)), spill_share(vertex)),
        tiling.seams,
        bar_layout.shape,
        tiling.rows,
        tiling.warp,
    );
}

// How much of a pixel is trim, or is lit by the trim's glow.
fn low_trim_coverage(edges: vec4<f32>, spill: f32) -> f32 {
    let nearest: f32 = nearest_edge(edges);
    let footprint: f32 = fwidth(nearest) + 0.001;
    return max(saturate(min(1.0 - nearest + 0.5 * footprint, 2.0) / footprint), spill * glow_spill(nearest));
}

fn low_surface_color(surface: LowSurfaceVaryings, shadow: f32) -> vec4<f32> {
    let tile: TileSample = sample_tiles(surface.panel.xy, surface.seams, surface.rows, surface.warp);
    // These colours are in sRGB, where half the change has the same effect.
    let tone: f32 = (0.5 + 0.5 * tile.tone) * surface.panel.w;
    let bar: f32 = bars(tile.at, tile.footprint, surface.bars, surface.face_shading.w);
    let trim: f32 = low_trim_coverage(surface.edges, surface.fog_color.a) + tile.lit_window;
    let fog: f32 = saturate(max(fog_at(1.4 / surface.clip.w), surface.panel.z));
    // The shares of each layer that show, from the top one down.
    let under_trim: f32 = (1.0 - fog) * (1.0 - trim);
    let shares = vec3(under_trim * (1.0 - bar) * tone, under_trim * bar, (1.0 - fog) * trim);
    let in_sun: vec3<f32> = mat3x3(surface.face.rgb, surface.bar, surface.trim) * shares + surface.fog_color.rgb * fog;
    return vec4(in_sun + mat3x3(surface.face_shading.rgb, surface.bar_shading, surface.trim_shading) * shares * shadow, 1.0);
}

@fragment
fn fs_surface_low_opaque(surface: LowSurfaceVaryings) -> @location(0) vec4<f32> {
    return low_surface_color(surface, 1.0 - sun_visibility_low(surface.shadow_coords, surface.clip.xy));
}

@fragment
fn fs_surface_low_skyline(surface: LowSurfaceVaryings) -> @location(0) vec4<f32> {
    return low_surface_color(surface, 0.0);
}

@fragment
fn fs_surface_low_fading(surface: LowSurfaceVaryings) -> @location(0) vec4<f32> {
    let color: vec4<f32> = low_surface_color(surface, 1.0 - sun_visibility_low(surface.shadow_coords, surface.clip.xy));
    if dithered_coverage(surface.face.a, surface.clip.xy) == 0.0 {
        discard;
    }
    return color;
}
