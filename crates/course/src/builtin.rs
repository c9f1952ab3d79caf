//! The course files that are embedded in the binary.

use systemflare_datafile::SourceFile;

use crate::{CourseKind, TrialSet};

/// Each file's name, without its folder or extension, and its text.
macro_rules! files {
    ($folder:literal: $($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../../assets/courses/", $folder, $name, ".toml")))),*]
    };
}

type Files = &'static [(&'static str, &'static str)];

/// Those up to the first fight, then the optional ones.
const LESSONS: Files = files!["lessons/":
    "dash-and-slide",
    "swing",
    "stomp",
    "rail",
    "fetch-and-throw",
    "first-fight",
    "slide-jump",
    "boost-jump",
    "turbo",
    "speed-lines",
    "traps-and-flow",
    "whip",
    "tether",
    "catch",
    "re-route",
];

const RANGES: Files = files!["": "practice-range"];

/// In the order of [`TrialSet::ALL`].
const TRIALS: [Files; 4] = [
    files!["trials/": "daybreak", "sluice", "topiary", "lagoon", "ninepins"],
    files!["trials/": "glasshouse", "freight", "cableway", "liftoff", "quarry"],
    files!["trials/": "lantern-way", "night-shift", "live-wire", "after-hours", "observatory"],
    files!["trials/": "gnomon", "heliostat", "ladle", "totality", "corona"],
];

/// An embedded course file, and what is known of it without parsing it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BuiltInCourse {
    /// As the command line takes it: `lantern-way`.
    pub name: &'static str,
    pub kind: CourseKind,
    pub set: Option<TrialSet>,
    pub text: &'static str,
}

impl BuiltInCourse {
    /// In playing order: the lessons, the practice range, then the trials set by set.
    pub fn all() -> impl Iterator<Item = Self> {
        let trials = TRIALS.into_iter().zip(TrialSet::ALL).map(|(files, set)| (files, CourseKind::Trial, Some(set)));
        let groups =
            [(LESSONS, CourseKind::Lesson, None), (RANGES, CourseKind::Practice, None)].into_iter().chain(trials);
        groups.flat_map(|(files, kind, set)| files.iter().map(move |&(name, text)| Self { name, kind, set, text }))
    }

    /// By its [`Self::name`], in any letter case, with or without spaces for its hyphens.
    pub fn find(name: &str) -> Option<Self> {
        let name = name.trim().replace(' ', "-");
        Self::all().find(|course| course.name.eq_ignore_ascii_case(&name))
    }

    pub fn source(self) -> SourceFile {
        SourceFile::new(format!("{}.toml", self.name), self.text)
    }
}

/// The source of each of [`BuiltInCourse::all`].
pub fn built_in_courses() -> impl Iterator<Item = SourceFile> {
    BuiltInCourse::all().map(BuiltInCourse::source)
}

/// The names of the built-in trials, in playing order.
pub fn trial_names() -> impl Iterator<Item = &'static str> {
    BuiltInCourse::all().filter(|course| course.kind == CourseKind::Trial).map(|course| course.name)
}
