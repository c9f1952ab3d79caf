//! Player names on the HUD and typed text, which may be in any script and of any width.

use systemflare_core::{PlayerId, PropKind, Seed, Vec3};
use systemflare_input::DeviceKind;
use systemflare_settings::Settings;
use systemflare_sim::{PlayerStart, PropStart};
use systemflare_ui::{Canvas, Hud, HudEvents, Overlay, TextField, TextInput, TextInputResult};

use super::*;

/// Each text and its bounds, just after player 1 has killed player 0. Player 2 has no name.
fn screen(name: &str, viewer: u16, show_scores: bool) -> Vec<(String, [f32; 4])> {
    let (level, mut events) = (small_launch(&TempFolder::new()).level, HudEvents::default());
    let mut world = World::new(level, Mode::Roam, Seed(1));
    for x in [0.0, 20.0, 40.0] {
        world.add_player(PlayerStart { position: Vec3::new(x, 0.0, 0.0), ..PlayerStart::default() });
    }
    for id in [0, 1] {
        world.set_name(PlayerId(id), Some(name));
    }
    world.add_prop(PropStart {
        velocity: Vec3::new(0.0, 0.0, 80.0),
        thrown_by: Some(PlayerId(1)),
        ..PropStart::new(PropKind::Crate, Vec3::new(0.0, 1.2, -3.0))
    });
    for _ in 0..10 {
        world.step(&[]);
        events.observe(&world, PlayerId(viewer));
    }
    let (settings, mut canvas) = (Settings::default(), Canvas::default());
    let hud = Hud { show_scores, ..Hud::new(&world, PlayerId(viewer), &Scene::default(), &events, &settings) };
    let overlay = Overlay { hud: Some(hud), ..Overlay::new(&settings) };
    canvas.draw(&overlay, SCREEN, &mut NullRenderer::default());
    canvas.visible_text().map(|(text, rect)| (text.to_owned(), rect)).collect()
}

#[test]
fn a_name_in_any_script_is_shown_and_truncated_to_fit() {
    for name in ["Zoë".to_owned(), "W".repeat(20), "Ж".repeat(20), "疾".repeat(20), "ﷺ".repeat(20), "🚀".repeat(20)]
    {
        let widths = |text: &[(String, [f32; 4])], wanted: &str| -> Vec<f32> {
            text.iter().filter(|(text, _)| text == wanted).map(|(_, [left, _, right, _])| right - left).collect()
        };
        let scores = screen(&name, 0, true);
        assert!(
            matches!(widths(&scores, &name)[..], [..135.0, ..135.0, ..305.0, ..305.0]),
            "the kill feed and the scoreboard: {scores:?}"
        );
        assert_eq!(widths(&scores, "UMBRA").len(), 1);
        assert!(matches!(widths(&screen(&name, 0, false), &format!("KILLED BY {name}"))[..], [..430.0]));
        assert!(matches!(widths(&screen(&name, 1, false), &format!("KILLED {name}"))[..], [..410.0]));
    }
}

/// Where in the atlas each corner of each shape is, with `input` on screen.
fn glyphs(canvas: &mut Canvas, input: &TextInput) -> Vec<[f32; 2]> {
    let settings = Settings::default();
    let overlay = Overlay { text_input: Some(input), ..Overlay::new(&settings) };
    canvas.draw(&overlay, SCREEN, &mut NullRenderer::default()).vertices.iter().map(|vertex| vertex.uv).collect()
}

fn chat_line(text: &str) -> TextInput {
    TextInput::new(TextField::Chat, text, 160, DeviceKind::default())
}

#[cfg(target_os = "linux")]
#[test]
fn the_systems_letters_arrive_while_frames_go_on_and_a_screenshot_waits_for_them() {
    // A letter that is missing is a box, and every box is the same.
    let are_boxes = |canvas: &mut Canvas| {
        let uvs = glyphs(canvas, &chat_line("疾风"));
        let corners: Vec<_> = uvs.iter().filter(|uv| **uv != uvs[0]).collect();
        let [.., first, _, _, _, second, _, _, _] = corners[..] else { panic!("{uvs:?}") };
        first == second
    };
    let mut canvas = Canvas::default();
    assert!(are_boxes(&mut canvas) && !are_boxes(&mut Canvas::waiting_for_fonts()));
    crate::transport::rig::eventually(|| (!are_boxes(&mut canvas)).then_some(()));
}

#[test]
fn what_an_input_method_is_composing_is_shown_at_the_caret_and_not_sent() {
    let (mut canvas, mut input, settings) = (Canvas::default(), chat_line("한!"), Settings::default());
    let press =
        |input: &mut TextInput, key| input.handle_input(InputEvent::press(Control::Key(key)), SCREEN, &settings);
    press(&mut input, KeyCode::ArrowLeft);
    input.set_composition("그");
    glyphs(&mut canvas, &input);
    assert!(canvas.visible_text().any(|(text, _)| text == "한그!"));

    input.handle_text("글");
    input.set_composition("ㅇ");
    assert_eq!(press(&mut input, KeyCode::Enter), Some(TextInputResult::Submitted(TextField::Chat, "한글!".into())));
}
