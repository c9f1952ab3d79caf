//! The volume sliders, and the gains that they give.

/// The position of each slider, from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Volumes {
    pub master: f64,
    /// Everything but the music.
    pub effects: f64,
    pub music: f64,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 0.8, effects: 1.0, music: 0.7 }
    }
}

impl Volumes {
    /// The gains of the effects and of the music. A slider is squared, so that halfway sounds about half as loud.
    pub(crate) fn gains(self) -> [f32; 2] {
        let gain = |slider: f64| if slider > 0.0 { slider.min(1.0).powi(2) as f32 } else { 0.0 };
        [self.effects, self.music].map(|part| gain(self.master) * gain(part))
    }
}
