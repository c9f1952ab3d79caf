//! The courses that ship inside the game.

use systemflare_datafile::SourceFile;

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        [$((concat!($name, ".toml"), include_str!(concat!("../../../assets/courses/", $name, ".toml")))),*]
    };
}

/// The file of each built-in course, in the order that they are played: lessons, the range, then trials.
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
