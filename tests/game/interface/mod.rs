//! Everything between the player and the simulation: controls, menus, settings, the HUD and the window.

mod callouts;
mod controls;
mod courses;
mod crashes;
#[cfg(target_os = "linux")]
mod desktop;
mod fight;
mod ghosts;
mod hints;
mod hud;
mod input_settings;
#[cfg(target_os = "linux")]
mod invited_windows;
mod key_repeat;
mod kills;
mod levels;
mod menus;
mod mutators;
mod names;
pub(crate) mod online;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod pads;
mod platform;
mod pointer;
mod practice;
mod records;
mod reloading;
#[cfg(target_os = "linux")]
mod renderers;
mod replays;
mod settings_file;
mod settings_menu;
#[cfg(target_os = "linux")]
mod skipped_frames;
mod tuning;
#[cfg(target_os = "linux")]
mod two_windows;
mod viewer;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(target_os = "linux")]
mod window;

use std::collections::HashMap;
use std::ops::Range;

use gilrs::Button;
use systemflare_arena::Arena;
use systemflare_core::Tuning;
use systemflare_course::CourseRun;
use systemflare_game::{Launch, MatchConfig};
use systemflare_input::{Control, InputEvent};
use systemflare_scene::{
    Graphics, Image, Mesh, MeshId, Quality, RenderError, Renderer, Scene, Size, Target, TextureId,
};
use systemflare_sim::{Level, Mode, Player, World};
use systemflare_ui::Page;
use winit::keyboard::KeyCode;

use crate::support::{TempFolder, pad};
use driver::{GameDriver, launch};

const SCREEN: Size = Size { width: 1280, height: 720 };
/// Widths, heights and interface scales.
pub(crate) const SCREENS: [(u32, u32, f64); 5] =
    [(1024, 768, 1.0), (1280, 720, 1.3), (1024, 768, 1.3), (2560, 1080, 0.6), (5120, 1440, 1.0)];
const FORWARD: Control = Control::Key(KeyCode::KeyW);
const ESCAPE: Control = Control::Key(KeyCode::Escape);
const ENTER: Control = Control::Key(KeyCode::Enter);

/// Draws nothing, but keeps its configuration, and checks that each partial texture update covers what changed.
#[derive(Default)]
pub(crate) struct NullRenderer {
    graphics: Graphics,
    textures: HashMap<TextureId, Image>,
}

impl Renderer for NullRenderer {
    fn open(_: Target, _: Size, graphics: Graphics) -> Result<Self, RenderError> {
        Ok(Self { graphics, ..Self::default() })
    }

    fn configure(&mut self, graphics: Graphics) {
        self.graphics = graphics;
    }

    fn quality(&self) -> Quality {
        Quality::Low
    }

    fn resize(&mut self, _: Size) {}

    fn upload_mesh(&mut self, _: MeshId, _: &Mesh) {}

    fn upload_texture(&mut self, id: TextureId, image: &Image) {
        self.textures.insert(id, image.clone());
    }

    fn update_texture(&mut self, id: TextureId, image: &Image, rows: Range<u32>) {
        let [start, end] = [rows.start, rows.end].map(|row| (row * image.size.width) as usize);
        let kept = self.textures.get_mut(&id).unwrap();
        kept.pixels[start..end].copy_from_slice(&image.pixels[start..end]);
        assert!(kept == image, "the texture changed outside rows {rows:?}");
    }

    fn draw(&mut self, _: &Scene) -> Result<(), RenderError> {
        Ok(())
    }

    fn read_back(&mut self) -> Result<Image, RenderError> {
        Err(RenderError("nothing was drawn".to_owned()))
    }
}

/// On a small floor with room for everybody, since the bots' nav grid of Halo is slow to build.
fn small_launch(home: &TempFolder) -> Launch {
    let yard = "format = 1\nname = \"Yard\"\n[[block]]\ncenter = [0, -1, 0]\nsize = [120, 2, 120]\n\
        [[spawn]]\nposition = [0, 0, 40]\nrepeat = { count = 16, turn = 22.5 }";
    let arena = Arena::from_file(systemflare_datafile::SourceFile::new("yard", yard).parse().unwrap()).unwrap();
    launch(&home.path(""), Level::new(arena, Tuning::default()))
}

