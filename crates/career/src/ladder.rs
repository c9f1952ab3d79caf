//! The ladder: the challenges that are embedded in the binary, in order, and the stars that open each.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use systemflare_datafile::SourceFile;

use crate::Challenge;

struct Entry {
    stars_to_open: u32,
    name: &'static str,
    text: &'static str,
}

macro_rules! entries {
    ($($stars:literal $name:literal,)*) => {
        [$(Entry {
            stars_to_open: $stars,
            name: $name,
            text: include_str!(concat!("../../../assets/challenges/", $name, ".toml")),
        }),*]
    };
}

/// Any rung opens with two stars from each of those below it but two, so no one challenge bars the way.
static LADDER: [Entry; Rung::COUNT] = entries![
    0 "first-light",
    0 "skittles",
    0 "the-swarm",
    2 "glass-houses",
    3 "wingmates",
    4 "keep-away",
    6 "colossus",
    7 "needles-eye",
    9 "bell-ringer",
    10 "featherfall",
    12 "return-to-sender",
    14 "grand-tour",
    16 "crossfire",
    17 "boarding-party",
    19 "short-leash",
    21 "redline",
    23 "doubles",
    25 "gauntlet",
    27 "sudden-death",
    29 "air-raid",
    31 "outnumbered",
    33 "echo-chamber",
    35 "all-stars",
    38 "solar-maximum",
];

/// One challenge of the ladder. They are ordered from the easiest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rung(usize);

impl Rung {
    pub const COUNT: usize = 24;

    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..Self::COUNT).map(Self)
    }

    /// By its [`Self::name`], in any letter case, with or without spaces for its hyphens and with any apostrophe.
    pub fn find(name: &str) -> Option<Self> {
        let name = name.trim().replace(' ', "-").replace(['\'', '’'], "");
        Self::all().find(|rung| rung.name().eq_ignore_ascii_case(&name))
    }

    /// As the command line takes it: `first-light`. It is stored, so it never changes.
    pub fn name(self) -> &'static str {
        LADDER[self.0].name
    }

    /// Counted from 1.
    pub fn number(self) -> usize {
        self.0 + 1
    }

    pub fn league(self) -> League {
        League::ALL[self.0 * League::ALL.len() / Self::COUNT]
    }

    pub fn stars_to_open(self) -> u32 {
        LADDER[self.0].stars_to_open
    }

    pub fn next(self) -> Option<Self> {
        Self::all().nth(self.0 + 1)
    }

    pub fn challenge(self) -> &'static Arc<Challenge> {
        static READ: [OnceLock<Arc<Challenge>>; Rung::COUNT] = [const { OnceLock::new() }; Rung::COUNT];
        READ[self.0].get_or_init(|| {
            let source = SourceFile::new(format!("{}.toml", self.name()), LADDER[self.0].text);
            Arc::new(Challenge::from_source(source, Path::new("")).expect("a built-in challenge is valid"))
        })
    }
}

/// A quarter of the ladder.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum League {
    Spark,
    Flame,
    Blaze,
    Nova,
}

impl League {
    /// From the easiest.
    pub const ALL: [Self; 4] = [Self::Spark, Self::Flame, Self::Blaze, Self::Nova];

    pub fn title(self) -> &'static str {
        match self {
            Self::Spark => "Spark",
            Self::Flame => "Flame",
            Self::Blaze => "Blaze",
            Self::Nova => "Nova",
        }
    }

    pub fn rungs(self) -> impl Iterator<Item = Rung> + Clone {
        Rung::all().filter(move |rung| rung.league() == self)
    }
}
