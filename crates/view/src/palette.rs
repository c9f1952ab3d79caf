//! The colours that carry meaning, adjusted for the colour vision setting.

use systemflare_scene::{Color, linear};
use systemflare_settings::{Accent, ColorVision, SignalColors};

use crate::math::lerp;

/// A colour with at least this much more red than blue counts as strongly warm.
const WARM_THRESHOLD: u8 = 100;

/// A colour named by its meaning.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SignalColor {
    /// The viewer's rope and team, routes and valid anchors.
    Go,
    /// Props, and anything lethal.
    Throw,
    Enemy,
    White,
    /// The outline that makes a bright mark visible on a bright background.
    Dark,
    /// A player's own colour.
    Accent(Accent),
    /// A colour as an arena file gives it.
    Arena([u8; 3]),
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct SignalPalette {
    pub(crate) vision: ColorVision,
    pub(crate) signals: SignalColors,
    /// In the order of [`SignalColor`]. An accent is seldom drawn as a stroke, so it is converted when it is.
    linear_colors: [Color; 5],
}

impl SignalPalette {
    pub(crate) fn new(vision: ColorVision) -> Self {
        let signals = vision.signal_colors();
        Self {
            vision,
            signals,
            linear_colors: [signals.go, signals.throw, signals.enemy, [0xFF; 3], [0x16, 0x12, 0x2C]].map(linear),
        }
    }

    pub(crate) fn color(&self, color: SignalColor) -> Color {
        let [go, throw, enemy, white, dark] = &self.linear_colors;
        match color {
            SignalColor::Go => *go,
            SignalColor::Throw => *throw,
            SignalColor::Enemy => *enemy,
            SignalColor::White => *white,
            SignalColor::Dark => *dark,
            SignalColor::Accent(accent) => linear(accent.color(self.vision)),
            SignalColor::Arena(authored) => linear(self.remap(authored)),
        }
    }

    /// Maps an arena file's colour to the displayed one. Arena files refer to a signal by its standard colour.
    pub(crate) fn remap(&self, authored: [u8; 3]) -> [u8; 3] {
        let all = |signals: SignalColors| [signals.go, signals.throw, signals.enemy];
        let signal = all(ColorVision::Standard.signal_colors()).iter().position(|&color| color == authored);
        signal.map_or_else(|| self.desaturate_warm(authored), |index| all(self.signals)[index])
    }

    /// To a dichromat any strongly warm colour looks like the enemy's, so those are desaturated.
    fn desaturate_warm(&self, color @ [red, green, blue]: [u8; 3]) -> [u8; 3] {
        if self.vision == ColorVision::Standard || red.saturating_sub(blue) < WARM_THRESHOLD {
            return color;
        }
        let grey = 0.3 * f64::from(red) + 0.6 * f64::from(green) + 0.1 * f64::from(blue);
        color.map(|channel| lerp(channel.into(), grey, 0.6) as u8)
    }
}
