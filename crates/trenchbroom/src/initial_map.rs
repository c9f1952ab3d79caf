//! The map that the editor's New Map starts from: a small yard that can be played as it is.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum MapFormat {
    Standard,
    Valve,
}

/// Each box's least and greatest corner in map units, and its texture.
const BOXES: &[([i32; 3], [i32; 3], &str)] = &[
    ([-1024, -1024, -64], [1024, 1024, 0], "ceramic"),
    ([-1088, -1088, -64], [1088, -1024, 128], "hazard"),
    ([-1088, 1024, -64], [1088, 1088, 128], "hazard"),
    ([-1088, -1024, -64], [-1024, 1024, 128], "hazard"),
    ([1024, -1024, -64], [1088, 1024, 128], "hazard"),
    ([-64, -64, 0], [64, 64, 512], "teal"),
    ([-128, -128, 512], [128, 128, 640], "anchor"),
];

/// Each point entity's class, origin and angle.
const POINTS: &[(&str, [i32; 3], i32)] = &[
    ("info_player_deathmatch", [256, -768, 24], 90),
    ("info_player_deathmatch", [-256, 768, 24], 270),
    ("info_player_deathmatch", [-768, -256, 24], 0),
    ("info_player_deathmatch", [768, 256, 24], 180),
    ("prop_crate", [384, 384, 16], 0),
    ("prop_crate", [-384, -384, 16], 0),
    ("prop_shard", [384, -384, 8], 0),
    ("prop_shard", [-384, 384, 8], 0),
];

pub(crate) fn initial_map(format: MapFormat) -> String {
    let (name, version) = match format {
        MapFormat::Standard => ("Standard", ""),
        MapFormat::Valve => ("Valve", "\"mapversion\" \"220\"\n"),
    };
    let brushes: String = BOXES.iter().map(|&(min, max, texture)| brush(min, max, texture, format)).collect();
    let point = |(class, [x, y, z], angle): &(&str, [i32; 3], i32)| {
        format!("{{\n\"classname\" \"{class}\"\n\"origin\" \"{x} {y} {z}\"\n\"angle\" \"{angle}\"\n}}\n")
    };
    let points: String = POINTS.iter().map(point).collect();
    format!("// Game: SystemFlare\n// Format: {name}\n{{\n{version}\"classname\" \"worldspawn\"\n{brushes}}}\n{points}")
}

fn brush(min: [i32; 3], max: [i32; 3], texture: &str, format: MapFormat) -> String {
    const TEXTURE_AXES: [&str; 3] =
        ["[ 0 1 0 0 ] [ 0 0 -1 0 ]", "[ 1 0 0 0 ] [ 0 0 -1 0 ]", "[ 1 0 0 0 ] [ 0 -1 0 0 ]"];
    let mut faces = String::new();
    for (axis, texture_axes) in TEXTURE_AXES.into_iter().enumerate() {
        let (next, last) = ((axis + 1) % 3, (axis + 2) % 3);
        // A plane's three points run clockwise, seen from outside.
        for (corner, steps) in [(min, [None, Some(next), Some(last)]), (max, [None, Some(last), Some(next)])] {
            let points = steps.map(|step| {
                let [x, y, z] = std::array::from_fn(|index| corner[index] + i32::from(step == Some(index)));
                format!("( {x} {y} {z} )")
            });
            let alignment = if format == MapFormat::Valve { texture_axes } else { "0 0" };
            faces += &format!("{} {texture} {alignment} 0 1 1\n", points.join(" "));
        }
    }
    format!("{{\n{faces}}}\n")
}
