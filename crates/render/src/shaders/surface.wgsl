// Solid surfaces in HDR: markings, sun and shade, reflections, glow and fog.

struct Surface {
    @builtin(position) clip: vec4<f32>,
    @location(0) offset: vec3<f32>, // from the eye
    @location(1) panel: vec3<f32>, // where on the face, then the height on a wall
    @location(2) edges: vec4<f32>,
    @location(3) @interpolate(flat, either) normal: vec4<f32>, // then the gloss
    @location(4) @interpolate(flat, either) shade: vec4<f32>, // then the opacity
    @location(5) @interpolate(flat, either) sun: vec4<f32>, // then the bars' width
    @location(6) @interpolate(flat, either) color: vec4<f32>, // then its glow
    @location(7) @interpolate(flat, either) trim: vec4<f32>,
    @location(8) @interpolate(flat, either) rim: vec4<f32>, // then 1 for stripes
    @location(9) @interpolate(flat, either) seams: vec4<f32>,
    @location(10) @interpolate(flat, either) bars: vec4<f32>,
}

@vertex
fn place_surface(cluster: Cluster) -> Surface {
    let corner: Corner = corner_of(cluster);
    let pattern: Pattern = pattern_of(corner.marking, corner.panel.zw);
    return Surface(
        to_clip(corner.position),
        corner.position - frame.eye,
        vec3(corner.panel.xy, height_on_wall(corner)),
        corner.edges,
        vec4(corner.normal, select(0.13, 0.5, corner.marking == CELLS)),
        vec4(light_in_shade(corner.normal), corner.opacity),
        vec4(light_in_sun(corner.normal), pattern.bar_width),
        corner.color,
        corner.trim,
        vec4(rim_light(corner), f32(corner.marking == STRIPES)),
        pattern.seams,
        pattern.bars,
    );
}

// The surface's own colours under `light`.
fn painted(surface: Surface, blur: vec2<f32>, light: vec3<f32>) -> vec3<f32> {
    let panel: vec2<f32> = surface.panel.xy;
    let tone: f32 = panelling(panel, blur, surface.seams) * (1.0 + surface.seams.w * engraving(panel, blur));
    let bar: f32 = bars(panel, blur, surface.bars, surface.sun.w);
    let edge: f32 = border(surface.edges, max(fwidth(surface.edges), vec4(0.001)));
    let face: vec3<f32> = mix(lit(surface.color, light) * tone, lit(ROAD_PAINT, light), bar);
    let trim: vec3<f32> = lit(surface.trim, light_on_bevel(light));
    let spilt: f32 = max(surface.trim.a - surface.color.a, 0.0) * spill(nearest_edge(surface.edges));
    return mix(face + surface.trim.rgb * spilt * 0.2, trim, mix(edge, bar, surface.rim.w));
}

// The sky and the sun in the glaze.
fn reflection(normal: vec3<f32>, ray: vec3<f32>, sun: f32) -> vec3<f32> {
    let mirrored: vec3<f32> = reflect(ray, normal);
    let glancing: f32 = squared(squared(saturate(1.0 + dot(ray, normal))));
    let glint: f32 = sun / squared(1.0 + (1.001 - dot(mirrored, frame.sun_direction)) * 45.0);
    return haze(mirrored) * (0.05 + 0.7 * glancing) + frame.sun * glint * (2.5 + 9.0 * glancing);
}

fn fogged(light: vec3<f32>, ray: vec3<f32>, distance: f32) -> vec3<f32> {
    // Near things are seen through the cool air of the shade, and only the far ones through the horizon's.
    let fog: f32 = fog_at(distance);
    let air: vec3<f32> = haze(ray);
    let color: vec3<f32> = mix(light, mix(frame.gradient[2].rgb, air, saturate(0.35 + fog * 3.0)), fog);
    let mist: f32 = saturate(depth_in_mist(frame.eye.y + ray.y * distance));
    if mist > 0.0 && ray.y < 0.0 {
        return mix(color, cloud_sea(gaze_along(ray), air), mist);
    }
    return color;
}

fn surface_light(surface: Surface) -> vec3<f32> {
    let blur: vec2<f32> = fwidth(surface.panel.xy) + 0.001;
    let distance: f32 = length(surface.offset);
    let ray: vec3<f32> = surface.offset / distance;
    let normal: vec3<f32> = surface.normal.xyz;
    let sun: f32 = sunlight(surface.offset + frame.eye, normal) * saturate(dot(normal, frame.sun_direction) * 12.0);

    var open: f32 = 0.74 + 0.32 * saturate(surface.panel.z);
    if RICH {
        open *= openness(surface.clip.xy, dot(surface.offset, frame.forward));
    }
    // What is occluded turns toward the shade's own colour, and never to black. A shadow's edge is warm.
    let occluded: vec3<f32> = open + (1.0 - open) * frame.shade * 0.4;
    let fringe: vec3<f32> = frame.gradient[1].rgb * 0.35 * sun * (1.0 - sun);
    let light: vec3<f32> = mix(surface.shade.rgb * occluded, surface.sun.rgb * (0.35 + 0.65 * occluded), sun) + fringe;

    // Each panel is glazed a little differently, and its seams not at all.
    let gloss: f32 = surface.normal.w * open * squared(squared(min(panelling(surface.panel.xy, blur, surface.seams), 1.1)));
    return fogged(painted(surface, blur, light) + reflection(normal, ray, sun) * gloss + surface.rim.rgb, ray, distance);
}

@fragment
fn shade_solid(surface: Surface) -> @location(0) vec4<f32> {
    return vec4(surface_light(surface), 1.0);
}

// It has a pipeline of its own, because a shader that can discard loses the early depth test.
@fragment
fn shade_fading(surface: Surface) -> @location(0) vec4<f32> {
    let color = vec4<f32>(surface_light(surface), dithered(surface.shade.a, surface.clip.xy));
    if color.a == 0.0 {
        discard;
    }
    return color;
}
