// Surfaces in HDR: markings, sun and ambient light, reflections, glow and fog.

struct SurfaceVaryings {
    @builtin(position) clip: vec4<f32>,
    // WebGL 2 allows 15 of these, so some share one.
    @location(0) offset: vec4<f32>, // xyz: from the eye, w: height on a wall
    @location(1) @interpolate(flat, either) rows: vec4<f32>,
    @location(2) edges: vec4<f32>,
    @location(3) @interpolate(flat, either) normal: vec4<f32>, // w: gloss
    @location(4) @interpolate(flat, either) shade: vec4<f32>, // rgb: the light in shadow, a: opacity
    @location(5) @interpolate(flat, either) sun: vec4<f32>, // rgb: the light in the sun, w: the bars' width
    @location(6) @interpolate(flat, either) color: vec4<f32>, // a: glow
    @location(7) @interpolate(flat, either) trim: vec4<f32>,
    @location(8) @interpolate(flat, either) rim: vec4<f32>, // w: 1 for stripes
    @location(9) @interpolate(flat, either) seams: vec4<f32>,
    @location(10) @interpolate(flat, either) bars: vec4<f32>,
    @location(11) terrain_shadow_coords: vec4<f32>, // w: tiles across the face
    @location(12) moving_shadow_coords: vec4<f32>, // w: tiles along the face
    @location(13) @interpolate(flat, either) shadow_slopes: vec4<f32>,
    @location(14) @interpolate(flat, either) warp: vec4<f32>,
}

@vertex
fn vs_surface(@builtin(vertex_index) index: u32) -> SurfaceVaryings {
    let vertex: WorldVertex = fetch_vertex(index);
    let tiling: Tiling = tiling_of(vertex.marking);
    let bar: Bars = bars_of(vertex.marking, vertex.panel.zw);
    let tile: vec2<f32> = vertex.panel.xy * tiling.per_panel;
    let on_terrain_shadow: vec3<f32> =
        shadow_coords(frame.terrain_shadow_from_world, frame.terrain_shadow_texel, vertex.position, vertex.normal);
    let on_moving_shadow: vec3<f32> =
        shadow_coords(frame.moving_shadow_from_world, frame.moving_shadow_texel, vertex.position, vertex.normal);
    return SurfaceVaryings(
        to_clip(vertex.position),
        vec4(vertex.position - frame.eye, height_on_wall(vertex)),
        tiling.rows,
        vertex.edges,
        vec4(vertex.normal, tiling.gloss),
        vec4(light_in_shadow(vertex.normal), vertex.opacity),
        vec4(light_in_sun(vertex.normal), bar.width),
        vertex.color,
        vertex.trim,
        vec4(rim_light(vertex), f32(vertex.marking == STRIPES)),
        tiling.seams,
        bar.shape,
        vec4(on_terrain_shadow, tile.x),
        vec4(on_moving_shadow, tile.y),
        vec4(
            depth_slope(frame.terrain_shadow_from_world, vertex.normal),
            depth_slope(frame.moving_shadow_from_world, vertex.normal),
        ),
        tiling.warp,
    );
}

// The surface's own colours under `light`.
fn diffuse_color(surface: SurfaceVaryings, tile: TileSample, light: vec3<f32>) -> vec3<f32> {
    let tone: f32 = tile.tone * (1.0 + surface.rows.w * panel_detail(tile.at, tile.footprint));
    let bar: f32 = bars(tile.at, tile.footprint, surface.bars, surface.sun.w);
    let edge: f32 = trim_coverage(surface.edges, max(fwidth(surface.edges), vec4(0.001)));
    let face: vec3<f32> = mix(lit(surface.color, light) * tone, lit(CHEVRON_COLOR, light), bar);
    let trim: vec3<f32> = lit(surface.trim, bevel_light(light));
    let spill_amount: f32 = max(surface.trim.a - surface.color.a, 0.0) * glow_spill(nearest_edge(surface.edges));
    return mix(face + surface.trim.rgb * spill_amount * 0.2, trim, mix(edge, bar, surface.rim.w) + tile.lit_window);
}

