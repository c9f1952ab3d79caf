//! The table of our entity classes. The reader takes each one's role, keys and defaults from it, and an editor's entity
//! definitions are made from it.

#[derive(Debug)]
pub struct EntityClass {
    pub name: &'static str,
    pub help: &'static str,
    pub form: EntityForm,
    /// Its colour in an editor.
    pub color: [u8; 3],
    pub keys: &'static [EntityKey],
    pub(crate) role: Role,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EntityForm {
    /// The one entity that holds the map's own keys and brushes.
    World,
    Brush,
    /// Its box in an editor, about its origin, in map units.
    Point {
        min: [i32; 3],
        max: [i32; 3],
    },
}

#[derive(Debug)]
pub struct EntityKey {
    pub name: &'static str,
    pub kind: KeyKind,
    /// What the reader takes when the key is absent. Empty if there is none.
    pub default: &'static str,
    pub help: &'static str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KeyKind {
    Text,
    Integer,
    Number,
    /// Degrees anticlockwise from +X.
    Angle,
    /// `#RRGGBB`, or red, green and blue from 0 to 255.
    Color,
    /// 0 or 1.
    Flag,
    Choice(&'static [&'static str]),
    /// The name that other entities refer to this one by.
    Name,
    /// Another entity's name.
    Reference,
}

/// What the reader makes of an entity. Those from `Push` on are only for Quake's classes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    World,
    Solid,
    Scenery,
    Barrier,
    Spawn,
    Start,
    Prop(&'static str),
    Core,
    Camera,
    Target,
    Destination,
    Sky,
    Material,
    Line,
    Trap,
    Bounds,
    Hurt,
    Pad,
    Portal,
    Teleport,
    Gate,
    Dummy,
    Smash,
    Route,
    Shortcut,
    Push,
    Door,
    Lift,
    Train,
    Breakable,
    Item,
    SpareStart,
    Intermission,
    Unsupported,
}

const fn key(name: &'static str, kind: KeyKind, default: &'static str, help: &'static str) -> EntityKey {
    EntityKey { name, kind, default, help }
}

const fn cube(half: i32) -> EntityForm {
    EntityForm::Point { min: [-half; 3], max: [half; 3] }
}

const fn class(
    name: &'static str,
    role: Role,
    (form, color): (EntityForm, [u8; 3]),
    help: &'static str,
    keys: &'static [EntityKey],
) -> EntityClass {
    EntityClass { name, help, form, color, keys, role }
}

use EntityForm::Brush;
use KeyKind::{Angle, Choice, Color, Flag, Integer, Name, Number, Reference, Text};

/// As in Quake, a player's origin is 24 units above the feet.
const PLAYER: EntityForm = EntityForm::Point { min: [-16, -16, -24], max: [16, 16, 32] };
const FEET: EntityForm = EntityForm::Point { min: [-16, -16, 0], max: [16, 16, 56] };
const WAYPOINT: EntityForm = EntityForm::Point { min: [-8, -8, 0], max: [8, 8, 16] };
const SHARD: EntityForm = EntityForm::Point { min: [-20, -4, -4], max: [20, 4, 4] };

const GREY: [u8; 3] = [0xB0, 0xB4, 0xC0];
const GREEN: [u8; 3] = [0x50, 0xD8, 0x70];
const AMBER: [u8; 3] = [0xFF, 0xB0, 0x20];
const CYAN: [u8; 3] = [0x40, 0xE8, 0xFF];
const PINK: [u8; 3] = [0xFF, 0x20, 0x60];
const VIOLET: [u8; 3] = [0x8A, 0x5C, 0xFF];

const ANGLE: EntityKey = key("angle", Angle, "0", "The way it faces");
const NAME: EntityKey = key("targetname", Name, "", "Its name");
const ORDER: EntityKey = key("order", Integer, "0", "Goals are listed by this, and then as in the file");

const PATTERNS: &[&str] = &[
    "panels", "plain", "lane", "hazard", "cells", "bricks", "planks", "hex", "rock", "foliage", "glass", "ribs",
    "checker", "plates", "sand", "windows",
];
const LEG_ACTIONS: &[&str] = &[
    "rush", "run", "coast", "dash", "jump", "boost", "turbo", "ride", "disarm", "swing", "hook", "reel", "pad",
    "portal", "stomp", "rail", "fetch", "throw", "whip", "reroute", "catch", "tether", "fight",
];
const LEG_KEYS: &[EntityKey] = &[
    NAME,
    key("target", Reference, "", "The next leg"),
    key("do", Choice(LEG_ACTIONS), "rush", "How the pacemaker gets here, or what it does to this point"),
    key("at", Reference, "", "What it aims at on the way, such as where to hook"),
    key("shoot", Reference, "", "What it fires the rail at, from this leg on"),
];

