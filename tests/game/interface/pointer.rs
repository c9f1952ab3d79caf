//! Clicks of a mouse that has not moved since what is under it appeared.

use super::*;

#[test]
fn a_menu_that_opens_under_a_resting_pointer_takes_a_click_and_keeps_its_selection_until_then() {
    let mut rig = roam(&TempFolder::new());
    rig.tap(ESCAPE).point_at("SETTINGS");
    assert_eq!(rig.tap(ESCAPE).tap(ESCAPE).selection(), "Resume");
    assert!(matches!(rig.tap(Control::CLICK).page(), Some(Page::Settings(_))));
}

#[test]
fn a_click_works_on_the_keys_of_a_text_input_that_has_just_opened_and_on_the_menu_after_it() {
    let mut rig = start(&home_with(""));
    rig.click("ONLINE").click("JOIN BY ADDRESS").point_at("CANCEL");
    assert!(!rig.tap(ESCAPE).shows("SERVER ADDRESS"));
    assert!(rig.down_to("Join by address").tap(ENTER).shows("SERVER ADDRESS"));
    assert!(!rig.tap(Control::CLICK).shows("SERVER ADDRESS"));

    rig.point_at("JOIN BY ADDRESS");
    assert!(rig.tap(Control::CLICK).shows("SERVER ADDRESS"));
    assert!(rig.tap(ESCAPE).tap(Control::CLICK).shows("SERVER ADDRESS"));
}
