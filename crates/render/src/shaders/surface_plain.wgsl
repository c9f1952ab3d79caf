// Small instances with no markings, on Low. Most are a few pixels wide, so the vertex shader does all but the trim.

struct PlainSurfaceVaryings {
    @builtin(position) clip: vec4<f32>,
    @location(0) edges: vec4<f32>,
    @location(1) face: vec3<f32>,
    @location(2) trim: vec3<f32>,
    @location(3) @interpolate(flat, either) amounts: vec2<f32>, // x: how much of the trim's glow spills, y: opacity
}

@vertex
fn vs_surface_plain(@builtin(vertex_index) index: u32) -> PlainSurfaceVaryings {
    let vertex: WorldVertex = fetch_vertex(index);
    let at: vec3<f32> = low_shadow_coords(vertex);
    let sun: f32 = sun_on_map(at, textureSampleCompareLevel(terrain_shadow, shadow_sampler, at.xy, at.z));
    let light: vec3<f32> = mix(light_in_shadow(vertex.normal), light_in_sun(vertex.normal), sun);
    let added: vec3<f32> = added_light(vertex);
    let clip: vec4<f32> = to_clip(vertex.position);
    // The fog is mixed in before tone mapping, where less of it has the same effect.
    let fog: f32 = saturate(max(fog_at(clip.w), depth_in_mist(vertex.position.y)));
    let fog_color: vec3<f32> = low_fog_color(vertex);
    return PlainSurfaceVaryings(
        clip,
        vertex.edges,
        display_color(mix(lit(vertex.color, light) + added, fog_color, fog)) * wall_darkening(vertex),
        display_color(mix(lit(vertex.trim, bevel_light(light)) + added, fog_color, fog)),
        vec2(spill_share(vertex), vertex.opacity),
    );
}

fn plain_surface_color(surface: PlainSurfaceVaryings) -> vec4<f32> {
    return vec4(mix(surface.face, surface.trim, low_trim_coverage(surface.edges, surface.amounts.x)), 1.0);
}

@fragment
fn fs_surface_plain_opaque(surface: PlainSurfaceVaryings) -> @location(0) vec4<f32> {
    return plain_surface_color(surface);
}

@fragment
fn fs_surface_plain_fading(surface: PlainSurfaceVaryings) -> @location(0) vec4<f32> {
    let color: vec4<f32> = plain_surface_color(surface);
    if dithered_coverage(surface.amounts.y, surface.clip.xy) == 0.0 {
        discard;
    }
    return color;
}
