//! The colours that carry meaning, as the player has chosen to see them.

use systemflare_scene::{Color, linear};
use systemflare_settings::{ColorVision, SignalColors};

use super::lerp;

/// A colour with this much more red than blue is strongly warm.
const WARM_THRESHOLD: u8 = 100;

/// A colour by what it means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum SignalColor {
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
pub(super) struct SignalPalette {
    vision: ColorVision,
    pub(super) signals: SignalColors,
    /// In the order of [`Ink`].
    linear_colors: [Color; 5],
}

impl SignalPalette {
    pub(super) fn new(vision: ColorVision) -> Self {
        let signals = vision.signal_colors();
        Self {
            vision,
            signals,
            linear_colors: [signals.go, signals.throw, signals.enemy, [0xFF; 3], [0x16, 0x12, 0x2C]].map(linear),
        }
    }

    pub(super) fn color(&self, ink: SignalColor) -> Color {
        self.linear_colors[ink as usize]
    }

    /// An arena's colour as it should be shown. Arenas name the signals by their standard colours.
    pub(super) fn remap(&self, authored: [u8; 3]) -> [u8; 3] {
        let all = |signals: SignalColors| [signals.go, signals.throw, signals.enemy];
        let signal = all(ColorVision::Standard.signal_colors()).iter().position(|&color| color == authored);
        signal.map_or_else(|| self.desaturate_warm(authored), |index| all(self.signals)[index])
    }

    /// With one kind of cone missing, any strong warm colour looks like the enemy's, so those are made paler.
    fn desaturate_warm(&self, color @ [red, green, blue]: [u8; 3]) -> [u8; 3] {
        if self.vision == ColorVision::Standard || red.saturating_sub(blue) < WARM_THRESHOLD {
            return color;
        }
        let grey = 0.3 * f64::from(red) + 0.6 * f64::from(green) + 0.1 * f64::from(blue);
        color.map(|channel| lerp(channel.into(), grey, 0.6) as u8)
    }
}
