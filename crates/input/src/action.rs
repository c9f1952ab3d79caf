//! The actions that a player can bind controls to. The simulation's [`Action`]s are the buttons of a command, which
//! some of these hold.

use strum::{IntoStaticStr, VariantArray};
use systemflare_sim::Action;

/// In the order that the menu lists them. A variant's name in snake case is its key in the settings file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum InputAction {
    Forward,
    Back,
    Left,
    Right,
    Jump,
    Slide,
    /// Dashes on the press, and is the afterburner while held.
    Dash,
    Hook,
    Throw,
    Rail,
    /// Catches, picks up, or does a trick.
    Catch,
    Turbo,
    /// Turns the view by 180°.
    QuickTurn,
    /// Shows the scoreboard.
    Scores,
    /// Restarts a course.
    Restart,
    /// Opens the tuning panel.
    Tuning,
    Chat,
    /// Saves a picture of the screen.
    Screenshot,
}

impl InputAction {
    pub const ALL: &[Self] = Self::VARIANTS;
    /// In the order of WASD.
    pub const MOVEMENT: [Self; 4] = [Self::Forward, Self::Left, Self::Back, Self::Right];

    /// Its key in the settings file.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Its label in the menu.
    pub fn label(self) -> &'static str {
        match self {
            Self::Forward => "Move forward",
            Self::Back => "Move back",
            Self::Left => "Move left",
            Self::Right => "Move right",
            Self::Jump => "Jump",
            Self::Slide => "Slide",
            Self::Dash => "Dash",
            Self::Hook => "Hook",
            Self::Throw => "Throw",
            Self::Rail => "Rail",
            Self::Catch => "Catch",
            Self::Turbo => "Turbo",
            Self::QuickTurn => "Quick turn",
            Self::Scores => "Scores",
            Self::Restart => "Restart course",
            Self::Tuning => "Tuning panel",
            Self::Chat => "Chat",
            Self::Screenshot => "Screenshot",
        }
    }

    /// What it does, in a line that fits the controls legend.
    pub fn help(self) -> &'static str {
        match self {
            Self::Forward | Self::Back | Self::Left | Self::Right => "Steers in a slide and in the air too.",
            Self::Jump => "Out of a slide, it keeps all your speed.",
            Self::Slide => "Keeps your speed, and gains downhill.",
            Self::Dash => "A burst, on the ground or in the air.",
            Self::Hook => "Hold to swing. Tap on debris to fetch it.",
            Self::Throw => "Hold, flick the view, let go on target.",
            Self::Rail => "Hold to charge. Hits harder at speed.",
            Self::Catch => "As it arrives. Hold throw to return it.",
            Self::Turbo => "Hold to brake, face a new way, let go.",
            Self::QuickTurn => "Turns you right round.",
            Self::Scores => "Shows everybody's kills and deaths.",
            Self::Restart => "Starts a lesson or a time trial again.",
            Self::Tuning => "Opens the sliders for the game's rules.",
            Self::Chat => "Online, writes to everybody on the server.",
            Self::Screenshot => "Saves a picture of the screen.",
        }
    }

    /// Whether it interrupts play. It then yields to other actions: a control bound to Jump and Restart only jumps.
    pub fn interrupts(self) -> bool {
        matches!(self, Self::Restart | Self::Tuning | Self::Chat | Self::Screenshot)
    }

    /// The buttons of a [`Command`](systemflare_sim::Command) that it holds.
    pub(crate) fn command_actions(self) -> &'static [Action] {
        match self {
            Self::Jump => &[Action::Jump],
            Self::Slide => &[Action::Slide],
            Self::Dash => &[Action::Dash, Action::Afterburner],
            Self::Hook => &[Action::Hook],
            Self::Throw => &[Action::Primary],
            Self::Rail => &[Action::Secondary],
            Self::Catch => &[Action::Catch],
            Self::Turbo => &[Action::Turbo],
            // These become the command's movement and aim.
            Self::Forward | Self::Back | Self::Left | Self::Right | Self::QuickTurn => &[],
            Self::Scores | Self::Restart | Self::Tuning | Self::Chat | Self::Screenshot => &[],
        }
    }
}
