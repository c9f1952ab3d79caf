//! The state of one player, and what can be read from it. The rules that change it are in `mechanics/`.

use serde::{Deserialize, Serialize};
use systemflare_arena::SpawnPoint;
use systemflare_combat::flow::Flow;
use systemflare_combat::rail::Rail;
use systemflare_combat::swing::Swing;
use systemflare_combat::tether::PulledSpeed;
use systemflare_core::math::UP;
use systemflare_core::{Aim, BodyClass, PlayerId, PlayerSet, PropId, Team, Ticks, Tuning, Vec3};
use systemflare_physics::{ButtonState, Capsule, Mover, Stance, Terrain};

use crate::mechanics::Hook;
use crate::transit::Transit;
use crate::{Action, ActionSet, CatchWindow, Command, SpeedEffects, Tether};

/// A new player's initial state.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct PlayerStart {
    /// The position of the feet.
    pub position: Vec3,
    /// In AU per second.
    pub velocity: Vec3,
    pub aim: Aim,
    pub body_class: BodyClass,
    /// Without a team, everybody is an enemy.
    pub team: Option<Team>,
}

impl From<&SpawnPoint> for PlayerStart {
    fn from(spawn: &SpawnPoint) -> Self {
        Self { position: spawn.position, aim: Aim::new(spawn.yaw, 0.0), ..Self::default() }
    }
}

/// A summary of what a player is doing, for animation and traces.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum PlayerState {
    Ground,

    Air,

    Slide,
    /// Riding a speed line.
    Line,
    /// Shoved back by a catch.
    Skid,
    Stunned,
    /// Dead, or absent.
    Dead,
}

/// [`crate::LifeState`] is the part of this that a replay stores.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Life {
    /// Alive and in control.
    Standing,
    /// Knocked down. `credit` is the attacker of whatever the body flies into. `thrown_by` is set once somebody has
    /// whipped or thrown it.
    Stunned { left: Ticks, credit: Option<PlayerId>, thrown_by: Option<ThrownBy> },
    /// `spawn` is the index of the reserved spawn point. It is chosen early, so that a client can predict the respawn.
    Dead { for_ticks: Ticks, spawn: Option<usize> },
    /// The slot is free.
    Absent,
}

/// Who threw a stunned body. Only an enemy's throw makes its crashes hurt.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum ThrownBy {
    Enemy,
    Friend,
}

/// Plain data, cheap to copy. Snapshots send its serialised form, which can change with any version.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub(crate) id: PlayerId,
    pub(crate) team: Option<Team>,
    pub(crate) body: Mover,
    /// This tick's command and the previous one, to detect presses and to measure how fast the view turns.
    #[serde(with = "latest_only")]
    pub(crate) commands: [Command; 2],
    pub(crate) health: f64,
    pub(crate) life: Life,
    pub(crate) hook: Hook,
    pub(crate) held_prop: Option<PropId>,
    pub(crate) swing: Swing,
    /// Whether releasing primary would throw.
    pub(crate) winding_up: bool,
    /// The cooldown after a throw, in which no swing builds.
    pub(crate) follow_through: Ticks,
    pub(crate) rail: Rail,
    pub(crate) catch: CatchWindow,
    pub(crate) flow: Flow,
    /// The time left to slide back, out of control, after catching a fast prop.
    pub(crate) skid: Ticks,
    /// The time left in which they cannot be stunned again.
    pub(crate) stun_immunity: Ticks,
    /// The time left in which they cannot be hit.
    pub(crate) spawn_protection: Ticks,
    /// The anchor that the rope has just arrived at, and the time left in which hitting it does no damage.
    pub(crate) anchor_grace: (Vec3, Ticks),
    /// Who would be credited with a crash or a fall, and for how much longer.
    pub(crate) last_attacker: Option<(PlayerId, Ticks)>,
    pub(crate) since_hit: Ticks,
    /// The speed recently gained from a tether, which does not count in a stomp on its other end.
    pub(crate) pulled: Option<PulledSpeed>,
    /// The time spent below the arena's lowest floor.
    pub(crate) below_floor: Ticks,
    /// The players that this body has hit and still overlaps, so that one contact is one hit.
    pub(crate) touching: PlayerSet,
    pub(crate) transit: Transit,
    /// The movement on this tick, for swept hit tests.
    #[serde(skip)]
    pub(crate) displacement: Vec3,
}

/// Serialises only the newer command, which is all that the next tick reads.
mod latest_only {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::Command;

