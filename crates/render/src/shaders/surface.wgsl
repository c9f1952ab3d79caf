// Solid surfaces: markings, sun and shade, glow and fog.

@group(1) @binding(2) var far_shadow: texture_depth_2d;
@group(1) @binding(3) var near_shadow: texture_depth_2d;
@group(1) @binding(4) var shadow_test: sampler_comparison;

const SUN_STRENGTH: f32 = 1.4;
const GLOW_STRENGTH: f32 = 3.8;

struct Corner {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) panel: vec4<f32>, // where on the face, then its size
    @location(3) edges: vec4<f32>,
    @location(4) color: vec4<f32>,
    @location(5) trim: vec4<f32>,
    @location(6) marking: u32,
}

struct Surface {
    @builtin(position) @invariant clip: vec4<f32>,
    @location(0) position: vec3<f32>,
    @location(1) panel: vec2<f32>,
    @location(2) edges: vec4<f32>,
    @location(3) @interpolate(flat, either) normal: vec3<f32>,
    @location(4) @interpolate(flat, either) panels: vec2<f32>,
    @location(5) @interpolate(flat, either) color: vec4<f32>,
    @location(6) @interpolate(flat, either) trim: vec4<f32>,
    @location(7) @interpolate(flat, either) marking: u32,
    @location(8) @interpolate(flat, either) rim: vec4<f32>, // then the opacity
}

fn decode(color: vec4<f32>, glow: f32) -> vec4<f32> {
    return vec4(pow(color.rgb, vec3(2.2)), color.a * glow * GLOW_STRENGTH);
}

@vertex
fn place_surface(corner: Corner, instance: Instance) -> Surface {
    let position: vec3<f32> = to_world(instance, vec4(corner.position, 1.0));
    return Surface(
        frame.clip_from_world * vec4(position, 1.0),
        position,
        corner.panel.xy,
        corner.edges,
        normalize(to_world(instance, vec4(corner.normal, 0.0))),
        corner.panel.zw,
        decode(corner.color, instance.glow),
        decode(corner.trim, instance.glow),
        corner.marking,
        instance.rim,
    );
}

// Texture coordinates and depth in a shadow map, from a little above the surface so that it does not shade itself.
fn in_shadow_map(from_world: mat4x4<f32>, texel: f32, surface: Surface) -> vec3<f32> {
    let clip: vec4<f32> = from_world * vec4(surface.position + surface.normal * texel * 1.5, 1.0);
    return vec3(clip.xy * vec2(0.5, -0.5) + 0.5, clip.z);
}

fn soft_shadow(map: texture_depth_2d, at: vec3<f32>) -> f32 {
    let step: vec2<f32> = 0.6 / vec2<f32>(textureDimensions(map));
    return 0.25 * (textureSampleCompareLevel(map, shadow_test, at.xy + step, at.z)
        + textureSampleCompareLevel(map, shadow_test, at.xy - step, at.z)
        + textureSampleCompareLevel(map, shadow_test, at.xy + step * vec2(1.0, -1.0), at.z)
        + textureSampleCompareLevel(map, shadow_test, at.xy - step * vec2(1.0, -1.0), at.z));
}

// 1 well inside a shadow map, falling to 0 at its edge.
fn coverage(at: vec3<f32>, margin: f32) -> f32 {
    let from_center: vec3<f32> = abs(at - 0.5);
    return saturate((0.5 - max(max(from_center.x, from_center.y), from_center.z)) / margin);
}

fn sunlight(surface: Surface) -> f32 {
    let far: vec3<f32> = in_shadow_map(frame.far_shadow_from_world, frame.far_shadow_texel, surface);
    if !RICH {
        return mix(1.0, textureSampleCompareLevel(far_shadow, shadow_test, far.xy, far.z), coverage(far, 0.0001));
    }
    let near: vec3<f32> = in_shadow_map(frame.near_shadow_from_world, frame.near_shadow_texel, surface);
    let nearness: f32 = coverage(near, 0.08);
    var light: f32 = 0.0;
    if nearness < 1.0 {
        light += mix(1.0, soft_shadow(far_shadow, far), coverage(far, 0.0001)) * (1.0 - nearness);
    }
    if nearness > 0.0 {
        light += soft_shadow(near_shadow, near) * nearness;
    }
    return light;
}

