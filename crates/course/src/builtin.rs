//! The course files that are embedded in the binary.

use systemflare_datafile::SourceFile;

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        [$((concat!($name, ".toml"), include_str!(concat!("../../../assets/courses/", $name, ".toml")))),*]
    };
}

/// In playing order: the lessons, the practice range, then the trials.
pub fn built_in_courses() -> impl Iterator<Item = SourceFile> {
    let files = files![
        "lessons/dash-and-slide",
        "lessons/slide-jump",
        "lessons/swing",
        "lessons/boost-jump",
        "lessons/turbo",
        "lessons/speed-lines",
        "lessons/traps-and-flow",
        "lessons/rail",
        "lessons/fetch-and-throw",
        "lessons/whip",
        "lessons/stomp",
        "lessons/tether",
        "lessons/catch",
        "lessons/re-route",
        "lessons/first-fight",
        "practice-range",
        "trials/daybreak",
        "trials/glasshouse",
        "trials/lantern-way",
        "trials/live-wire",
        "trials/corona",
    ];
    files.into_iter().map(|(name, text)| SourceFile::new(name, text))
}
