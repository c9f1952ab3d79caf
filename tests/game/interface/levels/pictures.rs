//! The pictures on the cards, drawn by a renderer that the game knows nothing of.

use std::sync::{Arc, Mutex};

use systemflare_game::OffscreenRenderer;
use systemflare_scene::Camera;

use super::*;

/// The camera of each picture that has been drawn. A picture waits while it is locked.
type Cameras = Arc<Mutex<Vec<Camera>>>;

/// Fills each picture with a red that is its camera's height.
struct FlatRenderer {
    size: Size,
    red: u8,
    cameras: Cameras,
}

impl Renderer for FlatRenderer {
    fn open(_: Target, _: Size, _: Graphics) -> Result<Self, RenderError> {
        Err(RenderError("the test opens it".to_owned()))
    }

    fn configure(&mut self, _: Graphics) {}

    fn quality(&self) -> Quality {
        Quality::Low
    }

    fn resize(&mut self, size: Size) {
        self.size = size;
    }

    fn upload_mesh(&mut self, _: MeshId, _: &Mesh) {}

    fn upload_texture(&mut self, _: TextureId, _: &Image) {}

    fn draw(&mut self, scene: &Scene) -> Result<(), RenderError> {
        self.red = scene.camera.position.y as u8;
        self.cameras.lock().unwrap().push(scene.camera);
        Ok(())
    }

    fn read_back(&mut self) -> Result<Image, RenderError> {
        Ok(Image {
            size: self.size,
            pixels: vec![[self.red, 7, 7, 255]; (self.size.width * self.size.height) as usize],
        })
    }
}

/// At the main menu, with the arena of `arenas/mine.toml` chosen.
fn start_drawing(home: &TempFolder) -> (GameDriver<NullRenderer>, Cameras) {
    let cameras = Cameras::default();
    let shared = cameras.clone();
    let offscreen =
        OffscreenRenderer::new(move |size, _| Ok(Box::new(FlatRenderer { size, red: 0, cameras: shared.clone() })));
    let file = home.path("arenas/mine.toml");
    let launch = launch(&home.path(""), Level::new(Arena::read(&file).unwrap(), Tuning::default()));
    let launch = Launch { offscreen: Some(offscreen), arena_file: Some(file), ..launch };
    (GameDriver::new(launch, SCREEN, NullRenderer::default()), cameras)
}

fn seen_from(height: u8) -> String {
    slab("Mine", &format!("camera = {{ position = [30, {height}, 0], target = [0, 0, 0] }}"))
}

/// The red of each picture on the screen.
fn reds(driver: &mut GameDriver<NullRenderer>) -> Vec<u8> {
    let batches = driver.scene().interface.batches;
    let colors = batches.iter().map(|batch| driver.renderer.textures[&batch.texture].pixels[0]);
    colors.filter(|color| color[1..] == [7, 7, 255]).map(|color| color[0]).collect()
}

fn cached_files(home: &TempFolder) -> Vec<std::path::PathBuf> {
    fs::read_dir(home.path("cache/pictures")).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn the_menu_works_while_a_picture_is_drawn_and_shows_it_when_it_arrives_and_again_after_a_save() {
    let home = quiet_home().with("arenas/mine.toml", seen_from(21));
    let (mut driver, cameras) = start_drawing(&home);
    let held = cameras.lock().unwrap();
    assert!(
        driver.key(KeyCode::ArrowDown).tap(ENTER).wait(2.0).down_to("Bots").shows("One small slab.")
            && reds(&mut driver).is_empty()
    );
    drop(held);
    assert_eq!(reds(driver.wait_for_cards()), [21]);
    assert_eq!(reds(driver.save(&home, "arenas/mine.toml", seen_from(133)).wait_for_cards()), [133]);
}

#[test]
fn two_quick_presses_start_a_match_and_draw_nothing() {
    let home = quiet_home().with("arenas/mine.toml", seen_from(21));
    let (mut driver, cameras) = start_drawing(&home);
    assert_eq!(driver.wait(2.0).key(KeyCode::ArrowDown).tap(ENTER).wait(0.25).tap(ENTER).wait_for_cards().page(), None);
    assert!(cameras.lock().unwrap().is_empty());
}

#[test]
fn a_picture_is_drawn_once_and_again_if_its_cache_is_damaged_deleted_or_cannot_be_written() {
    let home = quiet_home().with("arenas/mine.toml", seen_from(21));
    let pictures_drawn = || {
        let (mut driver, cameras) = start_drawing(&home);
        assert_eq!(reds(driver.key(KeyCode::ArrowDown).tap(ENTER).wait_for_cards()), [21]);
        cameras.lock().unwrap().len()
    };
    assert_eq!([pictures_drawn(), pictures_drawn()], [1, 0]);
    let file = &cached_files(&home)[0];
    fs::write(file, &fs::read(file).unwrap()[..100]).unwrap();
    assert_eq!([pictures_drawn(), pictures_drawn()], [1, 0]);
    fs::remove_dir_all(home.path("cache")).unwrap();
    fs::write(home.path("cache"), "in the way").unwrap();
    assert_eq!([pictures_drawn(), pictures_drawn()], [1, 1]);
}

#[test]
fn the_cache_deletes_its_oldest_pictures_past_64_mib_and_nothing_else() {
    let home = quiet_home().with("arenas/mine.toml", seen_from(21)).with("cache/pictures/notes.png", "mine");
    let old = |index: u64| home.path(&format!("cache/pictures/{index:016x}.png"));
    for index in 0..70 {
        let file = fs::File::create(old(index)).unwrap();
        file.set_len(1 << 20).unwrap();
        file.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(1_000_000_000 + index)).unwrap();
    }
    start_drawing(&home).0.key(KeyCode::ArrowDown).tap(ENTER).wait_for_cards();
    assert_eq!((0..70).filter(|&index| !old(index).exists()).collect::<Vec<_>>(), [0, 1, 2, 3, 4, 5, 6]);
    assert!(home.path("cache/pictures/notes.png").exists());
}

