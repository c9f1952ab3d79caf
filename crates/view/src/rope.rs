//! Ropes, which whip out, go taut, tire and snap back.

use std::f64::consts::PI;

use systemflare_core::math::{UP, direction, inverse_lerp, look_rotation};
use systemflare_core::{DT, PlayerId, Vec3};
use systemflare_sim::{Event, Player, Tether, World};

use super::character::{Characters, Side};
use super::palette::SignalColor;
use super::props::PropAnimations;
use super::scene_builder::{SceneBuilder, StrokeStyle};

/// A rope that is not straight has this many pieces.
const SEGMENTS: usize = 32;
/// Seconds to reach the anchor. The pull has begun already; this is only for the eye.
const EXTEND_TIME: f64 = 0.05;
/// The whip has run out of it after this long, and it hums until `STILL`.
const TAUT_TIME: f64 = 0.24;
const SETTLE_TIME: f64 = 0.45;
const RETRACT_TIME: f64 = 0.12;
/// How far a spent rope droops, as the slope at its ends.
const SAG: f64 = 0.35;

#[derive(Debug, Clone, Copy)]
struct RopeAnimation {
    end: Vec3,
    /// Seconds since it was fired, or since it began to return.
    age: f64,
    is_retracting: bool,
}

/// The rope of each player who has one out.
#[derive(Debug, Default)]
pub(super) struct RopeAnimations(Vec<Option<RopeAnimation>>);

impl RopeAnimations {
    pub(super) fn is_out(&self, player: PlayerId) -> bool {
        self.0.get(player.index()).is_some_and(Option::is_some)
    }

    pub(super) fn update(&mut self, world: &World) {
        let tuning = world.level().tuning();
        self.0.resize(world.players().len(), None);
        for event in world.events() {
            let (player, end) = match *event {
                Event::Hook { player, anchor } => (player, anchor.into()),
                Event::HookMiss { player } => {
                    let owner = world.player(player);
                    (player, owner.body().eye(tuning) + owner.aim().look() * tuning.hook.range)
                }
                _ => continue,
            };
            // A tick old already, so that it shows however early in the tick a frame falls.
            self.0[player.index()] = Some(RopeAnimation { end, age: DT, is_retracting: false });
        }
        for (slot, player) in self.0.iter_mut().zip(world.players()) {
            let held_at = world.rope_end(player.id());
            // A rope that was fired before this view began is already taut.
            let rope = slot.or(held_at.map(|end| RopeAnimation { end, age: SETTLE_TIME, is_retracting: false }));
            *slot = rope.filter(|_| player.is_present()).and_then(|rope| rope.updated(held_at));
        }
    }

    /// The viewer's own rope leaves from `muzzle`.
    pub(super) fn draw(
        &self,
        sketch: &mut SceneBuilder,
        muzzle: Option<Vec3>,
        figures: &Characters,
        props: &PropAnimations,
    ) {
        for (rope, player) in self.0.iter().zip(sketch.world.players()) {
            let Some(rope) = rope else { continue };
            let end = match player.tether() {
                Some(Tether::Prop(id)) => props.center(id, sketch.alpha).unwrap_or(rope.end),
                Some(Tether::Player(id)) => figures.chest(sketch, id),
                _ => rope.end,
            };
            if Some(player.id()) != sketch.viewer {
                rope.draw(sketch, [figures.hand(sketch, player.id(), Side::Left), end], player);
            } else if let Some(muzzle) = muzzle {
                rope.draw(sketch, [muzzle, end], player);
            }
        }
    }
}

impl RopeAnimation {
    fn updated(self, held_at: Option<Vec3>) -> Option<Self> {
        let age = self.age + DT;
        match (self.is_retracting, held_at) {
            (true, _) => (age < RETRACT_TIME).then_some(Self { age, ..self }),
            (false, None) if self.age >= EXTEND_TIME => Some(Self { age: 2.0 * DT, is_retracting: true, ..self }),
            (false, _) => Some(Self { age, end: held_at.unwrap_or(self.end), ..self }),
        }
    }

    fn draw(&self, sketch: &mut SceneBuilder, [start, end]: [Vec3; 2], holder: &Player) {
        let is_own = sketch.viewer == Some(holder.id());
        let age = self.age - sketch.lag();
        let (reach, whip, hum) = if self.is_retracting {
            (inverse_lerp(age, RETRACT_TIME, 0.0).powi(3), 0.7, 0.0)
        } else {
            let hum = inverse_lerp(age, TAUT_TIME - 0.06, TAUT_TIME)
                * inverse_lerp(age, SETTLE_TIME, TAUT_TIME)
                * (age * 130.0).sin();
            (inverse_lerp(age, 0.0, EXTEND_TIME), inverse_lerp(age, TAUT_TIME, 0.0).powf(1.5), hum * 0.12)
        };
        let span = (end - start) * reach;
        let Some(across) = direction(span).map(look_rotation) else { return };
        let fatigue = holder.body().rope_fatigue(sketch.world.level().tuning());
        let pieces =
            if whip == 0.0 && hum == 0.0 && fatigue == 0.0 { 1 } else { SEGMENTS / if is_own { 1 } else { 2 } };

        let mut points = [(start, 0.0); SEGMENTS + 1];
        for (index, point) in points.iter_mut().enumerate().take(pieces + 1) {
            let along = index as f64 / pieces as f64;
            // Seen from its own launcher, the near part fills most of the picture.
            let share = if is_own { along.powi(4) } else { along };
            let (sin, cos) = (along * 17.0 - age * 48.0).sin_cos();
            let size = if is_own { 0.07 * (span.norm() * share + 0.25) } else { 0.02 * span.norm() };
            let wave = across * Vec3::new(cos * 0.6 * whip, sin * whip + hum, 0.0) * (along * PI).sin() * size;
            let sag = UP * share * (1.0 - share) * span.norm() * SAG * fatigue;
            let at = start + span * share + wave - sag;
            let dot = sketch.pixel_size_at(at);
            *point = (at, if is_own { dot * (3.4 - 1.8 * along) } else { 0.025_f64.clamp(dot * 0.7, dot * 2.5) });
        }
        let ink = sketch.team_color(holder);
        let pens = [(StrokeStyle::solid(SignalColor::Dark, 1.0), 1.5), (StrokeStyle::solid(ink, 2.6), 1.0)];
        for (pen, boldness) in pens.into_iter().skip(usize::from(!is_own)) {
            for (index, pair) in points[..=pieces].windows(2).enumerate() {
                // Its light goes out in every other piece, and dims in the rest.
                let is_lit = boldness == 1.0;
                let pen = if is_lit { pen.faded(1.0 - fatigue * if index % 2 == 0 { 0.75 } else { 1.0 }) } else { pen };
                sketch.line([pair[0].0, pair[1].0], [pair[0].1 * boldness, pair[1].1 * boldness], pen);
            }
        }
        // Drawn a little short, so that the wall does not hide it.
        let grip = start + span - sketch.offset_to(start + span).cap_magnitude(0.7);
        let size = sketch.pixel_size_at(grip) * sketch.near_fade(grip) * if is_own { 13.0 } else { 6.0 };
        sketch.star(grip, size, StrokeStyle::solid(ink, 3.0));
    }
}
