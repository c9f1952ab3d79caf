//! Each feat, judged from staged matches.

use systemflare_arena::Arena;
use systemflare_career::{Feat, Judge, KillFilter, StarState, Stars, Stunt};
use systemflare_core::{Aim, PlayerId, PropKind, Seed, Team, Ticks, Tuning, Vec3};
use systemflare_datafile::SourceFile;
use systemflare_sim::{Action, Attack, Command, EnemyKind, Level, Mode, PlayerStart, PropStart, World};
use testkit::*;

const ME: PlayerId = PlayerId(0);
const RIVAL: PlayerId = PlayerId(1);
const THIRD: PlayerId = PlayerId(2);
/// Its spawns are far apart, so that nothing hits two players.
const FLOOR: &str = "format = 1\nblock = [{ center = [0, -1, 0], size = [1000, 2, 1000] }]\n\
    spawn = [{ position = [0, 0, 60], repeat = { count = 8, turn = 45 } }]";

/// A match on a bare floor, to 3 points within a minute, in which three players stand still.
struct Stage {
    world: World,
    judge: Judge,
}

impl Stage {
    fn new(mode: Mode, feats: [Feat; 2]) -> Self {
        let mut tuning = Tuning::default();
        let rules = &mut tuning.match_;
        (rules.score_limit, rules.time_limit, rules.protection) = (3, Ticks(60 * 120), Ticks(0));
        (tuning.survival.first_wave, tuning.survival.last_wave) = (1, 2);
        let arena = Arena::from_file(SourceFile::new("floor", FLOOR).parse().unwrap()).unwrap();
        let mut world = World::new(Level::new(arena, tuning), mode, Seed(1));
        for (x, team) in [(100.0, Team::Dawn), (200.0, Team::Dusk), (300.0, Team::Dawn)] {
            let team = mode.has_teams().then_some(team);
            world.add_player(PlayerStart { position: Vec3::x() * x, team, ..PlayerStart::default() });
        }
        let mut stage = Self { world, judge: Judge::new(feats, ME) };
        stage.wait(3.0);
        stage
    }

    fn step(&mut self, command: Command) -> &mut Self {
        self.world.step(&[command]);
        self.judge.observe(&self.world);
        self
    }

    fn wait(&mut self, seconds: f64) -> &mut Self {
        for _ in 0..(seconds * 120.0) as u32 {
            self.step(Command::default());
        }
        self
    }

    /// Drops a shard of `killer`'s on whatever is just below `overhead`.
    fn strike(&mut self, killer: PlayerId, overhead: Vec3) -> &mut Self {
        let shard = PropStart::new(PropKind::Shard, overhead);
        self.world.add_prop(PropStart {
            velocity: Vec3::y() * -60.0,
            tip: -Vec3::y(),
            thrown_by: Some(killer),
            ..shard
        });
        self.step(Command::default())
    }

    /// Waits for the victim to respawn afterwards.
    fn kill(&mut self, killer: PlayerId, victim: PlayerId) -> &mut Self {
        self.strike(killer, self.world.player(victim).position() + Vec3::y() * 2.2);
        assert!(!self.world.player(victim).is_alive());
        self.wait(2.5)
    }

    fn stars(&self) -> [bool; 3] {
        self.judge.stars().0
    }
}

fn kills(count: u32) -> Feat {
    Feat::Kills(count, KillFilter::default())
}

fn judge_scenario(scenario: &ScenarioBuilder, ticks: u32, feats: [Feat; 2]) -> [bool; 2] {
    let (mut scenario, mut judge) = (scenario.load(ticks), Judge::new(feats, ME));
    while let Some(world) = scenario.step() {
        judge.observe(world);
    }
    let Stars([_, first, second]) = judge.stars();
    [first, second]
}

#[test]
fn only_the_players_own_kills_count_and_a_feat_is_kept_in_a_lost_match() {
    let mut stage = Stage::new(Mode::Deathmatch, [kills(1), kills(2)]);
    assert_eq!(stage.kill(RIVAL, THIRD).kill(RIVAL, ME).stars(), [false; 3]);
    assert_eq!(stage.kill(ME, RIVAL).judge.progress()[2].count, Some([1, 2]));
    assert_eq!(stage.kill(RIVAL, ME).stars(), [false, true, false]);
    assert_eq!(stage.judge.progress()[2].state, StarState::Missed);
    assert!(stage.judge.is_over());
}

#[test]
fn the_winning_kill_counts_and_a_death_ends_a_streak() {
    let mut stage = Stage::new(Mode::Deathmatch, [kills(3), Feat::Streak(3)]);
    assert_eq!(stage.kill(ME, RIVAL).kill(ME, RIVAL).kill(THIRD, ME).kill(ME, RIVAL).stars(), [true, true, false]);
    let mut stage = Stage::new(Mode::Deathmatch, [Feat::DifferentMoves(2), Feat::Streak(3)]);
    assert_eq!(stage.kill(THIRD, ME).kill(ME, RIVAL).kill(ME, RIVAL).kill(ME, THIRD).stars(), [true, false, true]);
}

#[test]
fn a_draw_is_no_win_and_so_earns_no_feat_that_needs_one() {
    for mode in [Mode::Deathmatch, Mode::Teams] {
        let mut stage = Stage::new(mode, [Feat::WinWithDeaths(0), Feat::WinWithin(100)]);
        assert_eq!(stage.wait(61.0).stars(), [false; 3]);
        assert!(stage.judge.is_over());
    }
}

