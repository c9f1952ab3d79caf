//! Traps, pads and portals. Each brush of a trigger becomes the box round it.

use systemflare_core::math::horizontal;
use systemflare_core::{Aim, Vec3};

use super::{Floors, Translation};
use crate::LineError;
use crate::brush::{Solid, bounds_of, game_axes};
use crate::classes::Role;
use crate::entity::{Entity, Facing};
use crate::writer::{Number, Point, Quoted, Toml, rounded};

/// The fastest that a pad made from Quake's entities throws, as a multiple of Terminal. Drag shortens a faster flight.
pub(super) const MAX_PUSH: f64 = 0.9;
/// In map units a second, each second.
const QUAKE_GRAVITY: f64 = 800.0;
/// A `trigger_push` gives ten times its `speed`, in map units a second.
const PUSH_FACTOR: f64 = 10.0;
const DEFAULT_PUSH_SPEED: f64 = 1000.0;

/// An oriented box.
struct Volume {
    center: Vec3,
    size: Vec3,
    facing: Facing,
}

impl Volume {
    fn around(solid: &Solid<'_>, facing: Facing) -> Self {
        let [right, up, forward] = facing.axes();
        let to_local = |corner: &Vec3| Vec3::new(right.dot(corner), up.dot(corner), forward.dot(corner));
        let (min, max) = bounds_of(&solid.corners.iter().map(to_local).collect::<Vec<_>>());
        let middle = (min + max) / 2.0;
        Self { center: right * middle.x + up * middle.y + forward * middle.z, size: max - min, facing }
    }

    /// The smallest upright box that is square to the axes or to one of the solid's walls.
    fn upright(solid: &Solid<'_>) -> Self {
        let walls = solid.sides.iter().filter(|side| side.normal.y.abs() < 0.5);
        let yaws = walls.map(|side| rounded(Aim::from_direction(horizontal(side.normal)).yaw(), 4).rem_euclid(90.0));
        yaws.map(|yaw| Self::around(solid, Facing { yaw, pitch: 0.0 })).fold(
            Self::around(solid, Facing::default()),
            |best, other| {
                if other.size.product() < 0.99 * best.size.product() { other } else { best }
            },
        )
    }

    fn write<'t>(&self, header: &str, solid: &Solid<'_>, toml: &'t mut Toml) -> &'t mut Toml {
        toml.table(header, solid.brush.line).key("center", Point(self.center)).key("size", Point(self.size));
        toml.yaw(self.facing.yaw)
    }
}

impl<'a> Translation<'a> {
    pub(super) fn triggers(&mut self, floors: &mut Floors, toml: &mut Toml) -> Result<(), LineError> {
        for trap in self.with_role(Role::Trap) {
            for solid in self.solids(trap) {
                Volume::upright(&solid).write("[[trap]]", &solid, toml);
            }
        }
        for pad in self.with_role(Role::Pad) {
            self.pad(pad, toml)?;
        }
        for push in self.with_role(Role::Push) {
            self.push(push, toml);
        }
        for portal in self.with_role(Role::Portal) {
            self.portal(portal, toml)?;
        }
        for teleport in self.with_role(Role::Teleport) {
            self.teleport(teleport, floors, toml)?;
        }
        Ok(())
    }

    fn pad(&mut self, pad: &'a Entity, toml: &mut Toml) -> Result<(), LineError> {
        let target = self.point_referred_to(pad, "target")?.map(|target| self.placed(target));
        for solid in self.solids(pad) {
            Volume::upright(&solid).write("[[pad]]", &solid, toml);
            if let Some(target) = target {
                toml.at(pad.line_of("target")).key("target", Point(target));
                pad.copy_keys(&["clearance"], toml)?;
            } else {
                let velocity = game_axes(pad.numbers("velocity")?.unwrap_or_default());
                toml.at(pad.line_of("velocity")).key("velocity", Point(velocity));
            }
        }
        Ok(())
    }

    /// Quake's has a direction and a speed. Quake 3's has a target, which is the top of the flight.
    fn push(&mut self, push: &'a Entity, toml: &mut Toml) {
        let apex = self.point_referred_to(push, "target").ok().flatten();
        let target = apex.map(|apex| self.placed(self.feet_below(apex)));
        // The flight keeps its shape if the speed goes with the root of gravity.
        let gravity_ratio = self.tuning.scale(self.tuning.gravity) / self.space.length(QUAKE_GRAVITY);
        let speed = self.space.length(PUSH_FACTOR * push.number_or("speed", DEFAULT_PUSH_SPEED)) * gravity_ratio.sqrt();
        let speed = (speed.abs() / self.tuning.terminal).clamp(0.01, MAX_PUSH).copysign(speed);
        let velocity = push.facing().unwrap_or_default().forward() * speed;
        for solid in self.solids(push) {
            Volume::upright(&solid).write("[[pad]]", &solid, toml);
            match target {
                Some(target) => toml.key("target", Point(target)).key("clearance", 0),
                None => toml.key("velocity", Point(velocity.map(|part| rounded(part, 4)))),
            };
        }
    }

    fn portal(&mut self, portal: &'a Entity, toml: &mut Toml) -> Result<(), LineError> {
        let solids = self.solids(portal);
        let Some(exit) = self.referred_to(portal, "target")? else {
            // One that has a name may be only another's exit.
            if !portal.has("targetname") {
                self.warn_unlinked(portal);
            }
            return Ok(());
        };
        let (center, facing) = (exit.position(self.space)?, exit.facing()?);
        // A portal's angle is the way in, so coming out of one is the reverse.
        let reverse = Facing { yaw: Aim::new(facing.yaw + 180.0, 0.0).yaw(), pitch: -facing.pitch };
        let Facing { yaw, pitch } = if exit.role == Role::Portal { reverse } else { facing };
        let exit =
            format!("{{ center = {}, yaw = {}, pitch = {} }}", Point(self.placed(center)), Number(yaw), Number(pitch));
        for solid in solids {
            let volume = Volume::around(&solid, portal.facing()?);
            volume.write("[[portal]]", &solid, toml).key("pitch", Number(volume.facing.pitch)).key("exit", &exit);
            portal.copy_keys(&["two_way", "color"], toml)?;
        }
        Ok(())
    }

    fn teleport(&mut self, teleport: &'a Entity, floors: &mut Floors, toml: &mut Toml) -> Result<(), LineError> {
        // Quake turns one that has a name on only for a moment, to bring in monsters.
        if teleport.has("targetname") {
            self.report.skip_entity(teleport, "switched trigger_teleport");
            return Ok(());
        }
        let Ok(Some(exit)) = self.referred_to(teleport, "target") else {
            self.warn_unlinked(teleport);
            return Ok(());
        };
        let origin = exit.position(self.space)?;
        let feet = floors.stand_if_near(if exit.role == Role::Destination { origin } else { self.feet_below(origin) });
        let exit = format!("{{ position = {}, yaw = {} }}", Point(self.placed(feet)), Number(exit.facing()?.yaw));
        for solid in self.solids(teleport) {
            Volume::upright(&solid).write("[[portal]]", &solid, toml).key("shape", Quoted("box")).key("exit", &exit);
        }
        Ok(())
    }

    fn warn_unlinked(&mut self, entity: &Entity) {
        let cause = format!("this `{}` is left out: its `target` names no entity", entity.class_name);
        self.report.warn(LineError::new(entity.line, cause));
    }
}
