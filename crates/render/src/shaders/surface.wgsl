// Solid surfaces: markings, sun and shade, glow and fog. Faces are flat, so most of the light is worked out once a face.

const GLOW_STRENGTH: f32 = 4.2;
const MIST_TOP: f32 = -35.0;
const MIST_BOTTOM: f32 = -110.0;

struct Surface {
    @builtin(position) clip: vec4<f32>,
    @location(0) offset: vec3<f32>, // from the eye
    @location(1) panel: vec3<f32>, // and then how far up a wall, from 0 to 1
    @location(2) edges: vec4<f32>,
    @location(3) in_shadow_map: vec3<f32>,
    @location(4) @interpolate(flat, either) normal: vec4<f32>, // then the gloss
    @location(5) @interpolate(flat, either) shaded: vec4<f32>, // the light in the shade, then the opacity
    @location(6) @interpolate(flat, either) sunlit: vec4<f32>, // the light in the sun, then the bars' width
    @location(7) @interpolate(flat, either) color: vec4<f32>, // then its glow
    @location(8) @interpolate(flat, either) trim: vec4<f32>,
    @location(9) @interpolate(flat, either) rim: vec4<f32>, // then 1 for bars in the trim's colour
    @location(10) @interpolate(flat, either) seams: vec4<f32>,
    @location(11) @interpolate(flat, either) bars: vec4<f32>,
}

// Cool light from above, warm light back from the clouds, and a little more from the sun's half of the sky.
fn ambient_light(normal: vec3<f32>) -> vec3<f32> {
    let sunward: f32 = dot(normal.xz, frame.sun_direction.xz);
    let sideways: f32 = normal.x * frame.sun_direction.z - normal.z * frame.sun_direction.x;
    let from_above: vec3<f32> = frame.shade * 0.72 + 0.075;
    let from_below: vec3<f32> = mix(frame.gradient[1].rgb, frame.gradient[2].rgb, 0.5) * 0.72 + 0.03;
    let dome: vec3<f32> = mix(from_below, from_above, saturate(normal.y * 0.45 + 0.55 - 0.2 * sunward));
    return dome * (1.0 + 0.25 * sunward + 0.12 * sideways);
}

@vertex
fn place_surface(cluster: Cluster) -> Surface {
    let corner: Corner = corner_of(cluster);
    let pattern: Pattern = pattern_of(corner.marking, corner.panel.zw);
    let offset: vec3<f32> = corner.position - frame.eye;
    let shaded: vec3<f32> = ambient_light(corner.normal);
    // The curve lifts floors under a low sun without burning out the walls that face it.
    let facing: f32 = saturate(dot(corner.normal, frame.sun_direction));
    let sunlit: vec3<f32> = mix(shaded, (frame.sun * 0.66 + 0.34) * 1.45, facing * 1.3 / (facing + 0.3));
    let glancing: f32 = 1.0 - abs(dot(normalize(offset), corner.normal));
    return Surface(
        to_clip(corner.position),
        offset,
        vec3(corner.panel.xy, mix(corner.panel.y / max(corner.panel.w, 1.0), 0.8, abs(corner.normal.y))),
        corner.edges,
        in_shadow_map(frame.terrain_shadow_from_world, frame.terrain_shadow_texel, corner.position, corner.normal),
        vec4(corner.normal, select(0.16, 0.6, corner.marking == CELLS)),
        vec4(shaded, corner.opacity),
        vec4(sunlit, pattern.bar_width),
        corner.color * vec4(vec3(1.0), GLOW_STRENGTH),
        corner.trim * vec4(vec3(1.0), GLOW_STRENGTH),
        vec4(corner.rim * glancing * glancing, f32(corner.marking == STRIPES)),
        pattern.seams,
        pattern.bars,
    );
}

// The surface's colour with its markings, and its glow. `own` is the panel's own random number.
fn paint(surface: Surface, blur: vec2<f32>, own: f32) -> vec4<f32> {
    let panelled = vec4(surface.color.rgb * panelling(surface.panel.xy, blur, surface.seams, own), surface.color.a);
    let bar: f32 = bars(surface.panel.xy, blur, surface.bars, surface.sunlit.w);
    let edge: f32 = border(surface.edges, max(fwidth(surface.edges), vec4(0.001)));
    let striped: f32 = surface.rim.w;
    return mix(mix(panelled, vec4(0.85, 0.85, 0.88, 0.25), bar), surface.trim, mix(edge, bar, striped));
}

