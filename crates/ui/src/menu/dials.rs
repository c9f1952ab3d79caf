//! The numbers that the tuning panel has sliders for.

/// What a number of the tuning file means, and so how it is shown.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Unit {
    /// As it is written, with this many decimals, before these words.
    Plain(usize, &'static str),
    /// A multiple of Terminal, shown multiplied out.
    OfTerminal(&'static str),
    /// A share that is lost each second.
    Loss,
}

#[derive(Debug, PartialEq)]
pub(super) struct Dial {
    pub(super) key: &'static str,
    pub(super) label: &'static str,
    pub(super) help: &'static str,
    ends: [f64; 2],
    step: f64,
    unit: Unit,
}

const fn dial(
    key: &'static str,
    label: &'static str,
    [least, most, step]: [f64; 3],
    unit: Unit,
    help: &'static str,
) -> Dial {
    Dial { key, label, help, ends: [least, most], step, unit }
}

const SPEED: Unit = Unit::OfTerminal(" AU/s");
const ACCELERATION: Unit = Unit::OfTerminal(" AU/s²");
/// One AU per second, at the standard Terminal.
const SIXTIETH: f64 = 1.0 / 60.0;

#[rustfmt::skip]
pub(super) static DIALS: [Dial; 13] = [
    dial("terminal", "Terminal", [20.0, 150.0, 1.0], Unit::Plain(0, " AU/s"), "The top speed. Every other speed and acceleration scales with it."),
    dial("gravity", "Gravity", [0.1, 1.0, SIXTIETH], ACCELERATION, "Falls, swings and throws. A jump keeps its own arc."),
    dial("tiers.base", "Run speed", [0.05, 0.35, SIXTIETH / 2.0], SPEED, "The Base tier: plain running."),
    dial("carry.bleed", "Loss on foot", [0.0, 4.0, 0.1], Unit::Loss, "How fast speed above Base bleeds away while you run."),
    dial("slide.friction", "Slide friction", [0.0, 1.0, 0.01], Unit::Loss, "How fast a slide loses its speed."),
    dial("dash.impulse", "Dash", [0.05, 0.75, SIXTIETH], SPEED, "What a dash adds, until it eases off toward High."),
    dial("dash.recharge", "Dash recharge", [0.2, 4.0, 0.1], Unit::Plain(1, " s"), "For each charge, one after the other."),
    dial("jump.height", "Jump height", [0.5, 5.0, 0.1], Unit::Plain(1, " AU"), "A jump takes the same time however high it is."),
    dial("air.steering", "Air steering", [0.0, 240.0, 5.0], Unit::Plain(0, "°/s"), "How sharply you can turn in the air, at no cost."),
    dial("hook.range", "Hook range", [20.0, 150.0, 5.0], Unit::Plain(0, " AU"), "To the world, to debris and to players."),
    dial("hook.reel", "Hook pull", [0.0, 2.0, 0.05], ACCELERATION, "How hard the rope reels you in."),
    dial("hook.swing_gain", "Swing gain", [1.0, 2.0, 0.01], Unit::Plain(2, " ×"), "Speed is multiplied by this for each quarter turn of a swing."),
    dial("catch.window", "Catch window", [0.05, 0.5, 0.025], Unit::Plain(3, " s"), "How long a press of catch stays open."),
];

/// A dial, and where it stands.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Reading {
    pub(super) dial: &'static Dial,
    pub(super) value: f64,
    /// What the tuning's file says.
    pub(super) saved: f64,
    pub(super) terminal: f64,
}

impl Reading {
    pub(super) fn shown(&self) -> String {
        match self.dial.unit {
            Unit::Plain(decimals, unit) => format!("{:.decimals$}{unit}", self.value),
            Unit::OfTerminal(unit) => format!("{:.1}{unit}", self.value * self.terminal),
            Unit::Loss => format!("{:.0}%/s", self.value * 100.0),
        }
    }

    /// As a line of a tuning file.
    pub(super) fn written(&self) -> String {
        format!("{} = {}", self.dial.key, tidy(self.value))
    }

    /// How far along the slider `value` is, from 0 to 1.
    pub(super) fn share_of(&self, value: f64) -> f64 {
        let [least, most] = self.dial.ends;
        ((value - least) / (most - least)).clamp(0.0, 1.0)
    }

    pub(super) fn at_share(&self, share: f64) -> f64 {
        let [least, most] = self.dial.ends;
        self.snapped((least + (most - least) * share).clamp(least, most))
    }

    /// A file may put a value past the slider's end, from where it can be stepped back.
    pub(super) fn stepped(&self, up: bool) -> f64 {
        let ([least, most], step) = (self.dial.ends, self.dial.step);
        let has_room = if up { self.value < most - step / 2.0 } else { self.value > least + step / 2.0 };
        if has_room { self.snapped(self.value + if up { step } else { -step }) } else { self.value }
    }

    /// On a step. The file's own value stands in for the step that is nearest to it, so it can be found again.
    fn snapped(&self, value: f64) -> f64 {
        let notch = |value: f64| (value / self.dial.step).round();
        if notch(value) == notch(self.saved) { self.saved } else { tidy(notch(value) * self.dial.step) }
    }
}

fn tidy(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}
