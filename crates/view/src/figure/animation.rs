//! Picks and mixes a figure's stances, and eases its bones toward the result.

use systemflare_core::math::{Rotation, UP, direction, horizontal, progress, smooth_progress};
use systemflare_core::{Aim, DT, Tuning, Turn, Vec3, damp, damp_toward};
use systemflare_physics::skeleton::{BONE_COUNT, HIP_HEIGHT, Pose, posed, turns_of};
use systemflare_sim::{Event, Player, PlayerState, Reaction, World};

use super::stance::{Stance, leg_reach};
use super::{Side, stances};
use crate::{mix, mix_turns, turned};

/// How fast bones follow their stance, per second. Coming up from the floor is slower.
const LIMB_RATE: f64 = 24.0;
const STAND_UP_RATE: f64 = 11.0;
/// Radians of stride a second at Base.
const CADENCE: f64 = 11.5;

/// Something that shows for a moment, from 1 as it happens down to 0.
#[derive(Debug, Clone, Copy, Default)]
struct Beat(f64);

impl Beat {
    /// Runs one tick of a beat that lasts `seconds`, and returns how much of its stance to show.
    fn advance(&mut self, seconds: f64) -> f64 {
        self.0 = (self.0 - DT / seconds).max(0.0);
        smooth_progress(self.0, 0.0, 0.7)
    }
}

pub(super) struct Animation {
    facing: Turn,
    turns: [Rotation; BONE_COUNT],
    /// From the feet.
    hips: Vec3,
    back_height: f64,
    stride: f64,
    /// A lagging copy of the velocity. The body banks toward the difference.
    old_velocity: Vec3,
    /// Which way a hit has just rocked it.
    flinch: Vec3,
    dash: Beat,
    landing: Beat,
    throw: Beat,
    stagger: Beat,
    stand_up: Beat,
}

impl Animation {
    pub(super) fn new(player: &Player, world: &World) -> Self {
        let mut animation = Self {
            facing: Turn::new(heading(player)),
            turns: [Rotation::identity(); BONE_COUNT],
            hips: Vec3::zeros(),
            back_height: player.chest(world.level().tuning()).y - player.position().y,
            // So that a crowd is not in step.
            stride: f64::from(player.id().0) * 2.4,
            old_velocity: player.velocity(),
            flinch: Vec3::zeros(),
            dash: Beat::default(),
            landing: Beat::default(),
            throw: Beat::default(),
            stagger: Beat::default(),
            stand_up: Beat::default(),
        };
        (animation.turns, animation.hips) = animation.target(player, world);
        animation
    }

    pub(super) fn pose(&self, player: &Player) -> Pose {
        posed(player.position() + self.hips, &self.turns)
    }

    /// From the feet to where a trail leaves the back.
    pub(super) fn fin(&self, side: Side) -> Vec3 {
        UP * (self.back_height + 0.1 * side.sign()) + self.facing.aim().right() * 0.22 * side.sign()
    }

    pub(super) fn react(&mut self, event: &Event, tuning: &Tuning) {
        match *event {
            Event::Dash { .. } => self.dash = Beat(1.0),
            Event::Land { speed, .. } => {
                self.landing = Beat(progress(speed, 0.0, tuning.speeds().chained).sqrt() * 0.7)
            }
            Event::Throw { .. } | Event::Hurl { .. } => self.throw = Beat(1.0),
            Event::Hit { direction, reaction, .. } => {
                let force = if reaction == Reaction::MicroStagger { 0.45 } else { 1.0 };
                (self.flinch, self.stagger) = (Vec3::from(direction) * force, Beat(force));
            }
            _ => {}
        }
    }

    /// Takes on a ragdoll's pose, so that standing up starts from wherever it lies.
    pub(super) fn follow_ragdoll(&mut self, pose: &Pose, player: &Player) {
        (self.turns, self.hips) = (turns_of(pose), pose[0].translation.vector - player.position());
        (self.stand_up, self.stagger, self.flinch) = (Beat(1.0), Beat::default(), Vec3::zeros());
        self.back_height = damp_toward(self.back_height, self.hips.y, STAND_UP_RATE, DT);
    }

    pub(super) fn advance(&mut self, player: &Player, world: &World) {
        let tuning = world.level().tuning();
        self.facing.follow(heading(player), tuning.view.turn_time);
        self.old_velocity = damp_toward(self.old_velocity, player.velocity(), 6.0, DT);
        self.flinch = damp(self.flinch, 6.0, DT);

        let (turns, hips) = self.target(player, world);
        let rate = mix(LIMB_RATE, STAND_UP_RATE, self.stand_up.0);
        for (turn, target) in self.turns.iter_mut().zip(&turns) {
            *turn = mix_turns(target, turn, damp(1.0, rate, DT));
        }
        self.hips = damp_toward(self.hips, hips, rate, DT).cap_magnitude(2.0 * HIP_HEIGHT);
        self.back_height = damp_toward(self.back_height, self.hips.y + 0.35, 7.0, DT);
    }

