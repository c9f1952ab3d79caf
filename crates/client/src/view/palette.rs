//! The colours that carry meaning, as the player has chosen to see them.

use systemflare_scene::{Color, linear};
use systemflare_settings::{ColorVision, Signals};

/// A colour by what it means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ink {
    /// The player's rope, routes and good anchors.
    Go,
    /// Props, and anything lethal.
    Throw,
    Enemy,
    White,
    /// The edge that lets a bright mark show on a bright ground.
    Dark,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Palette {
    pub(super) signals: Signals,
    /// In the order of [`Ink`].
    inks: [Color; 5],
}

impl Palette {
    pub(super) fn new(vision: ColorVision) -> Self {
        let signals = vision.signals();
        Self { signals, inks: [signals.go, signals.throw, signals.enemy, [0xFF; 3], [0x16, 0x12, 0x2C]].map(linear) }
    }

    pub(super) fn color(&self, ink: Ink) -> Color {
        self.inks[ink as usize]
    }

    /// An arena's colour as it should be shown. Arenas name the signals by their standard colours.
    pub(super) fn shown(&self, authored: [u8; 3]) -> [u8; 3] {
        let all = |signals: Signals| [signals.go, signals.throw, signals.enemy];
        let signal = all(ColorVision::Standard.signals()).iter().position(|&color| color == authored);
        signal.map_or(authored, |index| all(self.signals)[index])
    }
}
