//! Key hints in play, and help lines in the menus.

use super::*;

const HINTS: [&str; 9] = ["MOVE", "HOOK", "DASH", "SLIDE", "JUMP", "THROW", "RAIL", "CATCH", "TURBO"];

/// The names in the top left corner.
fn hints(rig: &mut GameDriver<NullRenderer>) -> Vec<&'static str> {
    rig.scene();
    let in_corner = rig.game.visible_text().filter(|(_, [left, top, ..])| *left < 200.0 && *top < 300.0);
    in_corner.filter_map(|(text, _)| HINTS.into_iter().find(|hint| *hint == text)).collect()
}

#[test]
fn a_key_hint_stays_until_its_control_is_used_and_is_then_gone_for_good() {
    let home = TempFolder::new();
    let mut rig = roam(&home);
    assert_eq!(hints(rig.wait(45.0)), HINTS);
    rig.key(KeyCode::KeyA).key(KeyCode::Space).key(KeyCode::KeyC).tap(Control::CLICK);
    assert_eq!(hints(&mut rig), ["HOOK", "DASH", "RAIL", "CATCH", "TURBO"]);
    drop(rig);

    let mut rig = roam(&home);
    assert_eq!(hints(&mut rig), ["HOOK", "DASH", "RAIL", "CATCH", "TURBO"]);
    rig.tap(ESCAPE).click("SETTINGS").click("HUD").click("SHOW KEY HINTS AGAIN").tap(ESCAPE).tap(ESCAPE);
    assert_eq!(hints(&mut rig), HINTS);
}

#[test]
fn a_press_in_a_menu_uses_no_control() {
    let mut rig = roam(&TempFolder::new());
    rig.tap(ESCAPE).key(KeyCode::KeyS).key(KeyCode::KeyW).key(KeyCode::KeyE).key(KeyCode::Space);
    assert_eq!((rig.page(), hints(&mut rig)), (None, HINTS.to_vec()));
}

#[test]
fn a_pad_has_hints_of_its_own_and_an_unbound_action_has_none() {
    let mut rig = roam(&home_with("[keys]\nturbo = []"));
    assert_eq!(hints(rig.key(KeyCode::KeyQ)), ["MOVE", "DASH", "SLIDE", "JUMP", "THROW", "RAIL", "CATCH"]);
    assert_eq!(hints(rig.button(Button::South)), ["MOVE", "HOOK", "DASH", "SLIDE", "THROW", "RAIL", "CATCH", "TURBO"]);
}

#[test]
fn the_help_line_describes_the_arena_that_is_selected() {
    let floor = "format = 1\n[[block]]\ncenter = [0, -1, 0]\nsize = [9, 2, 9]\n[[spawn]]\nposition = [1, 0, 2]";
    let home = home_with("[setup]\nbots = 0")
        .with("arenas/mine.toml", format!("# Mine: one small slab.\nname = 'Mine'\n{floor}"));
    let mut rig = start(&home);
    rig.click("PLAY").down_to("Arena");
    let (left, right) = (Button::DPadLeft, Button::DPadRight);
    for (direction, words) in
        [(right, "A ring road"), (right, "An oval pit"), (left, "A ring road"), (left, "One small slab.")]
    {
        assert!(rig.button(direction).shows(words) && !rig.shows("folder"), "{words}");
        rig.check_layout();
    }
}

#[test]
fn the_help_line_says_what_the_selected_tuning_changes() {
    let home = home_with("[setup]\nbots = 0")
        .with("tunings/a.toml", "format = 1\nterminal = 80")
        .with("tunings/b.toml", "format = 1\nterminal = 70\nhook.range = 90\njump.height = 2\nmatch.respawn = 1");
    let mut rig = start(&home);
    assert!(rig.click("PLAY").down_to("Tuning").shows("knocks down from 25 AU/s, and is lethal from 45."));
    assert!(rig.button(Button::DPadRight).shows("Not standard: Terminal 80 AU/s."));
    assert!(rig.button(Button::DPadRight).shows("Terminal 70 AU/s, ") && rig.shows(", and 2 more."));
}

#[test]
fn the_help_line_of_a_binding_says_what_its_action_does() {
    let mut rig = start(&home_with(""));
    assert!(rig.click("SETTINGS").click("KEYS").down_to("Hook").shows("Hold to swing"));
    assert!(rig.down_to("Rail").shows("Hold to charge"));
}
