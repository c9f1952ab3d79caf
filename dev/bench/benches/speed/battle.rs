//! The busiest thing that the game draws: 16 bots fighting in Halo, among 200 props and its shattered barriers.

use systemflare_arena::Arena;
use systemflare_bots::BotManager;
use systemflare_core::{Aim, BarrierId, PlayerId, PropKind, Seed, TICK_RATE, Tuning, Vec3};
use systemflare_game::Viewport;
use systemflare_scene::{RenderError, Renderer, Scene, Size};
use systemflare_sim::{Command, Level, Mode, PropStart, World};

use crate::PLAYERS;

pub(crate) const SCREEN: Size = Size { width: 1280, height: 720 };
const PROPS: usize = 200;
/// 50 ms of play to a frame, as in the peer's timed demo.
const TICKS_A_FRAME: u32 = TICK_RATE / 20;
/// Long enough for the countdown to end and the fighting to start.
const WARM_UP_TICKS: u32 = 8 * TICK_RATE;

pub(crate) struct Battle {
    world: World,
    crew: BotManager,
    /// The first bot's screen.
    onlooker: Viewport,
    scattered: u32,
}

impl Battle {
    pub(crate) fn new(renderer: &mut dyn Renderer) -> Result<Self, RenderError> {
        let mut world = World::new(Level::new(Arena::default(), Tuning::default()), Mode::Deathmatch, Seed(1));
        let crew = BotManager::spawn(&mut world, PLAYERS, &[]);
        world.add_arena_props();
        let onlooker = Viewport::new(&world, PlayerId(0), Default::default(), renderer);
        let mut battle = Self { world, crew, onlooker, scattered: 0 };
        for _ in 0..WARM_UP_TICKS / TICKS_A_FRAME {
            battle.advance();
            // The HUD has then met most of its glyphs, as it has a few seconds into any match.
            battle.scene(renderer);
        }
        // Sends off the textures that were uploaded meanwhile.
        renderer.draw(&Scene::default())?;
        let pieces = battle.world.props().iter().filter(|prop| prop.piece.is_some()).count();
        assert!(pieces > PROPS / 4, "only {pieces} pieces of barrier lie about");
        Ok(battle)
    }

    /// Plays on to the next frame.
    pub(crate) fn advance(&mut self) {
        self.shatter_barriers();
        for _ in 0..TICKS_A_FRAME {
            let mut commands = [Command::default(); PLAYERS];
            self.crew.write_commands(&self.world, &mut commands);
            self.world.step(&commands);
            self.make_up_props();
            self.onlooker.observe(&self.world);
        }
    }

    /// The view and the HUD.
    pub(crate) fn scene(&mut self, renderer: &mut dyn Renderer) -> Scene {
        self.onlooker.build_scene(&self.world, SCREEN, renderer)
    }

    /// Once a second, hurls a crate down on each barrier that stands.
    fn shatter_barriers(&mut self) {
        let level = self.world.level().clone();
        let due = self.world.next_tick().0.is_multiple_of(TICK_RATE.into());
        for (id, barrier) in (0..).map(BarrierId).zip(level.barriers()) {
            if due && !self.world.terrain().is_barrier_open(id) {
                let mut hurled = PropStart::new(PropKind::Crate, barrier.center + Vec3::y() * 4.0);
                hurled.velocity = Vec3::y() * -level.tuning().speeds().high;
                self.world.add_prop(hurled);
            }
        }
    }

    /// Drops new props along the ring road, for those that have faded or fallen off.
    fn make_up_props(&mut self) {
        while self.world.props().len() < PROPS {
            self.scattered += 1;
            let place = Aim::new(f64::from(self.scattered) * 137.508, 0.0).forward() * 108.0 + Vec3::y();
            let kind = [PropKind::Crate, PropKind::Shard][self.scattered as usize % 2];
            self.world.add_prop(PropStart::new(kind, place));
        }
    }
}