    pub(super) fn serialize<S: Serializer>(commands: &[Command; 2], serializer: S) -> Result<S::Ok, S::Error> {
        commands[0].serialize(serializer)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[Command; 2], D::Error> {
        Command::deserialize(deserializer).map(|command| [command; 2])
    }
}

impl Player {
    pub(crate) fn new(id: PlayerId, start: PlayerStart, terrain: &Terrain, tuning: &Tuning) -> Self {
        Self {
            id,
            team: start.team,
            body: Mover::new(start.position, start.velocity, start.body_class, terrain, tuning),
            commands: [Command::new(start.aim, [0.0; 2], ActionSet::NONE); 2],
            health: tuning.body.health,
            life: Life::Standing,
            hook: Hook::Ready,
            held_prop: None,
            swing: Swing::default(),
            winding_up: false,
            follow_through: Ticks::ZERO,
            rail: Rail::default(),
            catch: CatchWindow::Ready,
            flow: Flow::default(),
            skid: Ticks::ZERO,
            stun_immunity: Ticks::ZERO,
            spawn_protection: Ticks::ZERO,
            anchor_grace: Default::default(),
            last_attacker: None,
            since_hit: Ticks::ZERO,
            pulled: None,
            below_floor: Ticks::ZERO,
            touching: PlayerSet::default(),
            transit: Transit::default(),
            displacement: Vec3::zeros(),
        }
    }

    /// Stores the tick's command, and advances the timers.
    pub(crate) fn begin_tick(&mut self, command: Command, tuning: &Tuning) {
        self.commands = [command.turned(self.transit.turn.into()), self.commands[0]];
        for timer in [&mut self.skid, &mut self.stun_immunity, &mut self.spawn_protection, &mut self.anchor_grace.1] {
            timer.count_down();
        }
        self.follow_through.count_down();
        self.since_hit.count_up();
        self.last_attacker =
            self.last_attacker.and_then(|(attacker, Ticks(left))| Some((attacker, Ticks(left.checked_sub(1)?))));
        self.rail.update();
        self.catch.update(tuning);
        self.flow.update(self.speed(), self.is_standing(), tuning);
    }

    pub(crate) fn button(&self, action: Action) -> ButtonState {
        match self.commands.map(|command| command.held().contains(action)) {
            [false, _] => ButtonState::Up,
            [true, false] => ButtonState::Pressed,
            [true, true] => ButtonState::Held,
        }
    }

    /// Whether this tick's releases were forced, and must fire nothing.
    pub(crate) fn is_cancelling(&self) -> bool {
        self.commands[0].held().contains(Action::Cancel)
    }

    /// Where the capsule was when this tick began.
    pub(crate) fn previous_capsule(&self, tuning: &Tuning) -> Capsule {
        self.body.capsule(tuning).translated(-self.displacement)
    }

    pub(crate) fn mass(&self, tuning: &Tuning) -> f64 {
        tuning.body_class(self.body.body_class()).mass
    }

    pub(crate) fn is_stunned(&self) -> bool {
        matches!(self.life, Life::Stunned { .. })
    }

    /// Whether they are stunned, and moving fast enough to be a projectile.
    pub(crate) fn is_projectile(&self, tuning: &Tuning) -> bool {
        self.is_stunned() && self.speed() >= tuning.speeds().chained
    }

    /// Who knocked them down, or has whipped or thrown them since.
    pub(crate) fn stun_credit(&self) -> Option<PlayerId> {
        if let Life::Stunned { credit, .. } = self.life { credit } else { None }
    }

    pub(crate) fn can_be_hit(&self) -> bool {
        self.is_alive() && !self.spawn_protection.is_running()
    }

    pub(crate) fn can_be_knocked_down(&self) -> bool {
        self.is_standing() && !self.stun_immunity.is_running() && !self.spawn_protection.is_running()
    }

    pub fn id(&self) -> PlayerId {
        self.id
    }

    pub fn team(&self) -> Option<Team> {
        self.team
    }

    /// Whether the two can hurt each other.
    pub fn is_enemy_of(&self, other: &Self) -> bool {
        self.id != other.id && (self.team.is_none() || self.team != other.team)
    }

    /// The character controller: the capsule, the eye, the rope and the dash charges.
    pub fn body(&self) -> &Mover {
        &self.body
    }

    /// The position of the feet.
    pub fn position(&self) -> Vec3 {
        self.body.position()
    }

    /// The point that others aim at, and the pivot of a flail.
    pub fn chest(&self, tuning: &Tuning) -> Vec3 {
        self.position() + UP * self.body.capsule(tuning).height * (2.0 / 3.0)
    }

    /// In AU per second.
    pub fn velocity(&self) -> Vec3 {
        self.body.velocity()
    }

    /// Includes vertical speed.
    pub fn speed(&self) -> f64 {
        self.velocity().norm()
    }

    pub fn aim(&self) -> Aim {
        self.commands[0].aim()
    }

