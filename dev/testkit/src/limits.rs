//! Generators of worst-case files for each documented limit. The benchmark `limits` uses them too.

/// One way of reaching one limit.
pub struct LimitCase {
    pub name: &'static str,
    pub limit: usize,
    /// Part of the error message for a file that is one past the limit.
    pub error: &'static str,
    /// Generates the file for a given count. The entry that passes the limit is on its last line.
    pub file: fn(usize) -> LimitFile,
}

pub enum LimitFile {
    Arena(String),
    Course(String),
    Scenario(String),
    /// A tuning, and the arena to play it in.
    Tuning(String, String),
}

impl LimitFile {
    pub fn text(&self) -> &str {
        let (Self::Arena(text) | Self::Course(text) | Self::Scenario(text) | Self::Tuning(text, _)) = self;
        text
    }
}

pub const CASES: &[LimitCase] = &[
    piece_case("boxes, spread out", |count| LimitFile::Arena(spread_boxes(count))),
    piece_case("boxes, in one place", |count| LimitFile::Arena(overlapping_boxes(count))),
    piece_case("boxes, as storeys", |count| LimitFile::Arena(storeys(count))),
    piece_case("boxes, in a chain", |count| {
        let link = |index| format!("center = [{}, -1, {}], size = [8, 2, 8]", index % 140 * 300, index / 140 * 300);
        LimitFile::Arena(arena(&[("block", blocks(count, link))]))
    }),
    LimitCase {
        name: "faces",
        limit: 200_000,
        error: "200000 faces",
        file: |count| LimitFile::Arena(cylinders(count)),
    },
    LimitCase {
        name: "barriers of 128 sides",
        limit: 128,
        error: "128 barriers",
        file: |count| LimitFile::Arena(arena(&[("block", blocks(count + 1, barrier))])),
    },
    LimitCase {
        name: "spawns, under a high roof",
        limit: 256,
        error: "256 spawns",
        file: |count| {
            let roof = blocks(2, |_| "center = [0, 900000, 0], size = [400, 2, 400]".to_owned());
            LimitFile::Arena(toml_file(&[("block", roof), ("spawn", (0..count).map(spawn).collect())]))
        },
    },
    prop_case("props, spread out", |count| LimitFile::Arena(with_props(count, |index| grid(index, 64, 2.0)))),
    prop_case("props, in a tight stack", |count| LimitFile::Arena(with_props(count, stack))),
    prop_case("props, in piles of 250", |count| LimitFile::Arena(with_props(count, |index| grid(index / 250, 4, 8.0)))),
    LimitCase {
        name: "props in one place",
        limit: 250,
        error: "250 props in one place",
        file: |count| LimitFile::Arena(with_props(count, |_| [0.0, 0.4, 0.0])),
    },
    LimitCase {
        name: "lines of 64 points",
        limit: 64,
        error: "64 lines",
        file: |count| LimitFile::Arena(long_lines(count, 64)),
    },
    LimitCase {
        name: "points in a line",
        limit: 64,
        error: "2 to 64 `points`",
        file: |count| LimitFile::Arena(long_lines(1, count)),
    },
    LimitCase { name: "traps", limit: 128, error: "128 traps", file: |count| LimitFile::Arena(long_traps(count)) },
    LimitCase {
        name: "faces, props and the rest at once",
        limit: 4000,
        error: "4000 props",
        file: |count| {
            let scaled = |limit: usize| limit * count.min(4000) / 4000;
            // As near to 200,000 faces as these come: the floor has 6, a barrier 730 and a pillar 130.
            let mut solids = blocks(scaled(1358) + 1, |index| pillar(index, 128));
            solids.extend((0..scaled(32)).map(barrier));
            LimitFile::Arena(toml_file(&[
                ("block", solids),
                ("spawn", (0..scaled(256)).map(spawn).collect()),
                ("line", (0..scaled(64)).map(|index| long_line(index, 64)).collect()),
                ("trap", (0..scaled(128)).map(long_trap).collect()),
                ("prop", (0..count).map(|index| crate_at(grid(index, 200, 1.0))).collect()),
            ]))
        },
    },
    LimitCase {
        name: "a tuning's crate size",
        limit: 1000,
        error: "`props.crate.width`",
        file: |size| {
            let tuning = format!("format = 1\nprops.crate.length = {}\nprops.crate.width = {size}", size.min(1000));
            LimitFile::Tuning(tuning, with_props(4000, |index| grid(index, 64, 2.0)))
        },
    },
    LimitCase {
        name: "a scenario's players, all tripped",
        limit: 64,
        error: "64 players",
        file: |count| {
            let player = |index| format!("position = [0, 0, {}]", index as f64 / 100.0);
            let trap = vec!["center = [0, 1, 0], size = [8, 2, 8]".to_owned()];
            LimitFile::Scenario(scenario(120, "", &[("trap", trap), ("player", (0..count).map(player).collect())]))
        },
    },
    prop_case("a scenario's props, in one place", |count| LimitFile::Scenario(prop_pile(count))),
    prop_case("a scenario's props, in flight", |count| {
        let thrown = |index| format!("{}, velocity = [0, 40, -40]", crate_at(grid(index, 64, 2.0)));
        LimitFile::Scenario(scenario(120, "", &[("player", observer()), ("prop", (0..count).map(thrown).collect())]))
    }),
    LimitCase {
        name: "a scenario's ticks",
        limit: 432_000,
        error: "`ticks`",
        file: |count| LimitFile::Scenario(format!("{}\nticks = {count}", toml_file(&[("player", observer())]))),
    },
    LimitCase {
        name: "keys and values, as inputs",
        limit: 400_000,
        error: "400000 keys",
        file: |count| {
            // The rest of the file has 8, a span has 5, and each comma in the comment has 1.
            let spans: String =
                (0..count / 5 - 2).map(|index| format!("{{from={},to=12000}},", index % 9000)).collect();
            let head = "format = 1\nticks = 12000\n[[player]]\nposition = [0, 0, 0]";
            LimitFile::Scenario(format!("{head}\ninput = [{spans}] #{}", ",".repeat(count % 5 + 2)))
        },
    },
    LimitCase {
        name: "bytes",
        limit: 12 << 20,
        error: "12 MiB",
        file: |count| {
            let text = spread_boxes(100) + "\n#";
            LimitFile::Arena("\n".repeat(count - text.len()) + &text)
        },
    },
    LimitCase { name: "a course's goals", limit: 64, error: "64 goals", file: |count| course("goal", count) },
    LimitCase { name: "a course's legs", limit: 1000, error: "1000 legs", file: |count| course("route", count) },
    LimitCase { name: "a course's launchers", limit: 8, error: "8 launchers", file: |count| course("launcher", count) },
];