    /// Each bone's turn and the hips' place from the feet, as they should be after one more tick.
    fn target(&mut self, player: &Player, world: &World) -> ([Rotation; BONE_COUNT], Vec3) {
        let (tuning, facing) = (world.level().tuning(), self.facing.aim());
        let rope = world.rope_end(player.id()).and_then(|end| direction(end - player.chest(tuning)));
        let is_airborne = player.state() == PlayerState::Air;

        // The legs run the way that the body is going, and backward if that is behind it.
        let level = horizontal(player.velocity());
        let off_course = direction(level).map_or(0.0, |way| facing.turn_to(Aim::along(way))[0]);
        let backward = off_course.abs() > 110.0;
        let course = if backward { off_course - 180.0_f64.copysign(off_course) } else { off_course };
        let pace = level.norm() / tuning.speeds().base;
        self.stride += pace.powf(0.4) * CADENCE * DT * if backward { -1.0 } else { 1.0 };
        let stride_yaw =
            if player.state() == PlayerState::Ground { course.to_radians() * 0.8 * pace.min(1.0) } else { 0.0 };

        let stance = self.stance(player, if backward { pace.min(1.0) } else { pace }, rope.is_some(), world);
        let bank = (horizontal(player.velocity() - self.old_velocity) / tuning.speeds().base * 0.5).cap_magnitude(0.3);
        let tilt = rope.filter(|_| is_airborne).map_or(bank, |toward| horizontal(toward) * 0.7);
        let frame = Rotation::from_scaled_axis(UP.cross(&(tilt + self.flinch * 0.75))) * facing.rotation();

        let mut turns = stance.turns(frame, stride_yaw, player.aim().pitch().to_radians());
        point_arms(&mut turns, player, rope, tuning);
        (turns, UP * if is_airborne { HIP_HEIGHT } else { leg_reach(&turns) + stance.lift })
    }

    fn stance(&mut self, player: &Player, pace: f64, has_rope: bool, world: &World) -> Stance {
        let (dash, landing, stand_up) =
            (self.dash.advance(0.36), self.landing.advance(0.4), self.stand_up.advance(0.55));
        let base = world.level().tuning().speeds().base;
        let mut stance = match player.state() {
            PlayerState::Slide => stances::SLIDE,
            PlayerState::Skid => stances::SKID,
            PlayerState::Line => stances::GRIND,
            PlayerState::Ground if player.body().is_braking() => stances::LANDING,
            PlayerState::Air if has_rope => stances::SWING,
            PlayerState::Air => {
                // Only a steep drop is a fall. The rest is a leap, which flattens into a dive with speed.
                let falling = smooth_progress(player.velocity().y + 0.4 * pace * base, 0.0, -base);
                let dash = dash.max(smooth_progress(pace, 2.5, 4.5) * 0.85);
                stances::LEAP.toward(stances::FALL, falling).toward(stances::DASH, dash)
            }
            _ => stances::on_foot(self.stride, pace, world.next_tick().seconds() * 2.2)
                .toward(stances::DASH, dash)
                .toward(stances::LANDING, landing)
                .toward(stances::KNEEL, stand_up),
        };
        if player.is_winding_up() {
            stance = stances::wind_up(stance);
        } else if player.holding().is_some() && player.state() != PlayerState::Skid {
            stance = stances::carry(stance);
        }
        stance.toward(stances::follow_through(stance), self.throw.advance(0.35)).toward(
            stances::STAGGER,
            self.stagger.advance(0.4) * if player.state() == PlayerState::Slide { 0.2 } else { 0.9 },
        )
    }
}

/// A slide goes feet first; otherwise the body faces where the player looks.
fn heading(player: &Player) -> Aim {
    let slide = direction(horizontal(player.velocity())).filter(|_| player.state() == PlayerState::Slide);
    Aim::new(slide.map_or(player.aim(), Aim::along).yaw(), 0.0)
}

/// Arms that have a job point at it, whatever the rest of the body does.
fn point_arms(turns: &mut [Rotation; BONE_COUNT], player: &Player, rope: Option<Vec3>, tuning: &Tuning) {
    let (look, right, is_catching) = (player.aim().look(), player.aim().right(), player.catch_window().is_open());
    let catching = |side: Side| is_catching.then(|| (look + right * side.sign() * 0.45 - UP * 0.15, 0.8));
    let charging = player.rail().charge(tuning).map(|_| (look, 0.1));
    let jobs = [rope.map(|toward| (toward, 0.1)).or(catching(Side::Left)), catching(Side::Right).or(charging)];
    for (side, job) in Side::BOTH.into_iter().zip(jobs) {
        let Some((way, bend)) = job else { continue };
        let local = turns[0].inverse() * way.normalize();
        turns[side.arm()] = turned((-local.z).atan2(-local.y), 0.0, local.x.clamp(-1.0, 1.0).asin());
        turns[side.arm() + 1] = turned(bend, 0.0, 0.0);
    }
}
