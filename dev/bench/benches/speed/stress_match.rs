//! The busiest thing that the game draws: 16 bots fighting in Halo, among 200 props and its shattered barriers.

use systemflare_arena::Arena;
use systemflare_bots::{BotProfile, Match};
use systemflare_core::{Aim, BarrierId, PlayerId, PropKind, Seed, TICK_RATE, Tuning, Vec3};
use systemflare_game::Viewport;
use systemflare_scene::{RenderError, Renderer, Scene, Size};
use systemflare_sim::{Level, Mode, PropStart};

use crate::{GOLDEN_ANGLE, PLAYERS};

pub(crate) const SCREEN: Size = Size { width: 1280, height: 720 };
const PROPS: usize = 200;
/// 50 ms of play to a frame, as in OpenArena's timed demo.
const TICKS_PER_FRAME: u32 = TICK_RATE / 20;
/// Long enough for the countdown to end and the fighting to start.
const WARM_UP_TICKS: u32 = 8 * TICK_RATE;

pub(crate) struct StressMatch {
    game: Match,
    /// The first bots' screen.
    viewport: Viewport,
    props_added: u32,
}

impl StressMatch {
    pub(crate) fn new(renderer: &mut dyn Renderer) -> Result<Self, RenderError> {
        Self::with_views(&[PlayerId(0)], renderer)
    }

    /// The same match, whoever watches it.
    pub(crate) fn with_views(viewers: &[PlayerId], renderer: &mut dyn Renderer) -> Result<Self, RenderError> {
        let mut game = Match::new(Level::new(Arena::default(), Tuning::default()), Mode::Deathmatch, Seed(1));
        game.spawn_bots(&BotProfile::round_robin(PLAYERS, &[], &[]));
        let viewport = Viewport::split(game.world(), viewers, Default::default(), renderer);
        let mut stress = Self { game, viewport, props_added: 0 };
        for _ in 0..WARM_UP_TICKS / TICKS_PER_FRAME {
            stress.advance();
            // The HUD has then met most of its glyphs, as it has a few seconds into any match.
            stress.scene(renderer);
        }
        // Flushes the texture uploads.
        renderer.draw(&Scene::default())?;
        let pieces = stress.game.world().props().iter().filter(|prop| prop.piece.is_some()).count();
        assert!(pieces > PROPS / 4, "only {pieces} pieces of barrier lie about");
        Ok(stress)
    }

    /// Plays on to the next frame.
    pub(crate) fn advance(&mut self) {
        self.shatter_barriers();
        for _ in 0..TICKS_PER_FRAME {
            self.game.step([]);
            self.replenish_props();
            self.viewport.observe(self.game.world());
        }
    }

    /// The view and the HUD.
    pub(crate) fn scene(&mut self, renderer: &mut dyn Renderer) -> Scene {
        self.viewport.build_scene(self.game.world(), SCREEN, renderer)
    }

    /// Once a second, throws a crate down on each barrier that stands.
    fn shatter_barriers(&mut self) {
        let level = self.game.world().level().clone();
        let due = self.game.world().next_tick().0.is_multiple_of(TICK_RATE.into());
        for (id, barrier) in (0..).map(BarrierId).zip(level.barriers()) {
            if due && !self.game.world().terrain().is_barrier_open(id) {
                let mut thrown = PropStart::new(PropKind::Crate, barrier.center + Vec3::y() * 4.0);
                thrown.velocity = Vec3::y() * -level.tuning().speeds().high;
                self.game.world_mut().add_prop(thrown);
            }
        }
    }

    /// Drops new props along the ring road, for those that have faded or fallen off.
    fn replenish_props(&mut self) {
        while self.game.world().props().len() < PROPS {
            self.props_added += 1;
            let position = Aim::new(f64::from(self.props_added) * GOLDEN_ANGLE, 0.0).forward() * 108.0 + Vec3::y();
            let kind = [PropKind::Crate, PropKind::Shard][self.props_added as usize % 2];
            self.game.world_mut().add_prop(PropStart::new(kind, position));
        }
    }
}
