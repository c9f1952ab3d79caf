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
    /// The glow at the screen's edges at lethal speed.
    pub speed_edges: f64,
    /// The screen's edges at low health.
    pub damage_edges: f64,
    /// How far the hands brace and tremble with speed.
    pub hand_motion: f64,
    /// The trails of what passes close at speed.
    pub near_misses: f64,
    /// Whether each death is replayed through the killer's eyes.
    pub killcam: bool,
    /// Whether a match's last kill is replayed slowly.
    pub slow_motion: bool,
    /// Whether a hit shows its damage, and the health that its victim has left.
    pub damage_numbers: bool,
    pub name_plates: bool,
    pub radar: bool,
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
            speed_edges: 1.0,
            damage_edges: 1.0,
            hand_motion: 1.0,
            near_misses: 1.0,
            killcam: true,
            slow_motion: true,
            damage_numbers: true,
            name_plates: true,
            radar: true,
            steady_stun: false,
            colors: ColorVision::default(),
            sound_cues: false,
        }
    }
}

impl Comfort {
    /// A copy with every slider at zero, a steady camera in a stun, and no cut to another player's view.
    #[must_use]
    pub fn calmed(self) -> Self {
        Self {
            fov: self.fov,
            fov_gain: 0.0,
            streaks: 0.0,
            shake: 0.0,
            flashes: 0.0,
            speed_edges: 0.0,
            damage_edges: 0.0,
            hand_motion: 0.0,
            near_misses: 0.0,
            killcam: false,
            slow_motion: false,
            damage_numbers: self.damage_numbers,
            name_plates: self.name_plates,
            radar: self.radar,
            steady_stun: true,
            colors: self.colors,
            sound_cues: self.sound_cues,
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
