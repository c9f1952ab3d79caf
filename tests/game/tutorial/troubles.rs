//! What counts as a trouble that an optional lesson would help with.

use systemflare_core::{PlayerId, Seed, Vec3};
use systemflare_course::{CourseRun, Trouble, Troubles};
use systemflare_sim::{Action, Command, Mode, PlayerStart, World};

use super::attempts::Attempt;
use super::player::{ScriptedPlayer, Seat, lesson};

/// A lesson's room, with the troubles of one of its players.
struct Watched {
    run: CourseRun,
    who: PlayerId,
    troubles: Troubles,
}

impl Watched {
    fn new(room: &str, who: PlayerId) -> Self {
        Self { run: CourseRun::new(lesson(room)), who, troubles: Troubles::default() }
    }

    fn after(&mut self, attempt: Attempt) -> Vec<Trouble> {
        attempt(&mut ScriptedPlayer::new(self, 0.1));
        self.troubles.worst_first()
    }
}

impl Seat for Watched {
    fn run(&self) -> &CourseRun {
        &self.run
    }

    fn play_tick(&mut self, command: Command) {
        self.run.step(command);
        self.troubles.observe(self.run.world(), self.who);
        if self.run.has_failed() {
            self.run = self.run.resumed();
        }
    }
}

const TAKE_A_HIT: Attempt = |it| {
    let health = it.me().health();
    it.tap(Action::Slide).wait_for(20.0, |it| it.me().health() < health)
};
const CATCH: Attempt = |it| it.tap(Action::Slide).on_cue().tap(Action::Catch).wait(0.3);

#[test]
fn each_trouble_counts_once_it_has_happened_often_enough() {
    let (me, dummy) = (CourseRun::PLAYER, PlayerId(1));
    #[rustfmt::skip]
    let cases: [(Trouble, &str, PlayerId, usize, Attempt); 7] = [
        (Trouble::HitByProps, "Catch", me, 2, TAKE_A_HIT),
        (Trouble::KeptCatches, "Catch", me, 2, CATCH),
        (Trouble::Fell, "Swing", me, 2, |it| it.walk().until_z(38.0).stop().wait(3.0)),
        (Trouble::JumpedShort, "Boost jump", me, 5, |it| it.walk().wait_for(9.0, |it| it.me().position().z < 76.0).tap(Action::Jump).wait(0.8).turn([180.0, 0.0], 0.1).wait(1.0).turn([180.0, 0.0], 0.1).wait(0.3)),
        (Trouble::PassedLines, "Speed lines", me, 2, |it| it.walk().until_z(44.0).stop().wait(1.1)),
        (Trouble::Tethered, "Tether", dummy, 2, |it| it.look_at([0.0, 1.2, -12.0]).tap(Action::Hook).wait(0.5)),
        (Trouble::KilledByWhip, "Fetch and throw", dummy, 1, |it| it.look_at([-5.0, 0.4, 13.0]).hold(Action::Hook).wait(0.7).look_beside([0.0, 1.2, 6.0], 120.0).turn([-120.0, 0.0], 0.25).release(Action::Hook).wait(1.0)),
    ];
    for (trouble, room, who, times, attempt) in cases {
        let mut seat = Watched::new(room, who);
        let counted: Vec<bool> = (0..times).map(|_| seat.after(attempt).contains(&trouble)).collect();
        assert_eq!(counted.iter().position(|&counts| counts), Some(times - 1), "{trouble:?}");
    }
}

#[test]
fn two_crashes_into_a_wall_are_a_trouble() {
    let mut troubles = Troubles::default();
    let after_each = [0, 1].map(|_| {
        let mut world = World::new(lesson("Turbo").level.clone(), Mode::Scenario, Seed(0));
        let (position, velocity) = (Vec3::new(32.0, 0.0, 4.0), Vec3::new(0.0, 0.0, -58.0));
        let me = world.add_player(PlayerStart { position, velocity, ..PlayerStart::default() });
        for _ in 0..60 {
            world.step(&[Command::default()]);
            troubles.observe(&world, me);
        }
        troubles.worst_first()
    });
    assert_eq!(after_each, [vec![], vec![Trouble::Crashed]]);
}

#[test]
fn a_player_who_shows_the_answer_no_longer_has_the_trouble() {
    let mut seat = Watched::new("Catch", CourseRun::PLAYER);
    seat.after(TAKE_A_HIT);
    assert_eq!(seat.after(TAKE_A_HIT), [Trouble::HitByProps]);
    assert_eq!(seat.after(CATCH), []);
}
