//! Duels: rounds, starts, the flare and the queue, and ways to abuse each.

mod flare;
mod properties;
mod queue;
mod rounds;

use systemflare_core::{BodyClass, PlayerId, Seed, Team, Ticks};
use systemflare_sim::{Action, ActionSet, Command, Duel, Level, LevelSet, MatchPhase, Mode, Player, Score, World};

const DAWN: PlayerId = PlayerId(0);
const DUSK: PlayerId = PlayerId(1);

/// A floor `size` wide with a drop all round. Its two spawns face each other, with their backs near the edges.
fn floor(size: f64, tuning: &str) -> Level {
    let arena = format!(
        "format = 2
        name = 'Floor'
        bounds = {{ min = [-5000, -10, -5000], max = [5000, 100, 5000] }}
        block = [{{ center = [0, -1, 0], size = [{size}, 2, {size}] }}]
        spawn = [{{ position = [0, 0, 20], mirror = ['z'] }}]"
    );
    Level::from_texts(&arena, &format!("format = 1\n{tuning}")).unwrap()
}

struct Bout {
    world: World,
}

impl Bout {
    /// At the start of the first fight.
    fn new(levels: impl Into<LevelSet>, players: usize, seed: u64) -> Self {
        let mut bout = Self { world: World::new(levels, Mode::Duel, Seed(seed)) };
        for _ in 0..players {
            bout.world.spawn_player();
        }
        bout.wait_for_start();
        bout
    }

    fn on_ledge(players: usize, tuning: &str) -> Self {
        Self::new(floor(50.0, tuning), players, 1)
    }

    fn duel(&self) -> Duel {
        self.world.referee().duel().unwrap()
    }

    fn is_over(&self) -> bool {
        matches!(self.world.referee().phase(), MatchPhase::Over(_))
    }

    fn side(&self, team: Team) -> Vec<u16> {
        self.world.referee().fighters(team).map(|id| id.0).collect()
    }

    fn queue(&self) -> Vec<u16> {
        self.world.referee().queue().iter().map(|id| id.0).collect()
    }

    fn join(&mut self) -> PlayerId {
        self.world.join(BodyClass::Standard, None, Score::default())
    }

    /// One tick, in which `movers` give `movement` and hold `actions`, and the rest stand still.
    fn step(&mut self, movers: &[PlayerId], movement: [f64; 2], actions: &[Action]) {
        let command = |player: &Player| {
            let moving = Command::new(player.aim(), movement, actions.iter().copied().collect::<ActionSet>());
            if movers.contains(&player.id()) { moving } else { Command::idle(player.aim()) }
        };
        let commands: Vec<Command> = self.world.players().iter().map(command).collect();
        self.world.step(&commands);
    }

    /// `walkers` back away until `is_done`. Returns the seconds that it took.
    #[track_caller]
    fn back_away(&mut self, walkers: &[PlayerId], is_done: impl Fn(&Self) -> bool) -> f64 {
        let ticks = (1..=60 * 120).find(|_| {
            self.step(walkers, [0.0, -1.0], &[]);
            is_done(self)
        });
        Ticks(ticks.expect("it did not happen in a minute")).seconds()
    }

    #[track_caller]
    fn wait_for_start(&mut self) -> f64 {
        self.back_away(&[], |it| {
            it.world.referee().phase() == MatchPhase::Playing(None) && it.duel().winner().is_none()
        })
    }

    #[track_caller]
    fn wait_for_winner(&mut self) -> f64 {
        self.back_away(&[], |it| it.duel().winner().is_some())
    }

    /// `losers` walk off the edge, this many rounds running.
    #[track_caller]
    fn lose(&mut self, losers: &[PlayerId], rounds: u32) {
        for _ in 0..rounds {
            self.back_away(losers, |it| it.duel().winner().is_some());
            if !self.is_over() {
                self.wait_for_start();
            }
        }
    }
}
