//! A `[[rival]]` or an `[[ally]]`, and the built-in cast that fills in what it leaves out.

use std::fmt;
use std::sync::LazyLock;

use serde::de::{Error, IntoDeserializer, Visitor};
use serde::{Deserialize, Deserializer};
use systemflare_core::{BodyClass, Skill};
use systemflare_datafile::SourceFile;
use systemflare_datafile::value::{Integer, Named, number_in};

use super::text::Text;
use crate::{Character, Rating, Style};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Cast {
    character: Vec<CharacterEntry>,
}

static CAST: LazyLock<Cast> = LazyLock::new(|| {
    let source = SourceFile::new("cast.toml", include_str!("../../../../assets/cast.toml"));
    source.parse().and_then(|file| file.decode()).expect("the built-in cast is valid")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CharacterEntry {
    name: Text<1, 16>,
    skill: Option<Rating>,
    style: Option<Named<Style>>,
    frame: Option<Named<BodyClass>>,
    accent: Option<Integer<1, 16>>,
    line: Option<Text<0, 90>>,
}

impl CharacterEntry {
    pub(super) fn to_character(&self) -> Character {
        let known = CAST.character.iter().find(|member| member.name.0.eq_ignore_ascii_case(&self.name.0));
        let known = known.unwrap_or(self);
        Character {
            name: known.name.0.clone(),
            body_class: self.frame.or(known.frame).unwrap_or_default().0,
            accent: self.accent.or(known.accent).map(|Integer(number)| number as u8 - 1),
            line: self.line.as_ref().or(known.line.as_ref()).cloned().unwrap_or_default().0,
            style: self.style.or(known.style).unwrap_or_default().0,
            rating: self.skill.unwrap_or(Skill::default().into()),
        }
    }
}

/// A skill's name, or a number.
impl<'de> Deserialize<'de> for Rating {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RatingVisitor)
    }
}

struct RatingVisitor;

impl Visitor<'_> for RatingVisitor {
    type Value = Rating;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "`easy`, `normal`, `hard` or a number from 0 to {}", Rating::MAX)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Rating, E> {
        number_in(number.into_deserializer(), 0.0..=Rating::MAX).map(Rating)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Rating, E> {
        self.visit_f64(number as f64)
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Rating, E> {
        let skill = name.parse::<Skill>();
        skill.map(Rating::from).map_err(|expected| E::custom(format!("{expected}, or a number with no quotes")))
    }
}
