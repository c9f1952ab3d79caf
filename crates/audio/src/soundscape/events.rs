//! The sound of each event.

use systemflare_core::{PlayerId, PropId, PropKind, Vec3};
use systemflare_sim::{CatchKind, Event, HitKind, Tether, ThrowKind, Trick};

use super::hearing::{Emitter, Hearing};
use super::memory::Memory;
use crate::cue::{Cue, Rank};
use crate::patch::Patch;
use crate::patches::{combat, impacts, movement, signals, tricks};
use crate::place::Place;

/// A barrier of this many pieces shatters with full force.
const LARGE_BARRIER: f32 = 16.0;

impl Hearing<'_> {
    pub(super) fn event(&mut self, event: &Event, before: &Memory) {
        let here = Emitter::still(event.position(self.world));
        match *event {
            Event::Jump { player } => self.act(player, &movement::JUMP),
            Event::Step { player, .. } => self.act(player, &movement::FOOTSTEP),
            Event::Dash { player } => self.act(player, &movement::DASH),
            Event::Slide { player } => self.act(player, &movement::SLIDE),
            Event::Scuff { player } => self.act(player, &movement::SCUFF),
            Event::RopeSpent { player } => self.act(player, &movement::ROPE_SPENT),
            Event::Brake { player } => self.act(player, &tricks::BRAKE),
            Event::Turbo { player, .. } => self.act(player, &tricks::TURBO),
            Event::TurboCancel { player } => self.act(player, &tricks::DISARM),
            Event::CoreTake { player } => {
                let is_ours = !self.is_enemy(self.world.player(player));
                self.cue(Cue::new(if is_ours { &tricks::CORE_WON } else { &tricks::CORE_LOST }, 1.0));
            }
            Event::CoreReturn { .. } => self.cue(Cue { gain: 0.6, ..Cue::new(&movement::RESPAWN, 1.0) }),
            Event::Trip { player } => self.act(player, &tricks::TRIP),
            Event::Trick { player, kind, .. } => self.trick(player, kind),
            Event::Hook { player, anchor } => self.hook(player, anchor.into()),
            Event::HookMiss { player } => self.act(player, &movement::HOOK_MISS),
            Event::Unhook { player } => self.act(player, &movement::UNHOOK),
            Event::TetherBreak { player, .. } => self.act(player, &combat::TETHER_SNAP),
            Event::Pickup { player, .. } => self.act(player, &combat::PICKUP),
            Event::Charge { player } => self.act(player, &combat::RAIL_DRAW),
            Event::Reach { player } => self.act(player, &combat::REACH),
            Event::DashRefused { player } | Event::Refused { player } => self.act(player, &signals::REFUSAL),
            Event::Knockdown { player } => self.act(player, &impacts::TUMBLE),
            Event::Recover { player } => self.act(player, &signals::RECOVERY),
            Event::Respawn { player } => self.act(player, &movement::RESPAWN),
            Event::Land { player, speed } => self.collide(player, &impacts::LANDING, speed),
            Event::Bump { player, speed } => self.collide(player, &impacts::WALL, speed),
            // Pushing a prop along is a stream of tiny kicks, which would only rattle.
            Event::Kick { speed, .. } if speed < self.tuning.speeds().base / 6.0 => {}
            Event::Kick { player, prop, speed } => self.collide(player, self.material(prop), speed / 2.0),
            Event::Throw { player, kind: ThrowKind::Rail, velocity, .. } => {
                self.launch(player, &combat::RAIL_SHOT, velocity.into());
            }
            Event::Throw { player, velocity, .. } | Event::Hurl { player, velocity, .. } => {
                self.launch(player, &combat::THROW, velocity.into());
            }
            Event::Catch { player, prop, kind } => self.catch(player, kind, before.velocity_of(prop).norm()),
            Event::Hit { victim, attacker, kind, speed, damage, direction, .. } => {
                self.hit(victim, kind, speed, direction.into());
                self.credit(attacker, victim, &signals::HIT_MARKER, damage / self.tuning.body.health);
            }
            Event::Death { player, killer, .. } => {
                self.collide(player, &impacts::DEATH, 0.0);
                self.credit(killer, player, &signals::KILL_MARKER, 1.0);
            }
            Event::Clatter { prop, speed, .. } => self.play_at(here, self.material(prop), self.force(speed)),
            Event::Shockwave { .. } => self.play_at(here, &impacts::SHOCKWAVE, 0.0),
            Event::Shatter { pieces, .. } => {
                self.play_at(here, &impacts::SHATTER, (0.6 + 0.4 * pieces as f32 / LARGE_BARRIER).min(1.0));
            }
            _ => {}
        }
    }

    /// What `prop` sounds like when it is knocked.
    pub(super) fn material(&self, prop: PropId) -> &'static Patch {
        match self.world.props().iter().find(|each| each.id == prop).map(|prop| prop.kind) {
            Some(PropKind::Shard | PropKind::Rail) => &impacts::SHARD,
            _ => &impacts::CRATE,
        }
    }

    /// A sound that goes along with `player`, with the force of their speed.
    pub(super) fn act(&mut self, player: PlayerId, patch: &'static Patch) {
        let player = self.world.player(player);
        self.play_by(player, self.on_course(self.emitter(player)), patch, self.force(player.speed()));
    }

    /// A sound that stays where `player` is now.
    fn collide(&mut self, player: PlayerId, patch: &'static Patch, speed: f64) {
        let player = self.world.player(player);
        self.play_by(player, Emitter::still(player.chest(self.tuning)), patch, self.force(speed));
    }

    fn hook(&mut self, player: PlayerId, anchor: Vec3) {
        self.act(player, &movement::HOOK_FIRE);
        let holder = self.world.player(player);
        if matches!(holder.tether(), Some(Tether::Player(target)) if self.is_me(target)) {
            self.play_at(self.emitter(holder).menacing(0.5), &combat::SNAGGED, 0.0);
        } else if self.is_me(holder.id()) {
            let pan = self.pan_toward(anchor - self.ears.position);
            self.cue(Cue { place: pan, gain: 0.7, ..Cue::new(&movement::HOOK_BITE, self.force(holder.speed())) });
        } else {
            self.play_at(Emitter::still(anchor), &movement::HOOK_BITE, 0.0);
        }
    }

    fn trick(&mut self, player: PlayerId, kind: Trick) {
        match kind {
            Trick::BoostJump => self.act(player, &tricks::BOOST),
            Trick::Line => self.act(player, &tricks::GRAB),
            Trick::Disarm => self.act(player, &tricks::DISARM),
            _ => {}
        }
        if self.is_me(player) {
            self.cue(Cue::new(
                &tricks::FLOW,
                f32::from(self.world.player(player).flow().level(self.tuning) == self.tuning.flow.levels),
            ));
        }
    }

    fn launch(&mut self, player: PlayerId, patch: &'static Patch, velocity: Vec3) {
        let thrower = self.world.player(player);
        let menace = self.on_course(Emitter { velocity, ..self.emitter(thrower) }).menace;
        let force = self.force(velocity.norm() / 1.25);
        self.play_by(thrower, self.emitter(thrower).menacing(menace), patch, force);
    }

    fn catch(&mut self, player: PlayerId, kind: CatchKind, speed: f64) {
        self.collide(player, &combat::CATCH, speed);
        if kind == CatchKind::Reroute {
            self.act(player, &combat::REROUTE);
        }
        if kind == CatchKind::Skid {
            self.act(player, &combat::SCREECH);
            if self.is_me(player) {
                self.heartbeat();
            }
        }
    }

    pub(super) fn heartbeat(&mut self) {
        self.cue(Cue { rank: Rank::Heart, ..Cue::new(&signals::HEARTBEAT, 1.0) });
    }

    fn hit(&mut self, victim: PlayerId, kind: HitKind, speed: f64, direction: Vec3) {
        let is_sharp = matches!(kind, HitKind::Pierce | HitKind::Rail);
        let patch = if is_sharp { &impacts::PIERCING_HIT } else { &impacts::BLUNT_HIT };
        if self.is_me(victim) {
            self.cue(Cue { place: self.pan_toward(-direction), gain: 1.2, ..Cue::new(patch, self.force(speed)) });
        } else {
            self.collide(victim, patch, speed);
        }
    }

    /// Tells the listener that it was their doing, however far away it happened.
    fn credit(&mut self, to: Option<PlayerId>, victim: PlayerId, marker: &'static Patch, force: f64) {
        if to.is_some_and(|to| self.is_me(to)) && !self.is_me(victim) {
            self.cue(Cue::new(marker, force.clamp(0.0, 1.0) as f32));
        }
    }

    /// In the head, and leaning that way.
    fn pan_toward(&self, way: Vec3) -> Place {
        Place::Head(0.6 * way.cap_magnitude(1.0).dot(&self.ears.right) as f32)
    }
}