// The light that glowing trim throws on the face beside it.
fn spill(surface: Surface) -> vec3<f32> {
    let nearest: f32 = -max(peak_of(-surface.edges.xyz), -surface.edges.w);
    return surface.trim.rgb * (surface.trim.a - surface.color.a) * 0.12 * squared(saturate(1.15 - 0.15 * nearest));
}

// The sky and the sun in the glaze.
fn reflection(surface: Surface, ray: vec3<f32>, sun: f32, unevenness: f32) -> vec3<f32> {
    let toward: f32 = dot(ray, surface.normal.xyz);
    let mirrored: vec3<f32> = ray - 2.0 * toward * surface.normal.xyz;
    let glancing: f32 = squared(squared(saturate(1.0 + toward)));
    let glint: f32 = sun / squared(1.0 + (1.001 - dot(mirrored, frame.sun_direction)) * 22.0);
    var sky: vec3<f32> = frame.gradient[2].rgb;
    if HDR {
        sky = haze(mirrored);
    }
    return (sky * (0.05 + glancing) + frame.sun * glint * (1.0 + 6.0 * glancing)) * surface.normal.w * unevenness;
}

fn fogged(light: vec3<f32>, ray: vec3<f32>, distance: f32) -> vec3<f32> {
    let fog: f32 = squared(distance / (distance + 520.0));
    // Whatever reaches down toward the cloud fades into it.
    let mist: f32 = saturate((frame.eye.y + ray.y * distance - MIST_TOP) / (MIST_BOTTOM - MIST_TOP));
    if !HDR {
        let air: vec3<f32> = mix(frame.gradient[1].rgb, frame.gradient[2].rgb, saturate(abs(ray.y) * 2.5 + 0.1));
        return mix(light, air, max(fog, mist));
    }
    let air: vec3<f32> = haze(ray);
    if mist > 0.0 && ray.y < 0.0 {
        return mix(mix(light, air, fog), cloud_sea(gaze_along(ray), air), mist);
    }
    return mix(light, air, fog);
}

fn shade_surface(surface: Surface) -> vec4<f32> {
    let blur: vec2<f32> = max(fwidth(surface.panel.xy), vec2(0.001));
    let own: vec3<f32> = scatter(floor(surface.panel.xy));
    let color: vec4<f32> = paint(surface, blur, own.x);
    let distance: f32 = length(surface.offset);
    let ray: vec3<f32> = surface.offset / distance;

    let faces_sun: f32 = saturate(dot(surface.normal.xyz, frame.sun_direction) * 12.0);
    let sun: f32 = sunlight(surface.in_shadow_map, surface.offset + frame.eye, surface.normal.xyz) * faces_sun;
    // Walls darken toward their feet, which is all the occlusion that the lower presets have.
    var open: f32 = 0.74 + 0.32 * saturate(surface.panel.z);
    var unevenness: f32 = 1.0;
    if RICH {
        open *= openness(surface.clip.xy, dot(surface.offset, frame.forward));
    }
    if HDR {
        unevenness = open * (1.0 + (own.y - 0.5) * surface.seams.w * 0.7 * saturate(1.0 - 1.5 * max(blur.x, blur.y)));
    }
    // What is occluded turns toward the shade's own colour, and never to black.
    let occluded: vec3<f32> = open + (1.0 - open) * frame.shade * 0.4;
    let light: vec3<f32> = mix(surface.shaded.rgb * occluded, surface.sunlit.rgb * (0.45 + 0.55 * occluded), sun);
    let added: vec3<f32> = surface.rim.rgb + max(spill(surface), vec3(0.0)) + reflection(surface, ray, sun, unevenness);
    return opaque(fogged(color.rgb * (light / (1.0 + color.a) + color.a) + added, ray, distance), surface.clip.xy);
}

@fragment
fn shade_solid(surface: Surface) -> @location(0) vec4<f32> {
    return shade_surface(surface);
}

// It has a pipeline of its own, because a shader that can discard loses the early depth test.
@fragment
fn shade_fading(surface: Surface) -> @location(0) vec4<f32> {
    let color: vec4<f32> = shade_surface(surface);
    // The share of the pixel's samples that it covers, dithered between the two nearest that there can be.
    let samples: f32 = floor(surface.shaded.a * f32(SAMPLES) + ordered(surface.clip.xy));
    if samples < 1.0 {
        discard;
    }
    return vec4(color.rgb, samples / f32(SAMPLES));
}
