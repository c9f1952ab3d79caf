//! The interface's colours and fonts.

use std::sync::Arc;

use egui::{Color32, FontData, FontDefinitions, FontFamily, FontId};
use systemflare_core::{SpeedTier, Tuning};
use systemflare_settings::Settings;

/// The darkest colour: opaque backgrounds, outlines, and text on a bright fill.
pub(crate) const INK: Color32 = Color32::from_rgb(0x12, 0x15, 0x2E);
/// The translucent background of a HUD element.
pub(crate) const PANEL: Color32 = Color32::from_rgba_premultiplied(0x11, 0x14, 0x2B, 0xEE);
/// The empty part of a gauge, slider or field.
pub(crate) const TRACK: Color32 = Color32::from_rgba_premultiplied(0x30, 0x32, 0x3C, 0x3C);
/// The background of a menu row, and of the selected one.
pub(crate) const ROW: Color32 = Color32::from_rgba_premultiplied(0x11, 0x13, 0x1E, 0x22);
pub(crate) const SELECTED: Color32 = Color32::from_rgba_premultiplied(0x1C, 0x34, 0x50, 0x60);

/// Text, from the most prominent to the least.
pub(crate) const WHITE: Color32 = Color32::from_rgb(0xFA, 0xF7, 0xF2);
pub(crate) const MUTED: Color32 = Color32::from_rgb(0xB4, 0xB8, 0xD8);
pub(crate) const FAINT: Color32 = Color32::from_rgb(0x74, 0x79, 0xA4);

pub(crate) const CORAL: Color32 = Color32::from_rgb(0xF0, 0x70, 0x4C);
pub(crate) const CYAN: Color32 = Color32::from_rgb(0x40, 0xE8, 0xFF);
pub(crate) const VIOLET: Color32 = Color32::from_rgb(0xA0, 0x8C, 0xFF);
pub(crate) const AMBER: Color32 = Color32::from_rgb(0xFF, 0xB0, 0x20);

const DISPLAY_FAMILY: &str = "display";

pub(crate) fn fonts() -> FontDefinitions {
    let faces: [(FontFamily, &[u8]); 2] = [
        (FontFamily::Proportional, include_bytes!("../../../assets/fonts/ChakraPetch-SemiBold.ttf")),
        (FontFamily::Name(DISPLAY_FAMILY.into()), include_bytes!("../../../assets/fonts/ChakraPetch-BoldItalic.ttf")),
    ];
    let mut fonts = FontDefinitions::empty();
    for (family, bytes) in faces {
        fonts.font_data.insert(family.to_string(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family.clone(), vec![family.to_string()]);
    }
    fonts
}

/// Bold italic, for numbers and headings.
pub(crate) fn display_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(DISPLAY_FAMILY.into()))
}

/// Upright, for sentences and labels.
pub(crate) fn body_font(size: f32) -> FontId {
    FontId::proportional(size)
}

/// The [signal colours](systemflare_settings::SignalColors) for the player's colour vision. Only these carry gameplay
/// meaning.
#[derive(Debug, Clone, Copy)]
pub(crate) struct HudPalette {
    /// The player's rope, routes, allies, and whatever is ready.
    pub(crate) go: Color32,
    /// Props, and anything lethal.
    pub(crate) throw: Color32,
    pub(crate) enemy: Color32,
}

impl HudPalette {
    pub(crate) fn new(settings: &Settings) -> Self {
        let colors = settings.comfort.colors.signal_colors();
        let [go, throw, enemy] =
            [colors.go, colors.throw, colors.enemy].map(|[red, green, blue]| Color32::from_rgb(red, green, blue));
        Self { go, throw, enemy }
    }

    /// The colour of a speed's tier.
    pub(crate) fn speed_color(self, speed: f64, tuning: &Tuning) -> Color32 {
        match tuning.speeds().tier(speed) {
            SpeedTier::Base => MUTED,
            SpeedTier::Chained => VIOLET,
            SpeedTier::High | SpeedTier::Terminal => self.throw,
        }
    }
}
