//! Writes TOML, and remembers which line of the map each line came from.

use std::fmt::{self, Display, Formatter, Write};

use systemflare_core::Vec3;

#[derive(Default)]
pub(crate) struct Toml {
    text: String,
    original_lines: Vec<usize>,
    /// The map's line for what is being written.
    original_line: usize,
}

impl Toml {
    /// Attributes what follows to `line` of the map.
    pub(crate) fn at(&mut self, line: usize) -> &mut Self {
        self.original_line = line;
        self
    }

    /// Starts a table, such as `[[block]]`, for what is on `line` of the map.
    pub(crate) fn table(&mut self, header: impl Display, line: usize) -> &mut Self {
        self.at(line).line("").line(header)
    }

    pub(crate) fn key(&mut self, key: &str, value: impl Display) -> &mut Self {
        self.line(format_args!("{key} = {value}"))
    }

    /// Writes `yaw` unless it is the default.
    pub(crate) fn yaw(&mut self, degrees: f64) -> &mut Self {
        if degrees == 0.0 { self } else { self.key("yaw", Number(degrees)) }
    }

    /// `text` has no line break.
    pub(crate) fn line(&mut self, text: impl Display) -> &mut Self {
        writeln!(self.text, "{text}").expect("writing to memory cannot fail");
        self.original_lines.push(self.original_line);
        self
    }

    pub(crate) fn append(&mut self, other: Self) {
        self.text += &other.text;
        self.original_lines.extend(other.original_lines);
    }

    /// The text, and the map's line for each of its lines.
    pub(crate) fn into_parts(self) -> (String, Vec<usize>) {
        (self.text, self.original_lines)
    }
}

pub(crate) fn rounded(number: f64, places: u32) -> f64 {
    let scale = f64::from(10_u32.pow(places));
    // Adding zero turns -0 into 0.
    (number * scale).round() / scale + 0.0
}

/// Displays to seven places at most, which keeps the centre of a box whose corners have six.
pub(crate) struct Number(pub(crate) f64);

impl Display for Number {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        rounded(self.0, 7).fmt(f)
    }
}

pub(crate) struct Point(pub(crate) Vec3);

impl Display for Point {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}, {}]", Number(self.0.x), Number(self.0.y), Number(self.0.z))
    }
}

pub(crate) struct Points<'a>(pub(crate) &'a [Vec3]);

impl Display for Points<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_char('[')?;
        for (index, point) in self.0.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { ", " }, Point(*point))?;
        }
        f.write_char(']')
    }
}

/// Displays as a string, on one line.
pub(crate) struct Quoted<'a>(pub(crate) &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", one_line(self.0).replace('\\', "\\\\").replace('"', "\\\""))
    }
}

/// `text` with single spaces for its control characters, and for the `\n` that Quake breaks a line at.
pub(crate) fn one_line(text: &str) -> String {
    let text = text.replace("\\n", " ").replace(char::is_control, " ");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Red, green and blue as `0xRRGGBB`.
pub(crate) struct Color(pub(crate) u32);

impl Display for Color {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "\"#{:06X}\"", self.0)
    }
}