const fn piece_case(name: &'static str, file: fn(usize) -> LimitFile) -> LimitCase {
    LimitCase { name, limit: 20_000, error: "20000 convex pieces", file }
}

const fn prop_case(name: &'static str, file: fn(usize) -> LimitFile) -> LimitCase {
    LimitCase { name, limit: 4000, error: "4000 props", file }
}

/// Lists of tables under their keys. Each table is written as its keys, with no braces.
type Lists<'a> = [(&'a str, Vec<String>)];

fn toml_lists(lists: &Lists) -> String {
    let list = |(key, tables): &(&str, Vec<String>)| format!("\n{key} = [\n{{ {} }}]", tables.join(" },\n{ "));
    lists.iter().map(list).collect()
}

fn toml_file(entries: &Lists) -> String {
    format!("format = 1{}", toml_lists(entries))
}

fn arena(entries: &Lists) -> String {
    toml_file(&[&[("spawn", (0..8).map(|index| spawn(index * 2)).collect())], entries].concat())
}

fn scenario(ticks: u32, keys: &str, entries: &Lists) -> String {
    format!("format = 1\nticks = {ticks}\n{keys}{}", toml_lists(entries))
}

/// A floor, and more to make `count`.
fn blocks(count: usize, block: impl Fn(usize) -> String) -> Vec<String> {
    ["center = [0, -1, 0], size = [400, 2, 400]".to_owned()].into_iter().chain((0..count - 1).map(block)).collect()
}

fn spawn(index: usize) -> String {
    format!("position = [{}, 0, {}]", (index % 16) as f64 * 2.0 - 16.0, 20 + index / 16 * 2)
}

/// A player with a view of everything that the files add.
pub const OBSERVER: &str = "position = [0, 0, 20]";

fn observer() -> Vec<String> {
    vec![OBSERVER.to_owned()]
}

/// Rows on the floor, from the origin toward -Z.
fn grid(index: usize, columns: usize, spacing: f64) -> [f64; 3] {
    [((index % columns) as f64 - (columns / 2) as f64) * spacing, 0.4, (index / columns) as f64 * -spacing]
}

fn spread_position(index: usize) -> [f64; 3] {
    let [x, y, z] = grid(index, 192, 2.0);
    [x, y, z / 2.0 - 40.0]
}

/// Ten high and ten wide, and as long as it takes.
fn stack(index: usize) -> [f64; 3] {
    let [x, y, z] = grid(index / 10, 10, 0.8);
    [x, y + (index % 10) as f64 * 0.8, z]
}

