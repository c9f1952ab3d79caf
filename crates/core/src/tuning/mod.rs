//! The tuning table: every gameplay constant. `assets/tuning.toml` holds the defaults and explains each one.

mod mutate;
mod read;
mod sections;
mod survival;
mod write;

use std::path::Path;
use std::sync::LazyLock;

pub use sections::*;
pub use survival::*;
use systemflare_datafile::{Document, FileError, SourceFile};

use crate::{BodyClass, PropKind, Skill, Speeds};

/// Format 2 added `[attacks]`, `[duel]`, `[survival]`, `damage.least` and the names of the mutators.
const FORMAT: u32 = 2;

static DEFAULTS: LazyLock<SourceFile> =
    LazyLock::new(|| SourceFile::new("tuning.toml", include_str!("../../../../assets/tuning.toml")));

/// A speed or an acceleration, stored as a multiple of Terminal. [`Tuning::scale`] gives its value.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub struct OfTerminal(f64);

impl Tuning {
    /// Reads a tuning file. What it leaves out keeps its default.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let source = SourceFile::read(path)?;
        let file = source.parse()?;
        // The key would name mutators without applying them.
        match file.span_of(&["mutators"]) {
            Some(span) => Err(file.error(span, "a tuning file has no `mutators`; use the menu, or `--mutator NAME`")),
            None => Self::from_file(file),
        }
    }

    /// As [`Self::read`], from a file that is already parsed. It also reads back [`Self::text`].
    pub fn from_file(mut file: Document<'_>) -> Result<Self, FileError> {
        file.take_format(FORMAT)?;
        Self::with_overrides(&file)
    }

    /// The defaults, with the values in `overrides` in place of theirs.
    pub fn with_overrides(overrides: &Document<'_>) -> Result<Self, FileError> {
        let mut defaults = DEFAULTS.parse()?;
        defaults.take_format(FORMAT)?;
        let tuning: Self = overrides.with_defaults(&defaults).decode()?;
        match tuning.find_conflict() {
            Some((section, cause)) => Err(overrides.error(overrides.span_of(&[section]).unwrap_or_default(), cause)),
            None => Ok(tuning),
        }
    }

    /// Checks the constraints between keys. Returns the first section that breaks one, and the message.
    fn find_conflict(&self) -> Option<(&'static str, &'static str)> {
        let Speeds { base, chained, high, terminal } = self.speeds();
        let body = &self.body;
        if !(0.0 < base && base < chained && chained < high && high < terminal) {
            Some(("tiers", "the tiers must rise: 0 < `base` < `chained` < `high` < 1"))
        } else if !(2.0 * body.radius <= body.slide_height && body.slide_height <= body.height) {
            Some(("body", "the body must fit: twice `radius` <= `slide_height` <= `height`"))
        } else if body.eye > body.height || body.slide_eye > body.slide_height {
            Some(("body", "the eye must be inside the body: `eye` <= `height` and `slide_eye` <= `slide_height`"))
        } else if self.turbo.full < self.turbo.threshold {
            Some(("turbo", "the charge must be able to fire: `threshold` <= `full`"))
        } else if self.barrier.max_pieces < self.barrier.min_pieces {
            Some(("barrier", "the range must not be empty: `min_pieces` <= `max_pieces`"))
        } else if self.survival.last_wave < self.survival.first_wave {
            Some(("survival", "there must be a wave: `first_wave` <= `last_wave`"))
        } else {
            None
        }
    }

    /// A multiple of Terminal in AU per second, or per second squared.
    pub fn scale(&self, multiple: OfTerminal) -> f64 {
        multiple.0 * self.terminal
    }

    pub fn speeds(&self) -> Speeds {
        Speeds {
            base: self.scale(self.tiers.base),
            chained: self.scale(self.tiers.chained),
            high: self.scale(self.tiers.high),
            terminal: self.terminal,
        }
    }

    /// The speed that dashes ease toward.
    pub fn dash_ceiling(&self) -> f64 {
        self.dash.ceiling * self.scale(self.tiers.high)
    }

    /// The speed from which a stomp kills a player at full health. It is infinite if stomps do no harm.
    pub fn lethal_stomp_speed(&self) -> f64 {
        if self.attacks.body { self.lethal_prop_speed().max(self.speeds().chained) } else { f64::INFINITY }
    }

    /// The same for a thrown prop that does harm.
    pub fn lethal_prop_speed(&self) -> f64 {
        if self.damage.least >= 1.0 { self.speeds().base } else { self.speeds().high }
    }

    pub fn skill(&self, skill: Skill) -> &SkillTuning {
        match skill {
            Skill::Easy => &self.bots.easy,
            Skill::Normal => &self.bots.normal,
            Skill::Hard => &self.bots.hard,
        }
    }

    pub fn body_class(&self, class: BodyClass) -> &BodyClassTuning {
        match class {
            BodyClass::Light => &self.frames.light,
            BodyClass::Standard => &self.frames.standard,
            BodyClass::Heavy => &self.frames.heavy,
        }
    }

    pub fn prop(&self, kind: PropKind) -> &PropTuning {
        match kind {
            PropKind::Crate => &self.props.crate_,
            PropKind::Shard | PropKind::Rail => &self.props.shard,
        }
    }
}

impl Default for Tuning {
    fn default() -> Self {
        DEFAULTS.parse().and_then(Self::from_file).expect("the built-in tuning file is valid")
    }
}
