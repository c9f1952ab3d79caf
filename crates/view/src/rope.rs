//! The hook's rope: a purely visual animation in which it extends, ripples, goes taut, sags with wear and retracts.

use std::f64::consts::PI;

use systemflare_core::math::{UP, direction, inverse_lerp, look_rotation};
use systemflare_core::{DT, PlayerId, Vec3};
use systemflare_sim::{Event, Player, Tether, World};

use crate::bones::Side;
use crate::character::draw::CharactersInView;
use crate::enemies::EnemyAnimations;
use crate::props::PropAnimations;
use crate::scene_builder::{SceneBuilder, StrokeStyle};

/// The segments in a rope that is not straight.
const SEGMENTS: usize = 32;
/// Seconds to reach the anchor. The simulation attaches at once.
const EXTEND_TIME: f64 = 0.05;
/// The wave dies out after this many seconds. The rope then vibrates until `SETTLE_TIME`.
const TAUT_TIME: f64 = 0.24;
const SETTLE_TIME: f64 = 0.45;
const RETRACT_TIME: f64 = 0.12;
/// The sag of a worn-out rope, as the slope at its ends.
const SAG: f64 = 0.35;

#[derive(Debug, Clone, Copy)]
struct RopeAnimation {
    end: Vec3,
    /// Seconds since it was fired, or since it began to retract.
    age: f64,
    is_retracting: bool,
}

/// Each player's rope, indexed by player.
#[derive(Debug, Default)]
pub(crate) struct RopeAnimations(Vec<Option<RopeAnimation>>);

impl RopeAnimations {
    pub(crate) fn is_out(&self, player: PlayerId) -> bool {
        self.0.get(player.index()).is_some_and(Option::is_some)
    }

    pub(crate) fn update(&mut self, world: &World) {
        let tuning = world.level().tuning();
        self.0.resize(world.players().len(), None);
        for event in world.events() {
            if let Event::Hook { player, anchor } = *event {
                self.fire(player, anchor.into());
            } else if let Event::HookMiss { player } = *event {
                let owner = world.player(player);
                self.fire(player, owner.body().eye(tuning) + owner.aim().look() * tuning.hook.range);
            }
        }
        for (slot, player) in self.0.iter_mut().zip(world.players()) {
            let anchor = world.rope_end(player.id());
            // A rope that was fired before this view began is already taut.
            let taut = |end| RopeAnimation { end, age: SETTLE_TIME, is_retracting: false };
            // One that a portal has cut would retract along the jump.
            let rope = slot.filter(|_| !world.has_relocated(player.id())).or(anchor.map(taut));
            *slot = rope.filter(|_| player.is_present()).and_then(|rope| rope.updated(anchor));
        }
    }

    fn fire(&mut self, player: PlayerId, end: Vec3) {
        // Starts one tick old, so that it shows at any interpolation alpha.
        self.0[player.index()] = Some(RopeAnimation { end, age: DT, is_retracting: false });
    }

    /// The viewer's own rope starts at `muzzle`, and is not drawn without one.
    pub(crate) fn draw(
        &self,
        builder: &mut SceneBuilder,
        muzzle: Option<Vec3>,
        characters: CharactersInView,
        (props, enemies): (&PropAnimations, &EnemyAnimations),
    ) {
        for (rope, player) in self.0.iter().zip(builder.world.players()) {
            let Some(rope) = rope else { continue };
            let end = match player.tether() {
                Some(Tether::Prop(id)) => props.position(id, builder.alpha).unwrap_or(rope.end),
                Some(Tether::Player(id)) => characters.chest(builder, id),
                Some(Tether::Enemy(id)) => enemies.position(id, builder.alpha).unwrap_or(rope.end),
                Some(Tether::World(_)) | None => rope.end,
            };
            if Some(player.id()) != builder.viewer {
                rope.draw(builder, [characters.hand(builder, player.id(), Side::Left), end], player);
            } else if let Some(muzzle) = muzzle {
                rope.draw(builder, [muzzle, end], player);
            }
        }
    }
}

