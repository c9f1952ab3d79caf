//! The pictures of levels on disk. Any of them may be deleted or damaged at any time, and is then drawn again.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use systemflare_clip::{decode_png, encode_png};
use systemflare_scene::Image;
use systemflare_store::{UserDir, save_atomically};
use systemflare_ui::PictureSize;

use crate::hot_reload::stamp_of;

/// Past this, the oldest pictures are deleted.
const MAX_BYTES: u64 = 64 << 20;
/// No picture is larger, so a file that is is not read.
const MAX_FILE_BYTES: u64 = 2 << 20;

#[derive(Clone)]
pub(super) struct PictureCache {
    folder: PathBuf,
    /// Of the program and its renderer, since another may draw the same level differently.
    drawer_hash: u64,
}

impl PictureCache {
    pub(super) fn new(user_dir: &UserDir, renderer_name: &str) -> Self {
        let program = std::env::current_exe().ok().and_then(|path| stamp_of(&path));
        let drawer_hash = hash_of((env!("CARGO_PKG_VERSION"), program, renderer_name));
        Self { folder: user_dir.join("cache").join("pictures"), drawer_hash }
    }

    pub(super) fn load(&self, key: impl Hash) -> Option<Image> {
        let path = self.path_of(key);
        fs::metadata(&path).ok().filter(|file| file.is_file() && file.len() <= MAX_FILE_BYTES)?;
        decode_png(&fs::read(path).ok()?, PictureSize::Full.pixels())
    }

    /// A failure only means that the picture is drawn again next time.
    pub(super) fn save(&self, key: impl Hash, picture: &Image) {
        if encode_png(picture).and_then(|bytes| save_atomically(&self.path_of(key), &bytes)).is_ok() {
            self.delete_oldest();
        }
    }

    fn path_of(&self, key: impl Hash) -> PathBuf {
        self.folder.join(format!("{:016x}.png", hash_of((self.drawer_hash, key))))
    }

    fn delete_oldest(&self) {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let stamped = entries.filter(|path| is_ours(path)).filter_map(|path| Some((stamp_of(&path)?, path)));
        let mut files: Vec<_> = stamped.collect();
        files.sort_by_key(|&((_, modified), _)| std::cmp::Reverse(modified));
        let mut total = 0_u64;
        for ((length, _), path) in files {
            total = total.saturating_add(length);
            if total > MAX_BYTES {
                // Another copy of the game may have deleted it first.
                let _ = fs::remove_file(path);
            }
        }
    }
}

/// Whether it is named as a picture is, or as the temporary file of one whose save was cut short.
fn is_ours(path: &Path) -> bool {
    let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    let is_hash = |stem: &str| stem.len() == 16 && stem.bytes().all(|digit| digit.is_ascii_hexdigit());
    name.trim_start_matches('.').split_once(".png").is_some_and(|(stem, _)| is_hash(stem))
}

/// It may differ in another build, whose pictures are kept apart anyway.
fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
