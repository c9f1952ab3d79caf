//! Turns a parsed map's entities into TOML, one kind of entry at a time.

mod blocks;
mod course;
mod floors;
mod header;
mod layers;
mod materials;
mod movers;
mod paths;
mod places;
mod report;
mod triggers;

use std::collections::BTreeMap;

use floors::Floors;
use materials::Materials;
use report::Report;
use systemflare_core::{Tuning, Vec3};

use crate::brush::{Solid, Space, bounds_of};
use crate::classes::Role;
use crate::entity::Entity;
use crate::parse::Map;
use crate::writer::Toml;
use crate::{LineError, quake};

/// Quake's `spawnflags` that take an entity out of a deathmatch, and out of a game at normal skill.
const NOT_IN_DEATHMATCH: u32 = 2048;
const NOT_AT_NORMAL_SKILL: u32 = 512;

/// What every step of a translation shares.
struct Translation<'a> {
    /// Those that take part, in the file's order.
    entities: Vec<&'a Entity>,
    world: &'a Entity,
    by_name: BTreeMap<&'a str, &'a Entity>,
    space: Space,
    /// The standard one, whatever the map is played under.
    tuning: Tuning,
    is_course: bool,
    /// The corners of the box round everything placed so far.
    extent: (Vec3, Vec3),
    report: Report,
}

/// `default_name` is for a map that gives none.
pub(crate) fn translate(map: &Map, default_name: &str) -> Result<(Toml, Report), LineError> {
    let mut translation = Translation::new(map)?;
    let mut materials = Materials::new(&map.textures, translation.with_role(Role::Material));
    let blocks = translation.blocks(&mut materials)?;
    let mut floors = Floors::new(&blocks.solids, &translation.tuning);

    let mut entries = Toml::default();
    translation.spawns(&mut floors, &mut entries)?;
    translation.props(&mut floors, &mut entries)?;
    translation.speed_lines(&mut entries)?;
    translation.triggers(&mut floors, &mut entries)?;
    translation.lift_pads(&blocks.lifts, &mut entries);
    let course = translation.course(&mut floors)?;

    let mut toml = translation.header(default_name)?;
    for part in [materials.tables()?, entries, course, blocks.toml] {
        toml.append(part);
    }
    Ok((toml, translation.report))
}

impl<'a> Translation<'a> {
    fn new(map: &'a Map) -> Result<Self, LineError> {
        let world = map.entities.iter().find(|entity| entity.role == Role::World);
        let world = world.ok_or_else(|| LineError::new(1, "a map needs a `worldspawn` entity"))?;
        let scale = world.number("_scale")?.filter(|scale| (0.01..=100.0).contains(scale));
        let scale = scale.ok_or_else(|| world.expected("_scale", "from 0.01 to 100"))?;

        let mut report = Report::default();
        let mut entities = layers::exported(&map.entities, world, &mut report);
        let is_deathmatch = entities.iter().any(|entity| entity.role == Role::Spawn);
        let absent = if is_deathmatch { NOT_IN_DEATHMATCH } else { NOT_AT_NORMAL_SKILL };
        let is_absent = |entity: &mut &Entity| !quake::is_world(&entity.class_name) && entity.has_spawn_flag(absent);
        for entity in entities.extract_if(.., is_absent) {
            report.skip_entity(entity, "for another mode");
        }
        let mut by_name = BTreeMap::new();
        let is_point = |entity: &&&Entity| matches!(entity.role, Role::Target | Role::Destination);
        // Quake maps give one name to several entities, and a plain point is then what a reference means.
        for &entity in entities.iter().filter(is_point).chain(&entities) {
            if let Some(name) = entity.text("targetname") {
                by_name.entry(name).or_insert(entity);
            }
        }
        let is_course = entities.iter().any(|entity| entity.role.is_goal());
        let (space, tuning, extent) = (Space { scale }, Tuning::default(), bounds_of([]));
        Ok(Self { entities, world, by_name, space, tuning, is_course, extent, report })
    }

    fn with_role(&self, role: Role) -> Vec<&'a Entity> {
        self.entities.iter().copied().filter(|entity| entity.role == role).collect()
    }

    /// The first of a kind that a map has one of. Any others are reported.
    fn first(&mut self, role: Role) -> Option<&'a Entity> {
        let entities = self.with_role(role);
        for spare in entities.iter().skip(1) {
            self.report.skip_entity(spare, &format!("spare {}", spare.class_name));
        }
        entities.first().copied()
    }

    /// Makes the automatic bounds take in `point`, and returns it.
    fn placed(&mut self, point: Vec3) -> Vec3 {
        self.extent = (self.extent.0.inf(&point), self.extent.1.sup(&point));
        point
    }

    /// The entity that `key` names, if `entity` has that key.
    fn referred_to(&self, entity: &Entity, key: &str) -> Result<Option<&'a Entity>, LineError> {
        let missing = || entity.expected(key, "another entity's `targetname`");
        entity.text(key).map(|name| self.by_name.get(name).copied().ok_or_else(missing)).transpose()
    }

    /// The origin of the entity that `key` names, or the middle of its first brush.
    fn point_referred_to(&self, entity: &Entity, key: &str) -> Result<Option<Vec3>, LineError> {
        self.referred_to(entity, key)?.map(|other| other.position(self.space)).transpose()
    }

    /// The shapes of an entity's brushes. Each bad one is reported.
    fn solids(&mut self, entity: &'a Entity) -> Vec<Solid<'a>> {
        let solids = entity.brushes.iter().map(|brush| brush.solid(self.space, Vec3::zeros()));
        solids.filter_map(|solid| solid.map_err(|warning| self.report.warn(warning)).ok()).collect()
    }
}
