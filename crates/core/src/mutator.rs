//! Mutators: named overlays of the tuning, which `assets/mutators.toml` defines, and sets of them.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use systemflare_datafile::value::Number;
use systemflare_datafile::{SourceFile, unknown_name};

const FORMAT: u32 = 1;

static DEFINITIONS: LazyLock<Vec<Definition>> = LazyLock::new(|| {
    let source = SourceFile::new("mutators.toml", include_str!("../../../assets/mutators.toml"));
    let file = source.parse().and_then(|mut file| file.take_format(FORMAT).and_then(|_| file.decode::<MutatorFile>()));
    let definitions = file.expect("the built-in mutators are valid").mutator;
    assert!(definitions.len() <= u16::BITS as usize, "a set has a bit for each mutator");
    definitions
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MutatorFile {
    mutator: Vec<Definition>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Definition {
    name: String,
    title: String,
    about: String,
    #[serde(default)]
    set: BTreeMap<String, Number>,
    #[serde(default)]
    scale: BTreeMap<String, Number>,
}

/// One named change to the rules. Files and the command line give it by its name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mutator(u8);

impl Mutator {
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..DEFINITIONS.len() as u8).map(Self)
    }

    /// The name in files and on the command line.
    pub fn name(self) -> &'static str {
        &self.definition().name
    }

    /// The name in menus and on the HUD.
    pub fn title(self) -> &'static str {
        &self.definition().title
    }

    /// One sentence on what it does.
    pub fn about(self) -> &'static str {
        &self.definition().about
    }

    /// The dotted keys of the numbers that it changes.
    pub fn keys(self) -> impl Iterator<Item = &'static str> {
        let Definition { set, scale, .. } = self.definition();
        set.keys().chain(scale.keys()).map(String::as_str)
    }

    fn definition(self) -> &'static Definition {
        &DEFINITIONS[usize::from(self.0)]
    }
}

impl fmt::Debug for Mutator {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for Mutator {
    type Err = String;

    /// A title is read as its name is.
    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let name = name.trim().to_lowercase().replace([' ', '_'], "-");
        let found = Self::all().find(|mutator| mutator.name() == name);
        found.ok_or_else(|| unknown_name("mutator", &name, Self::all().map(Self::name)))
    }
}

impl<'de> Deserialize<'de> for Mutator {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

/// A set of mutators. It is serialised as bits, for the network; files hold [`Self::names`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "u16", into = "u16")]
pub struct Mutators(u16);

impl Mutators {
    pub const NONE: Self = Self(0);

    pub fn contains(self, mutator: Mutator) -> bool {
        self.0 & 1 << mutator.0 != 0
    }

    /// The set with `mutator` in it, or out of it.
    #[must_use]
    pub fn with(self, mutator: Mutator, is_on: bool) -> Self {
        Self(self.0 & !(1 << mutator.0) | u16::from(is_on) << mutator.0)
    }

    #[must_use]
    pub fn toggled(self, mutator: Mutator) -> Self {
        self.with(mutator, !self.contains(mutator))
    }

    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// In the order of [`Mutator::all`].
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Mutator> + Clone {
        Mutator::all().filter(move |&mutator| self.contains(mutator))
    }

    pub fn names(self) -> Vec<&'static str> {
        self.iter().map(Mutator::name).collect()
    }

    /// Their titles, with commas between.
    pub fn titles(self) -> String {
        self.iter().map(Mutator::title).collect::<Vec<_>>().join(", ")
    }

    /// For names that only label something, where one from a later version should not be an error.
    pub fn from_known_names(names: &[String]) -> Self {
        names.iter().filter_map(|name| name.parse::<Mutator>().ok()).collect()
    }

    /// What they make of the `number` at a dotted `key` of the tuning.
    pub(crate) fn apply(self, key: &str, number: f64) -> f64 {
        let definitions = self.iter().map(Mutator::definition);
        let set = definitions.clone().filter_map(|definition| Some(definition.set.get(key)?.0)).reduce(f64::max);
        let factors = definitions.filter_map(|definition| definition.scale.get(key));
        factors.fold(set.unwrap_or(number), |number, Number(factor)| number * factor)
    }
}

impl FromIterator<Mutator> for Mutators {
    fn from_iter<I: IntoIterator<Item = Mutator>>(mutators: I) -> Self {
        mutators.into_iter().fold(Self::NONE, |set, mutator| set.with(mutator, true))
    }
}

impl From<u16> for Mutators {
    /// Drops the bits that are no mutator's.
    fn from(bits: u16) -> Self {
        Self(bits).iter().collect()
    }
}

impl From<Mutators> for u16 {
    fn from(Mutators(bits): Mutators) -> Self {
        bits
    }
}
