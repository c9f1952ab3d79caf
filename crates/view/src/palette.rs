//! The colours that carry meaning, as the player has chosen to see them.

use systemflare_scene::{Color, linear};
use systemflare_settings::{ColorVision, Signals};

use super::mix;

/// A colour with this much more red than blue is strongly warm.
const WARM: u8 = 100;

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
    vision: ColorVision,
    pub(super) signals: Signals,
    /// In the order of [`Ink`].
    inks: [Color; 5],
}

impl Palette {
    pub(super) fn new(vision: ColorVision) -> Self {
        let signals = vision.signals();
        Self {
            vision,
            signals,
            inks: [signals.go, signals.throw, signals.enemy, [0xFF; 3], [0x16, 0x12, 0x2C]].map(linear),
        }
    }

    pub(super) fn color(&self, ink: Ink) -> Color {
        self.inks[ink as usize]
    }

    /// An arena's colour as it should be shown. Arenas name the signals by their standard colours.
    pub(super) fn shown(&self, authored: [u8; 3]) -> [u8; 3] {
        let all = |signals: Signals| [signals.go, signals.throw, signals.enemy];
        let signal = all(ColorVision::Standard.signals()).iter().position(|&color| color == authored);
        signal.map_or_else(|| self.calmed(authored), |index| all(self.signals)[index])
    }

    /// With one kind of cone missing, any strong warm colour looks like the enemy's, so those are made paler.
    fn calmed(&self, color @ [red, green, blue]: [u8; 3]) -> [u8; 3] {
        if self.vision == ColorVision::Standard || red.saturating_sub(blue) < WARM {
            return color;
        }
        let grey = 0.3 * f64::from(red) + 0.6 * f64::from(green) + 0.1 * f64::from(blue);
        color.map(|channel| mix(channel.into(), grey, 0.6) as u8)
    }
}
