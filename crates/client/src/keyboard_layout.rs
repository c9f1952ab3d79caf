//! Detects the keyboard layout, so that prompts show what is printed on the player's keys.

use systemflare_input::ControlLabels;
use winit::event::KeyEvent;
use winit::keyboard::PhysicalKey;
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

/// What the key types with no modifier held.
pub(crate) fn character(event: &KeyEvent) -> Option<char> {
    event.key_without_modifiers().to_text()?.parse().ok()
}

/// Learns one key's label from its press, which works on every system.
pub(crate) fn learn_from_press(labels: &mut ControlLabels, event: &KeyEvent) {
    if let (PhysicalKey::Code(key), Some(character)) = (event.physical_key, character(event)) {
        labels.learn(key, character);
    }
}

/// Reads the whole layout from the X server. Most Wayland desktops run one too.
#[cfg(target_os = "linux")]
pub(crate) fn learn_layout(labels: &mut ControlLabels) -> Option<()> {
    use systemflare_input::Control;
    use winit::platform::scancode::PhysicalKeyExtScancode;
    use x11rb::protocol::xproto::ConnectionExt;

    /// X11 key codes start here.
    const FIRST_KEY_CODE: u8 = 8;
    /// Every key that types is within this many.
    const KEY_COUNT: u8 = 120;
    let (connection, _) = x11rb::connect(None).ok()?;
    let mapping = connection.get_keyboard_mapping(FIRST_KEY_CODE, KEY_COUNT).ok()?.reply().ok()?;
    for control in Control::all() {
        if let Control::Key(key) = control
            && let Some(code) = key.to_scancode()
            && let Some(&symbol) = mapping.keysyms.get(code as usize * usize::from(mapping.keysyms_per_keycode))
            // These symbols are the Latin-1 characters of the same number.
            && let Ok(latin @ 0x21..) = u8::try_from(symbol)
        {
            labels.learn(key, latin.into());
        }
    }
    Some(())
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn learn_layout(_: &mut ControlLabels) -> Option<()> {
    None
}