// The surface's colour with its markings, and its glow.
fn paint(surface: Surface, blur: vec2<f32>, edge_blur: vec4<f32>) -> vec4<f32> {
    var color: vec4<f32> = surface.color;
    if surface.marking == STRIPES {
        return mix(color, surface.trim, lines((surface.panel.x * 0.4 + surface.panel.y) * 2.0, 0.5, (blur.x + blur.y) * 2.0));
    }
    if surface.marking == CELLS {
        color += vec4(0.16, 0.22, 0.4, 0.0) * grid(surface.panel * 0.5, 0.08, blur * 0.5);
    } else if surface.marking != PLAIN {
        let own_shade: f32 = (scatter(floor(surface.panel)).x - 0.5) * saturate(1.0 - 2.0 * max(blur.x, blur.y));
        let seam: f32 = grid(surface.panel, 0.016, blur);
        color = vec4(color.rgb * (1.0 + 0.09 * own_shade) * (1.0 - 0.55 * seam), color.a);
    }
    if surface.marking == CHEVRONS {
        color = mix(color, vec4(0.8, 0.8, 0.82, 0.12), chevrons(surface.panel, surface.panels, blur));
    }
    return mix(color, surface.trim, border(surface.edges, 1.0, edge_blur));
}

fn shaded(surface: Surface) -> vec4<f32> {
    let color: vec4<f32> = paint(surface, max(fwidth(surface.panel), vec2(0.001)), max(fwidth(surface.edges), vec4(0.001)));
    let normal: vec3<f32> = surface.normal;
    let distance: f32 = length(surface.position - frame.eye);
    let ray: vec3<f32> = (surface.position - frame.eye) / distance;

    let facing: f32 = dot(normal, frame.sun_direction);
    var sun: f32 = 0.0;
    if facing > 0.0 {
        sun = sunlight(surface);
    }
    // Cool light from above, and warm light back from the clouds. Walls darken toward their feet.
    let bounce: vec3<f32> = mix(frame.gradient[1].rgb, frame.shade, 0.45) * 0.72 + 0.07;
    let height_on_wall: f32 = mix(saturate(surface.panel.y / surface.panels.y), 1.0, abs(normal.y));
    let ambient: vec3<f32> = mix(bounce, frame.shade * 0.78 + 0.13, normal.y * 0.45 + 0.55)
        * (0.82 + 0.28 * height_on_wall) * (1.0 + 0.25 * facing);
    // The square root lifts floors under a low sun without burning out the walls that face it.
    let direct: vec3<f32> = (frame.sun * 0.8 + 0.17) * SUN_STRENGTH * sun * facing / sqrt(max(facing, 0.0) + 0.12);

    let mirrored: vec3<f32> = reflect(ray, normal);
    let glancing: f32 = 1.0 - saturate(-dot(ray, normal));
    let gloss: f32 = select(0.1, 0.45, surface.marking == CELLS);
    let sheen: vec3<f32> = mix(frame.gradient[1].rgb, frame.gradient[2].rgb, saturate(mirrored.y * 3.0))
        * gloss * (0.1 + glancing * glancing * glancing * glancing);
    let glint: vec3<f32> = frame.sun * sun * pow(saturate(dot(mirrored, frame.sun_direction)), 28.0) * gloss * 3.0;

    var lit: vec3<f32> = color.rgb * ((ambient + direct) / (1.0 + color.a) + color.a) + select(vec3(0.0), sheen + glint, RICH);
    lit += surface.rim.rgb * glancing * glancing;
    let air: vec3<f32> = select(mix(frame.gradient[1].rgb, frame.gradient[2].rgb, saturate(ray.y * 4.0)), haze(ray), RICH);
    lit = mix(lit, air, 1.0 - exp(-max(distance - 50.0, 0.0) / 1500.0));
    // Whatever reaches down toward the cloud fades into it.
    if !RICH {
        lit = mix(air, lit, smoothstep(CLOUD_SEA, MIST_TOP, surface.position.y));
    } else if surface.position.y < MIST_TOP && frame.eye.y > CLOUD_SEA && ray.y < 0.0 {
        lit = mix(cloud_sea(ray, air), lit, smoothstep(CLOUD_SEA, MIST_TOP, surface.position.y));
    }
    return vec4(lit, 1.0);
}

@fragment
fn shade_surface(surface: Surface) -> @location(0) vec4<f32> {
    return shaded(surface);
}

// It has a pipeline of its own, because a shader that can discard loses the early depth test.
@fragment
fn shade_fading(surface: Surface) -> @location(0) vec4<f32> {
    let color: vec4<f32> = shaded(surface);
    if fract(dot(surface.clip.xy, vec2(0.7548777, 0.5698403))) >= surface.rim.a {
        discard;
    }
    return color;
}

@fragment
fn shade_nothing(surface: Surface) -> @location(0) vec4<f32> {
    return vec4(0.0);
}
