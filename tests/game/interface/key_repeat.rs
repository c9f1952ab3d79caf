//! A held direction repeats in a menu, and a tap does not.

use super::*;

#[test]
fn a_tap_that_straddles_a_slow_frame_moves_one_row() {
    let mut rig = start(&home_with(""));
    rig.game.handle_input(InputEvent::press(Control::Key(KeyCode::ArrowDown)));
    rig.game.update(std::time::Duration::from_secs(1), &mut rig.renderer, &mut |_, _| ());
    assert_eq!(rig.selection(), "Play");
    assert_eq!(rig.wait(2.0).selection(), "Quit");
}
