//! The tuning panel's sliders: which numbers of the tuning they edit, and how each steps and is displayed.

use systemflare_core::Tuning;

/// How a number of the tuning file is displayed.
#[derive(Debug, Clone, Copy)]
enum DisplayUnit {
    /// As written, with this many decimals and this suffix.
    Plain(usize, &'static str),
    /// A multiple of Terminal, multiplied out, with this suffix.
    OfTerminal(&'static str),
    /// A fraction lost each second, as a percentage.
    Loss,
}

#[derive(Debug)]
pub(super) struct SliderDef {
    /// The number's dotted key in a tuning file.
    pub(super) key: &'static str,
    pub(super) label: &'static str,
    pub(super) help: &'static str,
    min: f64,
    max: f64,
    step: f64,
    unit: DisplayUnit,
}

const fn slider(
    key: &'static str,
    label: &'static str,
    [min, max, step]: [f64; 3],
    unit: DisplayUnit,
    help: &'static str,
) -> SliderDef {
    SliderDef { key, label, help, min, max, step, unit }
}

const SPEED: DisplayUnit = DisplayUnit::OfTerminal(" AU/s");
const ACCELERATION: DisplayUnit = DisplayUnit::OfTerminal(" AU/s²");
/// One AU a second, at the standard Terminal.
const ONE_AU_PER_SECOND: f64 = 1.0 / 60.0;

#[rustfmt::skip]
static SLIDERS: &[SliderDef] = {
    use DisplayUnit::{Loss, Plain};
    &[
        slider("terminal", "Terminal", [20.0, 150.0, 1.0], Plain(0, " AU/s"),
            "The top speed. Every other speed and acceleration scales with it."),
        slider("gravity", "Gravity", [0.1, 1.0, ONE_AU_PER_SECOND], ACCELERATION,
            "Falls, swings and throws. A jump keeps its own arc."),
        slider("tiers.base", "Run speed", [0.05, 0.35, ONE_AU_PER_SECOND / 2.0], SPEED,
            "Plain running, and the least that hurts: the Base tier."),
        slider("carry.bleed", "Loss on foot", [0.0, 4.0, 0.1], Loss,
            "How fast extra speed bleeds away while you run."),
        slider("slide.friction", "Slide friction", [0.0, 1.0, 0.01], Loss,
            "How fast a slide loses its speed."),
        slider("dash.impulse", "Dash", [0.05, 0.75, ONE_AU_PER_SECOND], SPEED,
            "What a dash adds, until it eases off just short of lethal speed."),
        slider("dash.recharge", "Dash recharge", [0.2, 4.0, 0.1], Plain(1, " s"),
            "For each charge, one after the other."),
        slider("jump.height", "Jump height", [0.5, 5.0, 0.1], Plain(1, " AU"),
            "A jump takes the same time however high it is."),
        slider("air.steering", "Air steering", [0.0, 240.0, 5.0], Plain(0, "°/s"),
            "How sharply you can turn in the air, at no cost."),
        slider("hook.range", "Hook range", [20.0, 150.0, 5.0], Plain(0, " AU"),
            "To the world, to debris and to players."),
        slider("hook.reel", "Hook pull", [0.0, 2.0, 0.05], ACCELERATION,
            "How hard the rope reels you in."),
        slider("hook.swing_gain", "Swing gain", [1.0, 2.0, 0.01], Plain(2, " ×"),
            "Speed is multiplied by this for each quarter turn of a swing."),
        slider("catch.window", "Catch window", [0.05, 0.5, 0.025], Plain(3, " s"),
            "How long a press of catch stays open."),
    ]
};

/// A slider, with its current value.
#[derive(Debug, Clone, Copy)]
pub(super) struct TuningSlider {
    pub(super) def: &'static SliderDef,
    pub(super) value: f64,
    /// The value in the tuning's file.
    pub(super) saved: f64,
    /// The current Terminal speed, which scales what is displayed.
    terminal: f64,
}

impl TuningSlider {
    pub(super) fn all(saved: &Tuning, current: &Tuning) -> Vec<Self> {
        let numbers: Vec<_> = saved.entries().into_iter().zip(current.entries()).collect();
        let slider = |def: &'static SliderDef| {
            let &((_, saved), (_, value)) = numbers.iter().find(|((key, _), _)| key == def.key)?;
            Some(Self { def, value, saved, terminal: current.terminal })
        };
        SLIDERS.iter().filter_map(slider).collect()
    }

    pub(super) fn display_value(&self) -> String {
        match self.def.unit {
            DisplayUnit::Plain(decimals, suffix) => format!("{:.decimals$}{suffix}", self.value),
            DisplayUnit::OfTerminal(suffix) => format!("{:.1}{suffix}", self.value * self.terminal),
            DisplayUnit::Loss => format!("{:.0}%/s", self.value * 100.0),
        }
    }

    /// The line of a tuning file that would set this value.
    pub(super) fn toml_line(&self) -> String {
        format!("{} = {}", self.def.key, round_to_4_decimals(self.value))
    }

    /// The slider position of `value`, from 0 to 1.
    pub(super) fn fraction_of(&self, value: f64) -> f64 {
        let &SliderDef { min, max, .. } = self.def;
        ((value - min) / (max - min)).clamp(0.0, 1.0)
    }

    pub(super) fn value_at(&self, fraction: f64) -> f64 {
        let &SliderDef { min, max, .. } = self.def;
        self.snap((min + (max - min) * fraction).clamp(min, max))
    }

    /// The value one step up or down. A file may set one past the slider's end, from where it can be stepped back.
    pub(super) fn stepped(&self, up: bool) -> f64 {
        let &SliderDef { min, max, step, .. } = self.def;
        let can_step = if up { self.value < max - step / 2.0 } else { self.value > min + step / 2.0 };
        if can_step { self.snap(self.value + if up { step } else { -step }) } else { self.value }
    }

    /// Rounds to a step. The file's value replaces the step nearest to it, so that the slider can return to it exactly.
    fn snap(&self, value: f64) -> f64 {
        let steps = |value: f64| (value / self.def.step).round();
        if steps(value) == steps(self.saved) { self.saved } else { round_to_4_decimals(steps(value) * self.def.step) }
    }
}

pub(super) fn round_to_4_decimals(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_slider_names_a_number_of_the_tuning() {
        let tuning = Tuning::default();
        assert_eq!(TuningSlider::all(&tuning, &tuning).len(), SLIDERS.len());
    }
}
