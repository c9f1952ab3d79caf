//! The accent colours that tell players apart. Each is far from the signal colours, so none can be read as a side.

use systemflare_core::PlayerId;

use crate::ColorVision;

const COUNT: usize = 16;

// In sRGB. The earlier ones differ the most, since most matches are small.
#[rustfmt::skip]
const STANDARD: [u32; COUNT] = [
    0xA8F030, 0x8C50FF, 0x2484FF, 0x10C060, 0xD0A8FF, 0xC8F8A0, 0xC838F8, 0x14907C,
    0x1CD8A0, 0x58A818, 0x88B0F8, 0x78F890, 0x7870C0, 0x30F030, 0xE888FF, 0x8C9C58,
];
#[rustfmt::skip]
const RED_GREEN: [u32; COUNT] = [
    0x58A848, 0x5838F8, 0x6878A8, 0x28A888, 0xF8F8B8, 0x486838, 0x485858, 0x68C888,
    0x087808, 0x489858, 0x9898B8, 0x088888, 0x584888, 0xD8C878, 0x2838C8, 0x387858,
];
#[rustfmt::skip]
const BLUE_YELLOW: [u32; COUNT] = [
    0x78B808, 0xC808E8, 0x6838A8, 0xB89848, 0x5868D8, 0x788828, 0xB848F8, 0x385848,
    0x088828, 0x685808, 0xB888F8, 0xF898F8, 0x883888, 0x8858F8, 0xF868F8, 0x4828C8,
];

/// The colour of the trim on a player's armour and name plate.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Accent(usize);

impl Accent {
    /// A player's accent, which follows from their slot.
    pub fn of(player: PlayerId) -> Self {
        Self(player.index() % COUNT)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..COUNT).map(Self)
    }

    /// Its position in [`Self::all`].
    pub fn index(self) -> usize {
        self.0
    }

    /// In sRGB.
    pub fn color(self, vision: ColorVision) -> [u8; 3] {
        let colors = match vision {
            ColorVision::Standard => &STANDARD,
            ColorVision::RedGreen => &RED_GREEN,
            ColorVision::BlueYellow => &BLUE_YELLOW,
        };
        let [_, red, green, blue] = colors[self.0].to_be_bytes();
        [red, green, blue]
    }
}
