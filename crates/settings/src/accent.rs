//! The accent colours that tell players apart. Each is far from the signal colours, so none can be read as a side.

use systemflare_core::PlayerId;
use systemflare_sim::World;

use crate::ColorVision;

/// The number of colours, each of which is a free accent.
const COUNT: usize = 16;

/// The accents that are earned: a title, and two of the colours. Being made of those, they are as far from the signals.
const EARNED: [(&str, [usize; 2]); 6] = [
    ("Ion", [2, 8]),
    ("Jade", [7, 5]),
    ("Venom", [0, 1]),
    ("Nebula", [6, 10]),
    ("Aurora", [3, 14]),
    ("Eclipse", [1, 11]),
];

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

/// The trim on a player's armour and name plate. A free one is a colour. An earned one is two, with fins on the limbs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Accent(usize);

impl Accent {
    /// The accent of a player's slot, which they wear if nobody has chosen one.
    pub fn of(player: PlayerId) -> Self {
        Self(player.index() % COUNT)
    }

    /// What `player` wears. Choices are granted in the order of ids, by swapping, so that no two players look alike.
    /// An earned accent is always worn, and takes its first colour from the others as a choice of that would.
    pub fn worn_by(world: &World, player: PlayerId) -> Self {
        let choice_of = |player| world.accent(player).and_then(|code| Self::from_index(code.into()));
        if let Some(earned) = choice_of(player).filter(|accent| !accent.is_free()) {
            return earned;
        }
        let mut worn: [usize; COUNT] = std::array::from_fn(|slot| slot);
        let mut is_granted = [false; COUNT];
        for slot in 0..COUNT.min(world.players().len()) {
            if let Some(choice) = choice_of(PlayerId(slot as u16)).map(|accent| accent.tones()[0].0)
                && let Some(holder) = worn.iter().position(|&accent| accent == choice)
                && !std::mem::replace(&mut is_granted[choice], true)
            {
                worn.swap(slot, holder);
            }
        }
        Self(worn[player.index() % COUNT])
    }

    /// The inverse of [`Self::index`].
    pub fn from_index(index: usize) -> Option<Self> {
        (index < COUNT + EARNED.len()).then_some(Self(index))
    }

    /// As a world and the network hold it.
    pub fn code(self) -> u8 {
        self.0 as u8
    }

    /// The free ones, and then the earned.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        Self::free().chain(Self::earned())
    }

    /// Those that anybody may pick.
    pub fn free() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..COUNT).map(Self)
    }

    /// Those that the career gives.
    pub fn earned() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (COUNT..COUNT + EARNED.len()).map(Self)
    }

    pub fn is_free(self) -> bool {
        self.0 < COUNT
    }

    /// Only an earned one has a title, which never changes.
    pub fn title(self) -> Option<&'static str> {
        Some(EARNED[self.0.checked_sub(COUNT)?].0)
    }

    /// The free accents that it is made of. A free one is itself twice.
    pub fn tones(self) -> [Self; 2] {
        self.0.checked_sub(COUNT).map_or([self; 2], |earned| EARNED[earned].1.map(Self))
    }

    /// In sRGB. For a free one, it is the same as [`Self::color`].
    pub fn second_color(self, vision: ColorVision) -> [u8; 3] {
        self.tones()[1].color(vision)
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
        let [_, red, green, blue] = colors[self.tones()[0].0].to_be_bytes();
        [red, green, blue]
    }
}
