//! Building a match's levels from the files that the server sent, with the same validation as local files.

use std::sync::Arc;

use systemflare_arena::{Arena, MAX_LEVEL_BYTES};
use systemflare_core::Tuning;
use systemflare_datafile::SourceFile;
use systemflare_sim::{Level, LevelSet};

use crate::messages::{ArenaFile, LevelFiles};
use crate::{Disconnect, MAX_CHAT_CHARS, Malformed, sanitize_text};

/// All the arenas together have the size limit of one.
pub(super) fn load_levels(files: &LevelFiles) -> Result<LevelSet, Disconnect> {
    if files.arenas.len() > LevelSet::MAX_LEN {
        return Err(Malformed.into());
    }
    let (mut texts, mut room) = (Vec::new(), MAX_LEVEL_BYTES);
    for file in &files.arenas {
        let text = file.text.decompress()?;
        room = room.checked_sub(text.len()).ok_or(Malformed)?;
        texts.push(text);
    }
    let tuning = SourceFile::new("its tuning", &files.tuning.decompress()?);
    let tuning = tuning.parse().and_then(Tuning::from_file).map_err(Disconnect::InvalidLevel)?;
    let level = |(file, text): (&ArenaFile, String)| {
        let mut arena = SourceFile::new("its arena", &text).parse().and_then(Arena::from_file)?;
        arena.name = sanitize_text(&file.name, MAX_CHAT_CHARS);
        Ok(Arc::new(Level::new(arena, tuning.clone())))
    };
    let levels = files.arenas.iter().zip(texts).map(level).collect::<Result<_, _>>();
    Ok(LevelSet::new(levels.map_err(Disconnect::InvalidLevel)?).ok_or(Malformed)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compressed::CompressedText;

    fn load(count: usize, padding: usize) -> Result<usize, Disconnect> {
        let text = format!("format = 1\nspawn = [{{ position = [0, 0, 0] }}]\n#{}", " ".repeat(padding));
        let arena = ArenaFile { name: "Yard".to_owned(), text: CompressedText::new(&text) };
        let files = LevelFiles { arenas: vec![arena; count], tuning: CompressedText::new("format = 1") };
        load_levels(&files).map(|levels| levels.len())
    }

    #[test]
    fn a_match_has_one_to_eight_arenas_that_together_are_no_larger_than_one_may_be() {
        assert_eq!([1, 8].map(|count| load(count, 0)), [Ok(1), Ok(8)]);
        for (count, padding) in [(0, 0), (9, 0), (8, MAX_LEVEL_BYTES / 8)] {
            assert_eq!(load(count, padding), Err(Disconnect::Malformed), "{count}");
        }
    }
}
