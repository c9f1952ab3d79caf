//! The whole game with no window, worked as a player would work it: by pressing things and reading the screen.

use std::path::Path;
use std::time::Duration;

use systemflare_client::{Game, Launch};
use systemflare_core::Seed;
use systemflare_input::{Control, Input};
use systemflare_scene::{Renderer, Scene, Size};
use systemflare_settings::SettingsFile;
use systemflare_sim::Level;
use systemflare_store::Home;

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60 + 1);

pub(crate) struct Rig<R> {
    pub(crate) game: Game,
    pub(crate) renderer: R,
    pub(crate) size: Size,
}

pub(crate) fn launch(home: &Path, level: Level) -> Launch {
    Launch::new(level, Seed(1), SettingsFile::open(Some(&Home::at(home))))
}

impl<R: Renderer> Rig<R> {
    pub(crate) fn new(launch: Launch, size: Size, mut renderer: R) -> Self {
        let mut rig = Self { game: Game::new(launch, size, &mut renderer), renderer, size };
        rig.wait(0.0);
        rig
    }

    /// Lets at least one frame pass.
    pub(crate) fn wait(&mut self, seconds: f64) -> &mut Self {
        for _ in 0..((seconds * 60.0).round() as u32).max(1) {
            self.game.advance(FRAME, &mut self.renderer, &mut |_, _| ());
        }
        self
    }

    pub(crate) fn scene(&mut self) -> Scene {
        self.game.scene(self.size, &mut self.renderer)
    }

    pub(crate) fn take(&mut self, input: Input) -> &mut Self {
        self.game.take(input);
        self.wait(0.0)
    }

    pub(crate) fn tap(&mut self, control: Control) -> &mut Self {
        self.take(Input::Press(control)).take(Input::Release(control))
    }

    /// The middle of the last text on the screen that says this.
    pub(crate) fn find(&mut self, words: &str) -> Option<[f32; 2]> {
        self.scene();
        let (_, [left, top, right, bottom]) = self.game.words().filter(|(text, _)| *text == words).last()?;
        Some([(left + right) / 2.0, (top + bottom) / 2.0])
    }

    #[track_caller]
    pub(crate) fn point_at(&mut self, words: &str) -> [f32; 2] {
        let Some(pixel) = self.wait(0.5).find(words) else {
            panic!("{words:?} is not among {:?}", self.game.words().map(|(text, _)| text).collect::<Vec<_>>())
        };
        self.game.point_at([pixel[0] - 1.0, pixel[1]]);
        self.game.point_at(pixel);
        pixel
    }

    #[track_caller]
    pub(crate) fn click(&mut self, words: &str) -> &mut Self {
        self.point_at(words);
        self.tap(Control::CLICK)
    }
}
