//! The look of the crosshair.

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Crosshair {
    /// A multiplier on its size.
    pub size: f64,
    /// Its colour while it has nothing to signal.
    pub color: CrosshairColor,
    /// Whether it has a dark outline.
    pub outline: bool,
}

impl Default for Crosshair {
    fn default() -> Self {
        Self { size: 1.0, color: CrosshairColor::default(), outline: true }
    }
}

/// None of them is a [signal colour](crate::SignalColors) of the standard palette.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum CrosshairColor {
    #[default]
    White,
    Green,
    Yellow,
    Blue,
    Magenta,
}

impl CrosshairColor {
    /// In sRGB.
    pub fn rgb(self) -> [u8; 3] {
        match self {
            Self::White => [0xFA, 0xF7, 0xF2],
            Self::Green => [0x40, 0xFF, 0x50],
            Self::Yellow => [0xF0, 0xFF, 0x30],
            Self::Blue => [0x48, 0x80, 0xFF],
            Self::Magenta => [0xE8, 0x48, 0xFF],
        }
    }
}
