//! A rectangle of the picture: the viewport of one view.

use crate::Size;

/// A rectangle in whole pixels, from the picture's top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Area {
    /// Its first column.
    pub left: u32,
    /// Its first row.
    pub top: u32,
    /// Its width and height.
    pub size: Size,
}

impl Area {
    /// All of a picture.
    pub fn whole(size: Size) -> Self {
        Self { left: 0, top: 0, size }
    }

    /// The part of it that is inside a picture, if any is.
    pub fn within(self, picture: Size) -> Option<Self> {
        let width = self.size.width.min(picture.width.saturating_sub(self.left));
        let height = self.size.height.min(picture.height.saturating_sub(self.top));
        Some(Self { size: Size { width, height }, ..self }).filter(|area| !area.size.is_empty())
    }

    /// Left, top, right and bottom, as in [`InterfaceBatch::clip`](crate::InterfaceBatch::clip).
    pub fn edges(self) -> [f32; 4] {
        let (left, top) = (self.left as f32, self.top as f32);
        [left, top, left + self.size.width as f32, top + self.size.height as f32]
    }
}
