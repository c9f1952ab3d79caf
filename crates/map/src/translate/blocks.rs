//! Brushes as `[[block]]` entries: what each is, by its entity and its textures, and which face has which material.

use std::collections::BTreeMap;

use systemflare_core::{Polyhedron, Vec3, map_in_parallel};

use super::movers::Lift;
use super::{Materials, Translation};
use crate::brush::{Side, Solid, bounds_of};
use crate::classes::Role;
use crate::entity::Entity;
use crate::textures::{TextureKind, kind_of_contents};
use crate::writer::{Point, Points, Quoted, Toml, rounded};
use crate::{LineError, quake};

/// A `trigger_hurt` that does less damage than this only stings in Quake.
const DEADLY_DAMAGE: f64 = 50.0;
/// The most of Quake's breakable brushes that become barriers. Any more are solid.
const MAX_BREAKABLE: usize = 64;

#[derive(Default)]
pub(super) struct Blocks {
    pub(super) toml: Toml,
    /// What can be stood on.
    pub(super) solids: Vec<Polyhedron>,
    pub(super) lifts: Vec<Lift>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum BlockKind {
    Solid,
    Scenery,
    Barrier {
        unbreakable: bool,
    },
    /// A barrier that looks like one, whatever its textures.
    Breakable,
    InvisibleWall,
    Lava,
    Pit,
}

impl Translation<'_> {
    pub(super) fn blocks(&mut self, materials: &mut Materials<'_>) -> Result<Blocks, LineError> {
        let (mut blocks, mut brushes, mut breakable) = (Blocks::default(), Vec::new(), 0);
        for entity in self.entities.clone() {
            self.report.skip_patches(entity.patches);
            let Some(mut kind) = self.block_kind(entity)? else { continue };
            if kind == BlockKind::Breakable {
                breakable += entity.brushes.len();
                kind = if breakable <= MAX_BREAKABLE { kind } else { BlockKind::Solid };
            }
            let offset = self.resting_offset(entity, &mut blocks.lifts);
            brushes.extend(entity.brushes.iter().map(|brush| (brush, offset, kind)));
        }
        let space = self.space;
        for solid in map_in_parallel(&brushes, |&(brush, offset, kind)| Ok((brush.solid(space, offset)?, kind))) {
            let Ok((solid, kind)) = solid.map_err(|warning| self.report.warn(warning)) else { continue };
            let (min, max) = bounds_of(&solid.corners);
            self.placed(min);
            self.placed(max);
            match textured_kind(&solid, kind, materials) {
                Ok(kind) => blocks.add(solid, kind, materials),
                Err(what) => self.report.skip_brushes(1, what),
            }
        }
        Ok(blocks)
    }

    /// What an entity's brushes are, unless their textures say otherwise. Reports those that nothing will use.
    fn block_kind(&mut self, entity: &Entity) -> Result<Option<BlockKind>, LineError> {
        use Role::*;
        let label = quake::family_of(&entity.class_name);
        Ok(match entity.role {
            World | Solid | Door | Lift | Train => Some(BlockKind::Solid),
            Scenery => Some(BlockKind::Scenery),
            Barrier => Some(BlockKind::Barrier { unbreakable: entity.flag("unbreakable")? }),
            Smash => Some(BlockKind::Barrier { unbreakable: false }),
            Breakable => Some(BlockKind::Breakable),
            // One that has a name is switched on by something else.
            Hurt if entity.number_or("dmg", DEADLY_DAMAGE) >= DEADLY_DAMAGE && !entity.has("targetname") => {
                Some(BlockKind::Pit)
            }
            Trap | Bounds | Pad | Portal | Teleport | Push => None,
            Hurt | Unsupported => {
                self.report.skip_entity(entity, label);
                None
            }
            Spawn | Start | Prop(_) | Core | Camera | Target | Destination | Sky | Material | Line | Gate | Dummy
            | Route | Shortcut | Item | SpareStart | Intermission => {
                self.report.skip_brushes(entity.brushes.len(), label);
                None
            }
        })
    }
}

/// What a brush of an entity of `kind` is, given its textures. The error is the word for one that is left out.
fn textured_kind(solid: &Solid<'_>, kind: BlockKind, materials: &Materials<'_>) -> Result<BlockKind, &'static str> {
    if kind == BlockKind::Pit {
        return Ok(kind);
    }
    let is_scenery = kind == BlockKind::Scenery;
    let is_masked = || solid.sides.iter().any(|side| materials.of(side.face).is_masked);
    match contents(solid, materials) {
        TextureKind::Surface if is_scenery && is_masked() => Err("see-through"),
        TextureKind::Surface => Ok(kind),
        TextureKind::Clip | TextureKind::Skip if is_scenery => Err("invisible"),
        TextureKind::Clip | TextureKind::Skip if kind == BlockKind::Solid => Ok(BlockKind::InvisibleWall),
        TextureKind::Clip | TextureKind::Skip => Ok(kind),
        TextureKind::Lava => Ok(if is_scenery { kind } else { BlockKind::Lava }),
        TextureKind::Trigger if matches!(kind, BlockKind::Barrier { .. }) => Ok(kind),
        TextureKind::Trigger => Err("trigger or hint"),
        TextureKind::Sky => Err("sky"),
        TextureKind::Water => Err("liquid"),
    }
}