#[test]
fn only_cards_on_the_screen_are_drawn_and_their_textures_stay_within_16_mib() {
    let home = with_slabs(quiet_home(), 100).with("arenas/mine.toml", seen_from(21));
    let (mut driver, cameras) = start_drawing(&home);
    // The last four lines: 15 slabs, the chosen arena, and its picture again beside them.
    assert_eq!(reds(driver.open_arenas().wait_for_cards()).len(), 17);
    assert!(cameras.lock().unwrap().len() <= 16 + 1);

    // In a large window, every card takes the largest picture, of 1.3 MB.
    driver.size = Size { width: 3840, height: 2160 };
    driver.scene();
    driver.wait_for_cards().size = SCREEN;
    driver.scene();
    let textures =
        driver.wait_for_cards().renderer.textures.values().filter(|image| image.pixels[0][1..] == [7, 7, 255]);
    let bytes: usize = textures.map(|image| 4 * image.pixels.len()).sum();
    assert!((8 << 20..=16 << 20).contains(&bytes), "{bytes}");
}

#[test]
fn an_arena_with_no_camera_is_seen_from_the_air_unless_it_is_sealed() {
    let walls = [([0, 9, 0], [40, 2, 40]), ([20, 4, 0], [2, 10, 40]), ([0, 4, 20], [40, 10, 2])]
        .map(|(center, size)| format!("[[block]]\ncenter = {center:?}\nsize = {size:?}\n"));
    let sealed = walls.concat() + &walls[1].replace("[20,", "[-20,") + &walls[2].replace("4, 20]", "4, -20]");
    let [open, sealed] = [String::new(), sealed].map(|blocks| {
        let home = quiet_home().with("arenas/mine.toml", slab("Mine", "") + &blocks);
        let (mut driver, cameras) = start_drawing(&home);
        driver.key(KeyCode::ArrowDown).tap(ENTER).wait_for_cards();
        let picture = cameras.lock().unwrap()[0].position;
        assert_eq!(driver.scene().camera.position == picture, picture.y < 8.0, "the menu's backdrop is inside too");
        picture
    });
    assert!(open.y > 8.0 && open.norm() > 20.0, "{open}");
    assert!(sealed.x.abs() < 19.0 && sealed.z.abs() < 19.0 && (1.0..8.0).contains(&sealed.y), "{sealed}");
}

#[test]
fn with_a_renderer_that_cannot_draw_offscreen_the_cards_still_work() {
    let home = with_sprint(quiet_home());
    let offscreen = Some(OffscreenRenderer::new(|_, _| Err(RenderError("only a window".to_owned()))));
    let mut driver = GameDriver::new(Launch { offscreen, ..small_launch(&home) }, SCREEN, NullRenderer::default());
    assert!(!driver.click("TIME TRIAL").wait_for_cards().shows("only a window"));
    assert_eq!(driver.click("SPRINT").course_name(), "Sprint");
}

#[test]
fn a_duel_through_the_small_arenas_has_the_picture_of_the_first() {
    let home = home_with("[setup]\nmode = 'duel'").with("arenas/mine.toml", seen_from(211));
    let (mut driver, _) = start_drawing(&home);
    assert!(driver.click("PLAY").wait_for_cards().shows("SMALL ARENAS"));
    let rotation = reds(&mut driver);
    assert!(matches!(rotation[..], [red] if red != 211), "{rotation:?}");
}
