//! Players' own names on the screen.

use systemflare_core::{PlayerId, PropKind, Seed, Vec3};
use systemflare_settings::Settings;
use systemflare_sim::{PlayerStart, PropStart};
use systemflare_ui::{Canvas, Hud, HudEvents, Overlay};

use super::*;

/// Each word and its box, just after player 1 has killed player 0. Player 2 has no name.
fn screen(name: &str, viewer: u16, show_scores: bool) -> Vec<(String, [f32; 4])> {
    let (level, mut notices) = (small_launch(&TempFolder::new()).level, HudEvents::default());
    let mut world = World::new(level, Mode::Roam, Seed(1));
    for x in [0.0, 20.0, 40.0] {
        let mut start = PlayerStart::default();
        start.position.x = x;
        world.add_player(start);
    }
    [0, 1].into_iter().for_each(|id| world.set_name(PlayerId(id), Some(name)));
    let mut thrown = PropStart::new(PropKind::Crate, Vec3::new(0.0, 1.2, -3.0));
    (thrown.velocity.z, thrown.thrown_by) = (80.0, Some(PlayerId(1)));
    world.add_prop(thrown);
    for _ in 0..10 {
        world.step(&[]);
        notices.observe(&world, PlayerId(viewer));
    }
    let (settings, mut canvas) = (Settings::default(), Canvas::default());
    let mut overlay = Overlay::new(&settings);
    overlay.hud.insert(Hud::new(&world, PlayerId(viewer), &Scene::default(), &notices, &settings)).show_scores =
        show_scores;
    canvas.draw(&overlay, SCREEN, &mut NullRenderer::default());
    canvas.visible_text().map(|(words, place)| (words.to_owned(), place)).collect()
}

#[test]
fn a_name_in_any_script_is_shown_and_keeps_to_its_place() {
    for name in ["Zoë".to_owned(), "W".repeat(20), "Ж".repeat(20), "疾".repeat(20), "ﷺ".repeat(20), "🚀".repeat(20)]
    {
        let widths = |words: &[(String, [f32; 4])], wanted: &str| -> Vec<f32> {
            words.iter().filter(|(words, _)| words == wanted).map(|(_, [left, _, right, _])| right - left).collect()
        };
        let scores = screen(&name, 0, true);
        assert!(
            matches!(widths(&scores, &name)[..], [..135.0, ..135.0, ..305.0, ..305.0]),
            "the feed and the table: {scores:?}"
        );
        assert_eq!(widths(&scores, "UMBRA").len(), 1);
        assert!(matches!(widths(&screen(&name, 0, false), &format!("KILLED BY {name}"))[..], [..430.0]));
        assert!(matches!(widths(&screen(&name, 1, false), &format!("KILLED {name}"))[..], [..410.0]));
    }
}