#[rustfmt::skip]
pub const ENTITIES: &[EntityClass] = &[
    class("worldspawn", Role::World, (EntityForm::World, GREY), "The map itself", &[
        key("message", Text, "", "Its name; the file's if empty"),
        key("about", Text, "", "One sentence for the menu"),
        key("players", Text, "", "How many it suits: the fewest and the most, such as 2 4"),
        key("_scale", Number, "1", "AU to each 32 units"),
        key("set", Integer, "", "A trial's set, from 1 to 4"),
        key("move", Text, "", "The move that a trial is about"),
    ]),
    class("info_player_deathmatch", Role::Spawn, (PLAYER, GREEN), "A spawn. It drops to its floor", &[ANGLE]),
    class("info_player_start", Role::Start, (PLAYER, GREEN), "A course's start, or a spawn if there is no other", &[
        ANGLE,
    ]),
    class("prop_crate", Role::Prop("crate"), (cube(13), AMBER), "A crate to throw", &[ANGLE]),
    class("prop_shard", Role::Prop("shard"), (SHARD, AMBER), "A shard to throw", &[ANGLE]),
    class("info_core", Role::Core, (cube(16), AMBER), "Where the core starts in a core run", &[]),
    class("info_camera", Role::Camera, (cube(8), GREY), "The view that pictures the map in menus", &[
        key("target", Reference, "", "What it looks at"),
        key("angles", Text, "0 0 0", "Pitch (down), yaw and roll, if it has no target"),
    ]),
    class("info_target", Role::Target, (cube(8), GREY), "A point for other entities to refer to", &[NAME, ANGLE]),
    class("env_sky", Role::Sky, (cube(16), VIOLET), "The sky and the light", &[
        key("zenith", Color, "#23407C", "The sky overhead"),
        key("upper", Color, "#4F7CB8", "The sky high up"),
        key("lower", Color, "#A4B8D4", "The sky low down"),
        key("horizon", Color, "#F2DCC0", "The sky at the horizon"),
        key("sun", Color, "#FFE8CC", "Direct light"),
        key("shade", Color, "#B0B6D0", "Ambient light"),
        key("angle", Angle, "215", "Toward the sun"),
        key("sun_pitch", Number, "55", "The sun's height, from 5 to 85 degrees"),
        key("fill", Number, "", "The share of sunlight that reaches shadow, from 0 to 1; automatic if empty"),
    ]),
    class("info_material", Role::Material, (cube(8), VIOLET), "Sets how one texture looks in the game", &[
        key("name", Text, "", "The texture"),
        key("color", Color, "", "Its colour"),
        key("pattern", Choice(PATTERNS), "", "Its pattern"),
        key("glow", Number, "", "From 0 to 1"),
        key("trim", Color, "", "The colour of a line along its edges"),
        key("trim_glow", Number, "", "From 0 to 1"),
        key("anchor", Flag, "0", "A hook that just misses snaps to it"),
    ]),
    class("path_line", Role::Line, (cube(8), CYAN), "A point of a speed line, where the rider's feet go", &[
        NAME,
        key("target", Reference, "", "The next point. Going back to the first makes a loop"),
    ]),
    class("func_detail", Role::Solid, (Brush, GREY), "Solid, as the world's own brushes are", &[]),
    class("func_scenery", Role::Scenery, (Brush, GREY), "Drawn, but stops nothing and takes no hook", &[]),
    class("func_barrier", Role::Barrier, (Brush, AMBER), "Each brush shatters when hit at Chained", &[
        key("unbreakable", Flag, "0", "Looks like a barrier, but never breaks"),
    ]),
    class("trigger_trap", Role::Trap, (Brush, PINK), "A box of beams that knocks a player down", &[]),
    class("trigger_hurt", Role::Hurt, (Brush, PINK), "Invisible, and deadly to touch", &[]),
    class("trigger_bounds", Role::Bounds, (Brush, PINK), "A player who leaves this box dies", &[]),
    class("trigger_pad", Role::Pad, (Brush, CYAN), "A launch pad", &[
        key("target", Reference, "", "Where the feet come down"),
        key("clearance", Number, "4", "The flight's top above its higher end, in AU"),
        key("velocity", Text, "0 0 0.3", "X, Y and Z in multiples of Terminal, if it has no target"),
    ]),
    class("trigger_portal", Role::Portal, (Brush, VIOLET), "A doorway that keeps speed and direction", &[
        NAME,
        key("angle", Angle, "0", "The way that a player travels going in; -1 is up and -2 down"),
        key("target", Reference, "", "The exit: another portal, or an info_target at its centre that faces the way out"),
        key("two_way", Flag, "0", "The exit leads back here"),
        key("color", Color, "", "Its colour; automatic if empty"),
    ]),
    class("trigger_teleport", Role::Teleport, (Brush, VIOLET), "A portal that is entered from any side", &[
        key("target", Reference, "", "An info_teleport_destination"),
    ]),
    class("info_teleport_destination", Role::Destination, (FEET, VIOLET), "Where a trigger_teleport leads", &[
        NAME,
        ANGLE,
    ]),
    class("goal_gate", Role::Gate, (cube(32), CYAN), "A ring to pass through. Any goal makes the map a course", &[
        ORDER,
        key("angle", Angle, "0", "The way through"),
        key("radius", Number, "10", "In AU, from 1 to 100"),
        key("speed", Choice(&["chained", "high"]), "", "The least speed that counts"),
    ]),
    class("goal_dummy", Role::Dummy, (PLAYER, PINK), "A dummy to take out", &[
        NAME,
        ORDER,
        ANGLE,
        key("armored", Flag, "0", "Takes a lethal hit, or several rails"),
    ]),
    class("goal_smash", Role::Smash, (Brush, AMBER), "A barrier to shatter", &[NAME, ORDER]),
    class("path_route", Role::Route, (WAYPOINT, GREEN), "A leg of the pacemaker's obvious line", LEG_KEYS),
    class("path_shortcut", Role::Shortcut, (WAYPOINT, AMBER), "A leg of the pacemaker's shortcut", LEG_KEYS),
];
