//! Spawns and props.

use systemflare_core::math::UP;
use systemflare_core::{PropKind, Vec3};

use super::{Floors, Translation};
use crate::LineError;
use crate::classes::Role;
use crate::entity::Entity;
use crate::writer::{Point, Quoted, Toml};

/// How far a player's origin is above the feet, in map units.
const PLAYER_ORIGIN: f64 = 24.0;
/// The most of a Quake map's weapons and items that become props.
const MAX_ITEMS: usize = 200;
/// Quake's items that are boxes, whose origin is at a corner.
const BOXED_ITEMS: [&str; 6] =
    ["item_health", "item_shells", "item_spikes", "item_rockets", "item_cells", "misc_explobox"];
const BOXED_ITEM_CENTER: [f64; 3] = [16.0, 16.0, 0.0];
/// The room that a prop needs round it, in AU.
const PROP_ROOM: f64 = 0.62;

impl Translation<'_> {
    /// The feet of a player whose origin is at `origin`.
    pub(super) fn feet_below(&self, origin: Vec3) -> Vec3 {
        origin - UP * self.space.length(PLAYER_ORIGIN)
    }

    /// An arena has the deathmatch spawns, as in Quake, or else all the starts. A course has one start.
    pub(super) fn spawns(&mut self, floors: &mut Floors, toml: &mut Toml) -> Result<(), LineError> {
        let [deathmatch, starts, spare] = [Role::Spawn, Role::Start, Role::SpareStart].map(|role| self.with_role(role));
        let (all, count) = match (self.is_course, deathmatch.len()) {
            (true, _) => ([starts, deathmatch, spare].concat(), 1),
            (false, 0) => ([starts, spare].concat(), usize::MAX),
            (false, count) => ([deathmatch, starts, spare].concat(), count),
        };
        if all.is_empty() {
            let cause = "a map needs an `info_player_deathmatch` or an `info_player_start`";
            return Err(LineError::new(self.world.line, cause));
        }
        let (used, unused) = all.split_at(count.min(all.len()));
        for spawn in used {
            let feet = floors.stand(self.feet_below(spawn.origin(self.space)?));
            toml.table("[[spawn]]", spawn.line).key("position", Point(self.placed(feet))).yaw(spawn.facing()?.yaw);
        }
        for spawn in unused {
            self.report.skip_entity(spawn, "spare start");
        }
        Ok(())
    }

    /// A map that has no props of its own gets a shard for each of Quake's weapons, and a crate for each item.
    pub(super) fn props(&mut self, floors: &mut Floors, toml: &mut Toml) -> Result<(), LineError> {
        let mut room_for_items = MAX_ITEMS;
        for entity in self.entities.clone() {
            if let Role::Prop(kind) = entity.role {
                let (position, yaw) = (entity.origin(self.space)?, entity.facing()?.yaw);
                self.write_prop(kind, position, entity, toml).yaw(yaw);
                room_for_items = 0;
            }
        }
        for (index, item) in self.with_role(Role::Item).into_iter().enumerate() {
            let (name, kind) = if item.class_name.starts_with("weapon_") {
                ("shard", PropKind::Shard)
            } else {
                ("crate", PropKind::Crate)
            };
            match (index < room_for_items).then(|| self.floor_under_item(item, floors)).flatten() {
                Some(floor) => _ = self.write_prop(name, floor + UP * self.tuning.prop(kind).width / 2.0, item, toml),
                None => self.report.skip_entity(item, "item"),
            }
        }
        Ok(())
    }

    fn floor_under_item(&self, item: &Entity, floors: &mut Floors) -> Option<Vec3> {
        let offset = if BOXED_ITEMS.contains(&item.class_name.as_str()) { BOXED_ITEM_CENTER } else { [0.0; 3] };
        floors.floor_for(item.origin(self.space).ok()? + self.space.point(offset), PROP_ROOM)
    }

    fn write_prop<'t>(&mut self, kind: &str, position: Vec3, entity: &Entity, toml: &'t mut Toml) -> &'t mut Toml {
        toml.table("[[prop]]", entity.line).key("kind", Quoted(kind)).key("position", Point(self.placed(position)))
    }
}
