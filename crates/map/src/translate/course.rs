//! The `[course]` table of a map that has goals.

use super::paths::chains;
use super::{Floors, Translation};
use crate::LineError;
use crate::classes::Role;
use crate::entity::Entity;
use crate::writer::{Point, Quoted, Toml};

/// Legs that go nowhere. The entity's origin is what they aim at.
const AIMED_LEGS: [&str; 6] = ["stomp", "rail", "fetch", "throw", "whip", "reroute"];
/// Legs that need no point.
const POINTLESS_LEGS: [&str; 3] = ["catch", "tether", "fight"];

impl Role {
    pub(super) fn is_goal(self) -> bool {
        matches!(self, Self::Gate | Self::Dummy | Self::Smash)
    }
}

impl Translation<'_> {
    /// Empty for an arena.
    pub(super) fn course(&mut self, floors: &mut Floors) -> Result<Toml, LineError> {
        let mut toml = Toml::default();
        if !self.is_course {
            for leg in [Role::Route, Role::Shortcut].map(|role| self.with_role(role)).concat() {
                self.report.skip_entity(leg, "leg with no goal");
            }
            return Ok(toml);
        }
        self.world.copy_keys(&["about", "set", "move"], toml.table("[course]", self.world.line))?;
        let goals = self.entities.iter().filter(|entity| entity.role.is_goal());
        let with_order = |&goal| Ok((Entity::number(goal, "order")?.unwrap_or_default(), goal));
        let mut goals: Vec<(f64, &Entity)> = goals.map(with_order).collect::<Result<_, LineError>>()?;
        goals.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, goal) in goals {
            self.goal(goal, floors, toml.table("[[course.goal]]", goal.line))?;
        }
        for (role, header) in [(Role::Route, "[[course.route]]"), (Role::Shortcut, "[[course.shortcut]]")] {
            for leg in chains(&self.with_role(role))?.into_iter().flat_map(|chain| chain.links) {
                self.leg(leg, toml.table(header, leg.line))?;
            }
        }
        Ok(toml)
    }

    fn goal(&mut self, goal: &Entity, floors: &mut Floors, toml: &mut Toml) -> Result<(), LineError> {
        let position = goal.position(self.space)?;
        if goal.role == Role::Gate {
            toml.key("gate", Point(self.placed(position))).yaw(goal.facing()?.yaw);
        } else if goal.role == Role::Dummy {
            let feet = floors.stand(self.feet_below(position));
            toml.key("dummy", Point(self.placed(feet))).yaw(goal.facing()?.yaw);
        } else {
            toml.key("smash", Point(position));
        }
        goal.copy_keys(&["radius", "speed", "armored"], toml)
    }

    fn leg(&mut self, leg: &Entity, toml: &mut Toml) -> Result<(), LineError> {
        let (action, origin) = (leg.choice("do")?.unwrap_or_default(), leg.origin(self.space)?);
        let aim_point = self.point_referred_to(leg, "at")?;
        let (waypoint, aim_point) = if AIMED_LEGS.contains(&action) {
            (None, aim_point.or(Some(origin)))
        } else {
            (Some(self.placed(origin)).filter(|_| !POINTLESS_LEGS.contains(&action)), aim_point)
        };
        toml.key("do", Quoted(action));
        for (key, point) in [("to", waypoint), ("at", aim_point), ("shoot", self.point_referred_to(leg, "shoot")?)] {
            if let Some(point) = point {
                toml.key(key, Point(point));
            }
        }
        Ok(())
    }
}
