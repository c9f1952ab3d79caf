//! A slow new player, from the first launch to the first fight, through the real menus and controls.

use systemflare_core::DT;
use systemflare_course::{PromptPart, RouteBot};
use systemflare_ui::Page;

use super::attempts::{FAILURES, SOLUTIONS};
use super::player::{ScriptedPlayer, Seat};
use super::*;

const REACTION: f64 = 0.25;
/// They stand still to read, at 180 words a minute, and then take a moment to find the keys.
const SECONDS_PER_WORD: f64 = 1.0 / 3.0;
const HESITATION: f64 = 1.5;
/// What they spend on each of the two menus.
const MENU_SECONDS: f64 = 6.0;

/// The game, and how long it has been played.
struct Timed {
    driver: Driver,
    seconds: f64,
}

impl Seat for Timed {
    fn run(&self) -> &CourseRun {
        self.driver.course_run()
    }

    fn play_tick(&mut self, command: Command) {
        self.seconds += DT;
        self.driver.play_tick(command);
    }
}

impl Timed {
    fn player(&mut self) -> ScriptedPlayer<'_> {
        ScriptedPlayer::new(self, REACTION)
    }

    fn read(&mut self, text: &[PromptPart]) {
        let count =
            |part: &PromptPart| if let PromptPart::Text(text) = part { text.split_whitespace().count() } else { 1 };
        self.player().wait(HESITATION + SECONDS_PER_WORD * text.iter().map(count).sum::<usize>() as f64);
    }

    fn is_on_screen(&mut self, words: &str) -> bool {
        self.driver.scene();
        self.driver.game.visible_text().any(|(text, _)| text.contains(words))
    }

    /// Reads each prompt, fails once, reads the hint, and then does as they are told.
    fn take_lesson(&mut self) {
        let course = self.run().course().clone();
        let &(_, fumbled_goal, mistake, fumble) = FAILURES.iter().find(|failure| failure.0 == course.name()).unwrap();
        for &(name, goal, solve) in SOLUTIONS.iter().filter(|solution| solution.0 == course.name()) {
            assert_eq!(self.player().goal(), Some(goal), "{name}: {:?}", self.run().hint());
            self.read(&course.goals[goal].prompt);
            if goal == fumbled_goal {
                fumble(&mut self.player()).wait_for(20.0, |it| it.run().hint().is_some());
                self.player().wait(1.3);
                assert!(self.is_on_screen(mistake.headline()), "{name}: {:?}", self.run().hint());
                self.read(&course.goals[goal].hints[&mistake]);
            }
            solve(&mut self.player());
        }
        assert!(self.run().is_finished(), "{}: {:?}", course.name(), self.run().hint());
        self.player().wait_for(3.0, |it| it.run().course().name() != course.name());
    }
}

#[test]
fn a_slow_new_player_who_fumbles_every_lesson_reaches_the_fight_within_three_minutes() {
    let home = TempFolder::new();
    let mut driver = start(&home);
    assert!(driver.shows("New here?"));
    assert_eq!(driver.click("TUTORIAL").selection(), "DASH AND SLIDE");
    driver.key(KeyCode::Enter);

    let mut game = Timed { driver, seconds: 2.0 * MENU_SECONDS };
    for number in 1..=5 {
        assert!(game.is_on_screen(&format!("LESSON {number} OF 5")));
        game.take_lesson();
    }
    assert!(game.run().course().has_rival() && game.is_on_screen("FIRST FIGHT"));
    println!("The fight begins after {:.0} s.", game.seconds);
    assert!(game.seconds < 180.0, "{} s", game.seconds);

    // The pacemaker fights with nothing but the rail, which the fourth lesson teaches.
    game.driver.follow_route(&mut RouteBot::default(), 120.0).wait(2.0).check_layout();
    assert_eq!(game.driver.page(), Some(Page::TutorialComplete));
    assert_eq!(game.driver.click("MORE LESSONS").game.menu().map(|menu| menu.page()), Some(Page::Lessons));
    assert!(game.driver.shows("OPTIONAL"));
}
