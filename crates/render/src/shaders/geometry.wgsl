// Looks up the corners of clusters, and where their instances stand. `meshes.rs` and `batches.rs` fill the tables.

@group(2) @binding(0) var corners: texture_2d<u32>;
@group(3) @binding(0) var instances: texture_2d<u32>;

struct Cluster {
    @builtin(vertex_index) corner: u32,
    @location(0) starts: vec2<u32>, // its first corner, and its instance
}

// A corner, in the world.
struct Corner {
    position: vec3<f32>,
    normal: vec3<f32>,
    marking: u32,
    panel: vec4<f32>, // where on the face, then its size
    edges: vec4<f32>,
    color: vec4<f32>, // linear, then its glow from 0 to 1 times the instance's
    trim: vec4<f32>,
    rim: vec3<f32>,
    opacity: f32,
}

fn entry(table: texture_2d<u32>, index: u32) -> vec4<u32> {
    return textureLoad(table, vec2(index & 2047u, index >> 11u), 0);
}

fn floats(table: texture_2d<u32>, index: u32) -> vec4<f32> {
    return bitcast<vec4<f32>>(entry(table, index));
}

fn unpack_color(bytes: u32, glow: f32) -> vec4<f32> {
    let color: vec4<f32> = unpack4x8unorm(bytes);
    return vec4(from_srgb(color.rgb), color.a * glow);
}

fn corner_of(cluster: Cluster) -> Corner {
    let corner: u32 = (cluster.starts.x + cluster.corner) * 4u;
    let instance: u32 = cluster.starts.y * 5u;
    let rows = mat3x4(floats(instances, instance), floats(instances, instance + 1u), floats(instances, instance + 2u));
    let rim: vec4<f32> = floats(instances, instance + 3u);
    let glow: f32 = floats(instances, instance + 4u).x;
    let place: vec4<u32> = entry(corners, corner);
    let finish: vec4<u32> = entry(corners, corner + 1u);
    return Corner(
        vec4(bitcast<vec3<f32>>(place.xyz), 1.0) * rows,
        normalize(vec4(unpack2x16snorm(finish.x), unpack2x16snorm(finish.y)) * rows),
        place.w,
        floats(corners, corner + 2u),
        floats(corners, corner + 3u),
        unpack_color(finish.z, glow),
        unpack_color(finish.w, glow),
        rim.rgb,
        rim.a,
    );
}
