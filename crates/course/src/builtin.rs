//! The course files that are embedded in the binary.

use systemflare_datafile::SourceFile;

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        [$((concat!($name, ".toml"), include_str!(concat!("../../../assets/courses/", $name, ".toml")))),*]
    };
}

/// In playing order: the lessons up to the first fight, the optional lessons, the practice range, then the trials.
pub fn built_in_courses() -> impl Iterator<Item = SourceFile> {
    let files = files![
        "lessons/dash-and-slide",
        "lessons/swing",
        "lessons/stomp",
        "lessons/rail",
        "lessons/fetch-and-throw",
        "lessons/first-fight",
        "lessons/slide-jump",
        "lessons/boost-jump",
        "lessons/turbo",
        "lessons/speed-lines",
        "lessons/traps-and-flow",
        "lessons/whip",
        "lessons/tether",
        "lessons/catch",
        "lessons/re-route",
        "practice-range",
        "trials/daybreak",
        "trials/glasshouse",
        "trials/lantern-way",
        "trials/live-wire",
        "trials/corona",
    ];
    files.into_iter().map(|(name, text)| SourceFile::new(name, text))
}