    /// Whether `action`'s button went down on the last tick.
    pub fn has_pressed(&self, action: Action) -> bool {
        self.button(action) == ButtonState::Pressed
    }

    /// 0 when dead.
    pub fn health(&self) -> f64 {
        self.health
    }

    /// A stunned player is alive.
    pub fn is_alive(&self) -> bool {
        matches!(self.life, Life::Standing | Life::Stunned { .. })
    }

    /// Whether the slot is occupied. An absent player counts as dead, and is left out of the standings.
    pub fn is_present(&self) -> bool {
        self.life != Life::Absent
    }

    /// The last tick's command, turned by the portals that they have passed.
    pub fn command(&self) -> Command {
        self.commands[0]
    }

    /// The command to send so that they do `command`, whose aim is in the world's frame.
    pub fn unturned(&self, command: Command) -> Command {
        command.turned(-i32::from(self.transit.turn))
    }

    /// The degrees of yaw that portals have added to each of their commands, since they spawned.
    pub fn portal_turn(&self) -> f64 {
        f64::from(self.transit.turn) / 100.0
    }

    /// A count that changes with each portal that they pass. Nothing should be interpolated across a change.
    pub fn teleports(&self) -> u8 {
        self.transit.teleports
    }

    /// The feet as the last tick's move began, which is after any portal. Only a world that is stepped has it.
    pub fn moved_from(&self) -> Vec3 {
        self.position() - self.displacement
    }

    /// Whether a pad pushed them on the last tick.
    pub fn is_on_pad(&self) -> bool {
        self.transit.pad.is_some()
    }

    /// Whether they are alive and not stunned, on the ground or not.
    pub fn is_standing(&self) -> bool {
        self.life == Life::Standing
    }

    /// Whether they have just spawned, and cannot be hurt.
    pub fn is_protected(&self) -> bool {
        self.spawn_protection.is_running()
    }

    /// How much of a stun is over, from 0 to 1.
    pub fn stun_progress(&self, tuning: &Tuning) -> Option<f64> {
        let Life::Stunned { left, .. } = self.life else { return None };
        Some(1.0 - left.seconds() / tuning.stun.time.seconds())
    }

    /// The time left to get back up, while they are below the arena's lowest floor.
    pub fn time_to_climb(&self, tuning: &Tuning) -> Option<Ticks> {
        let left = Ticks(tuning.match_.underside.0.saturating_sub(self.below_floor.0));
        (self.is_alive() && self.below_floor.is_running()).then_some(left)
    }

    /// What the hook is attached to.
    pub fn tether(&self) -> Option<Tether> {
        self.hook.tether(&self.body)
    }

    pub fn held_prop(&self) -> Option<PropId> {
        self.held_prop
    }

    /// The wind-up, which sets a throw's speed.
    pub fn swing(&self) -> &Swing {
        &self.swing
    }

    /// Whether primary is down for a throw.
    pub fn is_winding_up(&self) -> bool {
        self.winding_up
    }

    /// The time until a swing can build again, after a throw.
    pub fn follow_through(&self) -> Ticks {
        self.follow_through
    }

    /// The rail's charge and reload.
    pub fn rail(&self) -> &Rail {
        &self.rail
    }

    pub fn catch_window(&self) -> CatchWindow {
        self.catch
    }

    /// The meter that tricks fill.
    pub fn flow(&self) -> &Flow {
        &self.flow
    }

    /// Whether the afterburner is pushing them.
    pub fn is_afterburning(&self) -> bool {
        let is_running = self.state() == PlayerState::Ground && self.commands[0].wish_dir() != Vec3::zeros();
        is_running
            && self.button(Action::Afterburner) != ButtonState::Up
            && self.tether().is_none()
            && !self.body.is_braking()
    }

    pub fn state(&self) -> PlayerState {
        match self.life {
            Life::Dead { .. } | Life::Absent => PlayerState::Dead,
            Life::Stunned { .. } => PlayerState::Stunned,
            Life::Standing if self.skid.is_running() => PlayerState::Skid,
            Life::Standing => match self.body.stance() {
                Stance::Ground => PlayerState::Ground,
                Stance::Air => PlayerState::Air,
                Stance::Slide => PlayerState::Slide,
                Stance::Line => PlayerState::Line,
            },
        }
    }

    /// The effects that their screen should show.
    pub fn speed_effects(&self, tuning: &Tuning) -> SpeedEffects {
        match self.life {
            Life::Standing => SpeedEffects::at_speed(self.speed(), tuning),
            Life::Stunned { .. } => {
                SpeedEffects { monochrome: 1.0, flare: 0.0, hud: false, ..SpeedEffects::at_speed(self.speed(), tuning) }
            }
            Life::Dead { .. } | Life::Absent => SpeedEffects::default(),
        }
    }
}