/// One ordinary face makes a brush ordinary, unless sky is as large as any.
fn contents(solid: &Solid<'_>, materials: &Materials<'_>) -> TextureKind {
    use TextureKind::*;
    if let Some(kind) = solid.brush.faces.iter().find_map(|face| kind_of_contents(face.contents)) {
        return kind;
    }
    let largest = |kind: TextureKind| {
        let sides = solid.sides.iter().filter(|side| materials.of(side.face).kind == kind);
        sides.map(|side| side.area).fold(0.0, f64::max)
    };
    if largest(Sky) > 0.9 * largest(Surface) {
        return Sky;
    }
    [Surface, Lava, Water, Clip, Trigger].into_iter().find(|kind| largest(*kind) > 0.0).unwrap_or(Skip)
}

impl Blocks {
    fn add(&mut self, solid: Solid<'_>, kind: BlockKind, materials: &mut Materials<'_>) {
        let toml = self.toml.table("[[block]]", solid.brush.line);
        let is_textured = !matches!(kind, BlockKind::Breakable | BlockKind::InvisibleWall | BlockKind::Pit);
        let mut sides: Vec<&Side<'_>> = solid.sides.iter().collect();
        sides.retain(|side| is_textured && materials.of(side.face).material.is_some());
        for side in &sides {
            materials.mark_used(side.face, solid.brush.line);
        }
        let road = sides.iter().find(|side| side.normal.y > 0.5 && materials.of(side.face).is_directed);
        let turns = road.map_or(0, |side| side.face.quarter_turns);
        write_shape(&solid, turns, toml);
        write_materials(&solid, &sides, turns, materials, toml);
        match kind {
            BlockKind::Solid => toml,
            BlockKind::Scenery => toml.key("solid", false),
            BlockKind::Barrier { unbreakable: true } => toml.key("barrier", true).key("unbreakable", true),
            BlockKind::Barrier { unbreakable: false } | BlockKind::Breakable => toml.key("barrier", true),
            BlockKind::InvisibleWall => toml.key("visible", false),
            BlockKind::Lava => toml.key("deadly", true),
            BlockKind::Pit => toml.key("deadly", true).key("visible", false),
        };
        if !matches!(kind, BlockKind::Scenery | BlockKind::Lava | BlockKind::Pit) {
            self.solids.push(solid.shape);
        }
    }
}

/// `vector` in the space of a block that is turned to the left by quarter `turns`.
fn unturned(vector: Vec3, turns: u8) -> Vec3 {
    (0..turns).fold(vector, |vector, _| Vec3::new(-vector.z, vector.y, vector.x))
}

fn write_shape(solid: &Solid<'_>, turns: u8, toml: &mut Toml) {
    if solid.is_box {
        let (min, max) = bounds_of(&solid.corners);
        toml.key("center", Point((min + max) / 2.0)).key("size", Point(unturned(max - min, turns).abs()));
    } else {
        let points: Vec<Vec3> = solid.corners.iter().map(|corner| unturned(*corner, turns)).collect();
        toml.key("shape", Quoted("hull")).key("points", Points(&points));
    }
    toml.yaw(90.0 * f64::from(turns));
}

/// The material with the most area is the block's own. `sides` are those that have a material.
fn write_materials(solid: &Solid<'_>, sides: &[&Side<'_>], turns: u8, materials: &Materials<'_>, toml: &mut Toml) {
    let name = |side: &Side<'_>| materials.of(side.face).material.as_deref();
    let mut by_name: BTreeMap<&str, Vec<&Side<'_>>> = BTreeMap::new();
    for &side in sides {
        by_name.entry(name(side).unwrap_or_default()).or_default().push(side);
    }
    let area = |sides: &[&Side<'_>]| rounded(sides.iter().map(|side| side.area).sum(), 3);
    let Some((&main, _)) = by_name.iter().max_by(|a, b| area(a.1).total_cmp(&area(b.1))) else { return };
    by_name.remove(main);
    toml.key("material", Quoted(main));

    // `top` takes in every face within 50° of level, so it serves only if those agree and none is near that slope.
    let tops = || solid.sides.iter().filter(|side| side.normal.y > 0.6);
    let top = tops().next().and_then(name).filter(|top| *top != main);
    if let Some(top) = top.filter(|top| tops().all(|side| side.normal.y > 0.7 && name(side) == Some(top))) {
        toml.key("top", Quoted(top));
        by_name.entry(top).or_default().retain(|side| side.normal.y <= 0.6);
    }
    let entry = |(name, sides): (&&str, &Vec<&Side<'_>>)| {
        let directions: Vec<Vec3> =
            sides.iter().map(|side| unturned(side.normal, turns).map(|part| rounded(part, 4))).collect();
        format!("{name} = {}", Points(&directions))
    };
    let entries: Vec<String> = by_name.iter().filter(|(_, sides)| !sides.is_empty()).map(entry).collect();
    if !entries.is_empty() {
        toml.key("faces", format_args!("{{ {} }}", entries.join(", ")));
    }
}
