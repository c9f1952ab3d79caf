//! Accessibility settings: the strength of each camera effect, and palettes for colour blindness.

/// Each effect's strength runs from 0, which is off, to 1, which is as designed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Comfort {
    /// The vertical field of view when stationary, in degrees. The file and the menu list it under Video.
    pub fov: f64,
    /// How much the field of view widens with speed.
    pub fov_gain: f64,
    /// The streaks on the screen at high speed.
    pub streaks: f64,
    /// Camera shake: impacts, recoil and the camera's drop on landing.
    pub shake: f64,
    /// Screen flashes and bright particle bursts.
    pub flashes: f64,
    /// Whether the camera keeps its height and stays steady during a stun.
    pub steady_stun: bool,
    pub colors: ColorVision,
    /// Whether important sounds are also shown on the HUD.
    pub sound_cues: bool,
}

impl Default for Comfort {
    fn default() -> Self {
        Self {
            fov: 68.0,
            fov_gain: 1.0,
            streaks: 1.0,
            shake: 1.0,
            flashes: 1.0,
            steady_stun: false,
            colors: ColorVision::default(),
            sound_cues: false,
        }
    }
}

/// The colour vision that the gameplay colours are chosen for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum ColorVision {
    /// Cyan, amber and pink.
    #[default]
    Standard,
    /// For protanopia and deuteranopia.
    RedGreen,
    /// For tritanopia.
    BlueYellow,
}

/// The three colours that carry gameplay meaning, in sRGB.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SignalColors {
    /// Where to go: the player's rope, routes and surfaces that can be hooked.
    pub go: [u8; 3],
    /// Objects that can be thrown, and anything lethal.
    pub throw: [u8; 3],
    pub enemy: [u8; 3],
}

impl ColorVision {
    pub fn signal_colors(self) -> SignalColors {
        let [go, throw, enemy] = match self {
            Self::Standard => [[0x40, 0xE8, 0xFF], [0xFF, 0xB0, 0x20], [0xFF, 0x20, 0x60]],
            // With this vision the arena looks blue and beige, so enemies are yellow, which still stands out.
            Self::RedGreen => [[0xD8, 0xFF, 0xFF], [0x30, 0x94, 0xFF], [0xFF, 0xE0, 0x00]],
            Self::BlueYellow => [[0x00, 0xE0, 0xE0], [0xFF, 0xF0, 0x80], [0xFF, 0x08, 0x20]],
        };
        SignalColors { go, throw, enemy }
    }
}
