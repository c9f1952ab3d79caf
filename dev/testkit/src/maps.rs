//! Writes small `.map` files, and one as large as is asked for. Coordinates are the map's own: 32 to an AU, with Z up.

/// A face in the Standard format, through three points that run clockwise from outside.
pub fn face(points: [[f64; 3]; 3], texture: &str) -> String {
    let points: String = points.iter().map(|[x, y, z]| format!("( {x} {y} {z} ) ")).collect();
    format!("{points}{texture} 0 0 0 1 1\n")
}

/// An upright prism on an anticlockwise `outline`. `textures` are those of its top, its bottom, and then of each wall;
/// the last is repeated.
pub fn prism(outline: &[[f64; 2]], [bottom, top]: [f64; 2], textures: &[&str]) -> String {
    let mut planes = vec![
        [[1.0, 0.0, top], [0.0, 0.0, top], [0.0, 1.0, top]],
        [[0.0, 1.0, bottom], [0.0, 0.0, bottom], [1.0, 0.0, bottom]],
    ];
    let walls = outline.iter().zip(outline.iter().cycle().skip(1));
    planes.extend(walls.map(|(&[x, y], &[next_x, next_y])| [[next_x, next_y, bottom], [x, y, bottom], [x, y, top]]));
    let texture = |index: usize| textures[index.min(textures.len() - 1)];
    format!(
        "{{\n{}}}\n",
        planes.into_iter().enumerate().map(|(at, plane)| face(plane, texture(at))).collect::<String>()
    )
}

/// A box, eight lines long.
pub fn cuboid(min: [i32; 3], max: [i32; 3], texture: &str) -> String {
    let [[left, front, bottom], [right, back, top]] = [min, max].map(|corner| corner.map(f64::from));
    prism(&[[left, front], [right, front], [right, back], [left, back]], [bottom, top], &[texture])
}

/// `keys` is written `key=value; key=value`.
pub fn entity(class: &str, keys: &str, brushes: &str) -> String {
    let pairs = keys.split("; ").filter_map(|pair| pair.split_once('='));
    let keys: String = pairs.map(|(key, value)| format!("\"{key}\" \"{value}\"\n")).collect();
    format!("{{\n\"classname\" \"{class}\"\n{keys}{brushes}}}\n")
}

/// A floor 64 AU across with its top at 0, then `brushes`, which start on line 11 if `world_keys` is empty. There is a
/// spawn at [0, 0, 20], and then come `entities`.
pub fn yard(world_keys: &str, brushes: &str, entities: &str) -> String {
    let floor = cuboid([-1024, -1024, -32], [1024, 1024, 0], "slate");
    let spawn = entity("info_player_deathmatch", "origin=0 -640 24; angle=90", "");
    entity("worldspawn", world_keys, &(floor + brushes)) + &spawn + entities
}

/// A town of `brushes` in all: boxes, and turned prisms of three to eight sides, each with three textures.
pub fn town(brushes: usize) -> String {
    const SPACING: f64 = 160.0;
    let columns = (brushes as f64).sqrt().ceil() as usize;
    let house = |index: usize| {
        let [x, y] = [index % columns, index / columns].map(|place| place as f64 * SPACING);
        let (sides, turn) =
            if index.is_multiple_of(2) { (4, 0.125) } else { (3 + index / 2 % 6, index as f64 * 0.618) };
        let corner = |corner: usize| {
            let (sin, cos) = ((corner as f64 / sides as f64 + turn) * std::f64::consts::TAU).sin_cos();
            [(x + cos * 48.0).round(), (y + sin * 48.0).round()]
        };
        let wall = format!("brick{}", index % 40);
        prism(
            &(0..sides).map(corner).collect::<Vec<_>>(),
            [0.0, 32.0 * (1 + index % 7) as f64],
            &["metal1", "rock", &wall],
        )
    };
    let far = (columns as f64 * SPACING) as i32;
    let ground = cuboid([-256, -256, -32], [far, far, 0], "ground1");
    let spawn = |index: i32| entity("info_player_deathmatch", &format!("origin={} 80 24", 80 + index * 160), "");
    let world = entity("worldspawn", "message=Town", &(ground + &(1..brushes).map(house).collect::<String>()));
    world + &(0..8).map(spawn).collect::<String>()
}

/// The same map in the Valve 220 format.
pub fn as_valve(map: &str) -> String {
    map.replace(" 0 0 0 1 1\n", " [ 1 -2.22045e-16 0 -0 ] [ 0 -1 0 16 ] -0 1 1\n")
}