/// At the main menu.
fn start(home: &TempFolder) -> GameDriver<NullRenderer> {
    GameDriver::new(small_launch(home), SCREEN, NullRenderer::default())
}

/// Alone in the arena, with no countdown.
fn roam(home: &TempFolder) -> GameDriver<NullRenderer> {
    let launch = Launch { match_config: Some(MatchConfig::new(Mode::Roam, 0)), ..small_launch(home) };
    GameDriver::new(launch, SCREEN, NullRenderer::default())
}

pub(crate) fn home_with(settings: &str) -> TempFolder {
    TempFolder::new().with("settings.toml", format!("format = 1\n{settings}"))
}

/// Steps and queries that most of these tests share.
pub(crate) trait MenuSteps {
    fn page(&self) -> Option<Page>;
    fn selection(&self) -> String;
    fn local_player(&self) -> Player;
    fn world(&self) -> &World;
    fn tuning(&self) -> &Tuning;
    /// The speed that a second of running comes to.
    fn run_speed(&mut self) -> f64;
    /// Whether any text on the screen contains `words`, 0.3 s from now.
    fn shows(&mut self, words: &str) -> bool;
    fn course_run(&self) -> &CourseRun;
    /// Fails unless every word is on the screen and clear of the others.
    fn check_layout(&mut self) -> &mut Self;
    fn key(&mut self, key: KeyCode) -> &mut Self;
    fn button(&mut self, button: Button) -> &mut Self;
    /// Goes down the page, with the pad, to the row of this name.
    fn down_to(&mut self, label: &str) -> &mut Self;
}

impl MenuSteps for GameDriver<NullRenderer> {
    fn page(&self) -> Option<Page> {
        self.game.menu().map(|menu| menu.page())
    }

    fn selection(&self) -> String {
        self.game.menu_selection().expect("the menu is open")
    }

    fn local_player(&self) -> Player {
        let session = self.local_session().expect("a match is on");
        *session.world().player(session.player())
    }

    fn world(&self) -> &World {
        self.local_session().expect("a match is on").world()
    }

    fn tuning(&self) -> &Tuning {
        self.world().level().tuning()
    }

    fn run_speed(&mut self) -> f64 {
        let speed = self.send(InputEvent::press(FORWARD)).wait(1.0).local_player().speed();
        self.send(InputEvent::release(FORWARD));
        speed
    }

    fn shows(&mut self, words: &str) -> bool {
        self.wait(0.3).scene();
        self.game.visible_text().any(|(text, _)| text.contains(words))
    }

    fn course_run(&self) -> &CourseRun {
        self.local_session().and_then(|session| session.course_run()).expect("a course is on")
    }

    #[track_caller]
    fn check_layout(&mut self) -> &mut Self {
        self.scene();
        self.wait(0.4).scene();
        let (Size { width, height }, scale) = (self.size, self.game.settings().video.interface_scale);
        let words: Vec<_> = self.game.visible_text().collect();
        for (index, &(text, [left, top, right, bottom])) in words.iter().enumerate() {
            let place = format!("{text:?} on {:?} at {width}x{height} and {scale}", self.page());
            assert!(
                text.trim().is_empty()
                    || (left >= 0.0 && top >= 0.0 && right <= width as f32 && bottom <= height as f32),
                "{place}"
            );
            let overlaps = |(_, other): &&(&str, [f32; 4])| {
                left < other[2] && other[0] < right && top + 1.0 < other[3] && other[1] + 1.0 < bottom
            };
            assert_eq!(words[..index].iter().find(overlaps), None, "{place}");
        }
        self
    }

    fn key(&mut self, key: KeyCode) -> &mut Self {
        self.tap(Control::Key(key))
    }

    fn button(&mut self, button: Button) -> &mut Self {
        self.send(pad::button(button, true)).send(pad::button(button, false))
    }

    #[track_caller]
    fn down_to(&mut self, label: &str) -> &mut Self {
        for _ in 0..20 {
            if self.selection() == label {
                return self;
            }
            self.button(Button::DPadDown);
        }
        panic!("{:?} has no row {label:?}", self.page())
    }
}