// The specular reflection of the sky and the sun.
fn reflection(normal: vec3<f32>, ray: vec3<f32>, sun: f32) -> vec3<f32> {
    let mirrored: vec3<f32> = reflect(ray, normal);
    let fresnel: f32 = squared(squared(saturate(1.0 + dot(ray, normal))));
    let glint: f32 = sun / squared(1.0 + (1.001 - dot(mirrored, frame.sun_direction)) * 45.0);
    return atmosphere(mirrored) * (0.05 + 0.7 * fresnel) + frame.sun * glint * (2.5 + 9.0 * fresnel);
}

fn apply_fog(light: vec3<f32>, ray: vec3<f32>, distance: f32) -> vec3<f32> {
    // Fog is cool near by, and takes the horizon's colour with distance.
    let fog: f32 = fog_at(distance);
    return mix(light, mix(frame.gradient[2].rgb, atmosphere(ray), saturate(0.35 + fog * 3.0)), fog);
}

// How much of the cloud sea shows in place of a surface. None does from below.
fn mist_at(offset: vec3<f32>) -> f32 {
    return select(0.0, saturate(depth_in_mist(frame.eye.y + offset.y)), offset.y < 0.0);
}

fn surface_light(surface: SurfaceVaryings) -> vec3<f32> {
    let on_face = vec2<f32>(surface.terrain_shadow_coords.w, surface.moving_shadow_coords.w);
    let tile: TileSample = sample_tiles(on_face, surface.seams, surface.rows, surface.warp);
    let distance: f32 = length(surface.offset.xyz);
    let ray: vec3<f32> = surface.offset.xyz / distance;
    let normal: vec3<f32> = surface.normal.xyz;
    let facing: f32 = saturate(dot(normal, frame.sun_direction) * 12.0);
    let sun: f32 = sun_visibility(
        facing,
        surface.terrain_shadow_coords.xyz,
        surface.moving_shadow_coords.xyz,
        surface.shadow_slopes,
    );

    var ambient_visibility: f32 = 0.74 + 0.32 * saturate(surface.offset.w);
    if HIGH_QUALITY {
        ambient_visibility *= upsample_occlusion(surface.clip.xy, 1.0 / surface.clip.w);
    }
    // Occlusion tends to the ambient colour, never to black. A shadow's penumbra gets a warm fringe.
    let occluded: vec3<f32> = ambient_visibility + (1.0 - ambient_visibility) * frame.shade * 0.4;
    let fringe: vec3<f32> = frame.gradient[1].rgb * 0.35 * sun * (1.0 - sun);
    let light: vec3<f32> = mix(surface.shade.rgb * occluded, surface.sun.rgb * (0.35 + 0.65 * occluded), sun) + fringe;

    // Gloss varies from tile to tile, and seams have none.
    let gloss: f32 = surface.normal.w * ambient_visibility * squared(squared(min(tile.tone, 1.1)));
    let color: vec3<f32> = diffuse_color(surface, tile, light) + reflection(normal, ray, sun) * gloss + surface.rim.rgb;
    return apply_fog(color, ray, distance);
}

@fragment
fn fs_surface_opaque(surface: SurfaceVaryings) -> @location(0) vec4<f32> {
    return vec4(surface_light(surface), 1.0);
}

@fragment
fn fs_surface_misty(surface: SurfaceVaryings) -> @location(0) vec4<f32> {
    let color: vec3<f32> = surface_light(surface);
    let mist: f32 = mist_at(surface.offset.xyz);
    if mist > 0.0 {
        let ray: vec3<f32> = normalize(surface.offset.xyz);
        return vec4(mix(color, cloud_sea(sky_ray(ray), atmosphere(ray)), mist), 1.0);
    }
    return vec4(color, 1.0);
}

// It has a pipeline of its own, because a shader that can discard loses the early depth test.
@fragment
fn fs_surface_fading(surface: SurfaceVaryings) -> @location(0) vec4<f32> {
    let opacity: f32 = surface.shade.a * (1.0 - mist_at(surface.offset.xyz));
    let color = vec4<f32>(surface_light(surface), dithered_coverage(opacity, surface.clip.xy));
    if color.a == 0.0 {
        discard;
    }
    return color;
}