impl RopeAnimation {
    /// The rope one tick later, or `None` once it has retracted. `anchor` is where the simulation has it attached.
    fn updated(self, anchor: Option<Vec3>) -> Option<Self> {
        let age = self.age + DT;
        match (self.is_retracting, anchor) {
            (true, _) => (age < RETRACT_TIME).then_some(Self { age, ..self }),
            (false, None) if self.age >= EXTEND_TIME => Some(Self { age: 2.0 * DT, is_retracting: true, ..self }),
            (false, _) => Some(Self { age, end: anchor.unwrap_or(self.end), ..self }),
        }
    }

    /// The fraction of the way to its end that it reaches, and the amplitudes of its wave and its vibration.
    fn shape_at(&self, age: f64) -> (f64, f64, f64) {
        if self.is_retracting {
            return (inverse_lerp(age, RETRACT_TIME, 0.0).powi(3), 0.7, 0.0);
        }
        let envelope = inverse_lerp(age, TAUT_TIME - 0.06, TAUT_TIME) * inverse_lerp(age, SETTLE_TIME, TAUT_TIME);
        let wave = inverse_lerp(age, TAUT_TIME, 0.0).powf(1.5);
        (inverse_lerp(age, 0.0, EXTEND_TIME), wave, envelope * (age * 130.0).sin() * 0.12)
    }

    fn draw(&self, builder: &mut SceneBuilder, [start, end]: [Vec3; 2], owner: &Player) {
        let is_own = builder.viewer == Some(owner.id());
        let age = self.age - builder.seconds_behind_tick();
        let (extension, wave, vibration) = self.shape_at(age);
        let span = (end - start) * extension;
        let Some(basis) = direction(span).map(look_rotation) else { return };
        let wear = owner.body().rope_fatigue(builder.tuning());
        let is_straight = wave == 0.0 && vibration == 0.0 && wear == 0.0;
        let segments = if is_straight { 1 } else { SEGMENTS / if is_own { 1 } else { 2 } };

        // Each vertex's position and radius.
        let mut buffer = [(start, 0.0); SEGMENTS + 1];
        let vertices = &mut buffer[..=segments];
        for (index, vertex) in vertices.iter_mut().enumerate() {
            let t = index as f64 / segments as f64;
            // In first person the near end fills most of the screen, so it gets most of the segments.
            let along = if is_own { t.powi(4) } else { t };
            let (sin, cos) = (t * 17.0 - age * 48.0).sin_cos();
            let amplitude = if is_own { 0.07 * (span.norm() * along + 0.25) } else { 0.02 * span.norm() };
            let ripple = basis * Vec3::new(cos * 0.6 * wave, sin * wave + vibration, 0.0) * (t * PI).sin() * amplitude;
            let sag = UP * along * (1.0 - along) * span.norm() * SAG * wear;
            let position = start + span * along + ripple - sag;
            let pixel = builder.pixel_size_at(position);
            let radius = if is_own { pixel * (3.4 - 1.8 * t) } else { 0.025_f64.clamp(pixel * 0.7, pixel * 2.5) };
            *vertex = (position, radius);
        }

        let color = builder.team_color(owner);
        if is_own {
            for pair in vertices.windows(2) {
                builder.line([pair[0].0, pair[1].0], [pair[0].1 * 1.5, pair[1].1 * 1.5], StrokeStyle::OUTLINE);
            }
        }
        for (index, pair) in vertices.windows(2).enumerate() {
            // Wear turns every other segment off and dims the rest.
            let style = StrokeStyle::solid(color, 2.6).faded(1.0 - wear * if index % 2 == 0 { 0.75 } else { 1.0 });
            builder.line([pair[0].0, pair[1].0], [pair[0].1, pair[1].1], style);
        }

        // Moved toward the camera, so that the wall does not hide it.
        let hook = start + span - builder.offset_to(start + span).cap_magnitude(0.7);
        let size = builder.pixel_size_at(hook) * builder.near_fade(hook) * if is_own { 13.0 } else { 6.0 };
        builder.star(hook, size, StrokeStyle::solid(color, 3.0));
    }
}