pub fn spread_boxes(count: usize) -> String {
    arena(&[("block", blocks(count, |index| format!("center = {:?}, size = [1, 1, 1]", spread_position(index))))])
}

pub fn overlapping_boxes(count: usize) -> String {
    let turned = |index| format!("center = [0, 1, -100], size = [10, 2, 10], yaw = {:.2}", index as f64 * 0.37);
    arena(&[("prop", vec![crate_at([0.0, 3.0, -100.0])]), ("block", blocks(count, turned))])
}

/// A tower, and a spawn as high as its top, so that the nav grid covers all of it.
pub fn storeys(count: usize) -> String {
    let spawns = vec![spawn(0), format!("position = [0, {}, 0]", count * 2)];
    let storey = |index| format!("center = [0, {}, -100], size = [40, 0.1, 40]", index * 2 + 2);
    toml_file(&[("spawn", spawns), ("block", blocks(count, storey))])
}

fn pillar(index: usize, sides: usize) -> String {
    let [x, _, z] = grid(index, 64, 5.0);
    format!("shape = 'cylinder', sides = {sides}, center = [{x}, 3, {}], size = [3, 6, 3]", z - 20.0)
}

/// The floor has 6 faces, and a cylinder 2 more than its sides.
pub fn cylinders(faces: usize) -> String {
    let (count, faces) = ((faces - 6).div_ceil(130), faces - 6);
    let sides = |index| faces / count + usize::from(index < faces % count) - 2;
    arena(&[("prop", vec![crate_at([0.0, 7.0, -20.0])]), ("block", blocks(count + 1, |it| pillar(it, sides(it))))])
}

fn barrier(index: usize) -> String {
    let [x, _, z] = grid(index, 16, 14.0);
    format!("shape = 'cylinder', sides = 128, center = [{x}, 16, {z}], size = [12, 1, 12], pitch = 90, barrier = true")
}

fn crate_at([x, y, z]: [f64; 3]) -> String {
    format!("kind = 'crate', position = [{x:.2}, {y:.2}, {z:.2}]")
}

fn with_props(count: usize, place: impl Fn(usize) -> [f64; 3]) -> String {
    let props = (0..count).map(|index| crate_at(place(index))).collect();
    arena(&[("block", blocks(1, |_| String::new())), ("prop", props)])
}

pub fn prop_pile(count: usize) -> String {
    let pile = vec![crate_at([0.0, 0.4, 0.0]); count];
    scenario(120, "tuning.debris.limit = 10000", &[("player", observer()), ("prop", pile)])
}

/// Back and forth past the observer's eye, 1,800,000 AU each way.
fn long_line(index: usize, points: usize) -> String {
    let point = |step: usize| {
        let (sin, cos) = ((index * 64 + step) as f64 * 1e-4).sin_cos();
        let extent = [900_000.0, -900_000.0][step % 2];
        format!("[{:.0}, {}, {:.0}]", sin * extent, 2 + step % 7, cos * extent)
    };
    format!("points = [{}]", (0..points).map(point).collect::<Vec<_>>().join(", "))
}

pub fn long_lines(count: usize, points: usize) -> String {
    let lines = (0..count).map(|index| long_line(index, points)).collect();
    arena(&[("block", blocks(1, |_| String::new())), ("line", lines)])
}

/// Overhead, from just behind the observer to far ahead.
fn long_trap(index: usize) -> String {
    format!("center = [{}, 4, -499950], size = [10, 4, 1000000]", index as f64 / 128.0)
}

pub fn long_traps(count: usize) -> String {
    arena(&[("block", blocks(1, |_| String::new())), ("trap", (0..count).map(long_trap).collect())])
}

/// A straight run, with `count` of the list under `key`.
fn course(key: &str, count: usize) -> LimitFile {
    let along = |index: usize, of: usize| -(((index + 1) * 3000 / of) as f64);
    let entry = |list: &str, index: usize, of: usize| match list {
        "goal" => format!("gate = [0, 3, {}]", along(index, of) * 0.9),
        "route" => format!("to = [0, 0, {}]", along(index, of)),
        _ => format!("position = [30, 9, {}], speed = 0.2, every = 0.5, reach = 3000", along(index, of)),
    };
    let list = |(list, of): (&'static str, usize)| (list, (0..of).map(|index| entry(list, index, of)).collect());
    let mut entries = [("goal", 1), ("route", 1), ("launcher", 1)];
    entries.sort_by_key(|(list, _)| *list == key);
    entries[2].1 = count;
    let ground = [("spawn", observer()), ("block", vec!["center = [0, -1, 0], size = [99, 2, 8000]".to_owned()])];
    LimitFile::Course(format!("{}\n[course]{}", toml_file(&ground), toml_lists(&entries.map(list))))
}