#[test]
fn a_win_with_an_ally_counts_only_for_a_player_who_has_scored() {
    let mut stage = Stage::new(Mode::Teams, [Feat::WinWithDeaths(0), Feat::WinBy(1)]);
    assert_eq!(stage.kill(THIRD, RIVAL).wait(60.0).stars(), [false; 3]);
    assert!(stage.judge.was_won_by_allies());
    let mut stage = Stage::new(Mode::Teams, [kills(2), Feat::WinBy(2)]);
    assert_eq!(stage.kill(THIRD, RIVAL).kill(ME, RIVAL).wait(60.0).stars(), [true, false, true]);
    assert!(!stage.judge.was_won_by_allies());
}

#[test]
fn a_margin_is_over_the_best_rival_and_counts_only_at_the_end() {
    let mut stage = Stage::new(Mode::Deathmatch, [Feat::WinBy(1), Feat::WinBy(2)]);
    assert_eq!(stage.kill(ME, RIVAL).kill(ME, RIVAL).stars(), [false; 3]);
    assert_eq!(stage.kill(THIRD, RIVAL).kill(THIRD, RIVAL).kill(ME, RIVAL).stars(), [true, true, false]);
}

#[test]
fn limits_on_time_and_deaths_are_inclusive_and_the_countdown_is_free() {
    // The third kill comes after 5 s of play and a few ticks.
    let mut stage = Stage::new(Mode::Deathmatch, [Feat::WinWithin(6), Feat::WinWithin(5)]);
    assert_eq!(stage.kill(ME, RIVAL).kill(ME, RIVAL).kill(ME, RIVAL).stars(), [true, true, false]);
    let mut stage = Stage::new(Mode::Deathmatch, [Feat::WinWithDeaths(1), Feat::WinWithDeaths(0)]);
    assert_eq!(stage.kill(RIVAL, ME).judge.progress()[2].state, StarState::Missed);
    assert_eq!(stage.kill(ME, RIVAL).kill(ME, RIVAL).kill(ME, RIVAL).stars(), [true, true, false]);
}

#[test]
fn a_kill_follows_a_stunt_for_three_seconds() {
    let after = |stunt| Feat::Kills(1, KillFilter { after: Some(stunt), ..KillFilter::default() });
    for (delay, counts) in [(2.9, true), (3.1, false)] {
        let mut stage = Stage::new(Mode::Deathmatch, [after(Stunt::Dash), after(Stunt::Slide)]);
        stage.step(Command::new(Aim::default(), [0.0, 1.0], [Action::Dash].into_iter().collect()));
        assert_eq!(stage.wait(delay).kill(ME, RIVAL).stars(), [false, counts, false]);
    }
}

#[test]
fn a_kill_has_its_move_and_the_speed_that_the_killer_came_in_at() {
    let stomp = scenario().weightless().speed(50.0).other_player([0.0, 0.0, -10.0]);
    let by = |attack| Feat::Kills(1, KillFilter { attack: Some(attack), ..KillFilter::default() });
    let at = |speed| Feat::Kills(1, KillFilter { speed: Some(speed), ..KillFilter::default() });
    assert_eq!(judge_scenario(&stomp, 60, [by(Attack::Stomp), by(Attack::Rail)]), [true, false]);
    assert_eq!(judge_scenario(&stomp, 60, [at(49), at(51)]), [true, false]);
    assert_eq!(judge_scenario(&stomp, 60, [Feat::TopSpeed(49), Feat::TopSpeed(51)]), [true, false]);
}

#[test]
fn being_knocked_flying_is_not_speed_and_a_rivals_stunt_is_not_the_players() {
    let struck = scenario().weightless().incoming("crate", 3.0, 44.0, "").other_player([50.0, 0.0, 0.0]).tap("dash", 1);
    assert!(struck.run(60).max_speed() > 10.0);
    assert_eq!(judge_scenario(&struck, 60, [Feat::TopSpeed(10), Feat::Stunts(1, Stunt::Dash)]), [false; 2]);
}

#[test]
fn each_stunt_is_counted_once() {
    let cases = [
        (Stunt::Slide, scenario().speed(30.0).hold("slide", ALWAYS)),
        (Stunt::Swing, scenario().facing(0.0, -5.0).hold("hook", ALWAYS)),
        (Stunt::BoostJump, scenario().forward().tap("jump", 30).tap("catch", 30)),
        (Stunt::Turbo, scenario().hold("turbo", 5..70)),
        (Stunt::Catch, scenario().weightless().incoming("crate", 6.0, 40.0, "").tap("catch", 1)),
        (Stunt::SpeedLine, scenario().line(&[[0.0, 1.0, 5.0], [0.0, 1.0, -200.0]]).tap("catch", 5)),
        (Stunt::Disarm, scenario().speed(30.0).trap([0.0, 0.5, -3.0], [8.0, 1.0, 1.0], 0.0).tap("catch", 1)),
        (Stunt::Pad, scenario().forward().pad([0.0, 0.0, -4.0], [3.0, 1.0, 3.0], "velocity = [0, 0.5, -0.2]")),
    ];
    for (stunt, scenario) in cases {
        assert_eq!(judge_scenario(&scenario, 120, [1, 2].map(|n| Feat::Stunts(n, stunt))), [true, false], "{stunt:?}");
    }
}

#[test]
fn survival_is_won_with_its_last_wave_and_counts_enemies_by_kind() {
    let flyer = Feat::Kills(1, KillFilter { enemy: Some(EnemyKind::Flyer), ..KillFilter::default() });
    let mut stage = Stage::new(Mode::Survival, [Feat::Wave(1), flyer]);
    let mut seen = Vec::new();
    for _ in 0..1200 {
        if let Some(enemy) = stage.world.enemies().first() {
            stage.strike(ME, enemy.position + Vec3::y() * 1.2);
        }
        seen.push(stage.wait(0.05).stars());
    }
    seen.dedup();
    assert_eq!(seen, [[false; 3], [false, true, false], [true, true, false]]);
}
