//! The background thread that compresses a recording's chunks and writes them to its file.

use std::io::{self, Write};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use systemflare_store::OutputFile;

use crate::chunk::{Chunk, END, FORMAT, MAX_FILE_SIZE, SIGNATURE};

/// Past this, a slow disk blocks the game.
const MAX_QUEUED_CHUNKS: usize = 32;

pub(crate) struct ChunkWriter {
    queue: SyncSender<Chunk>,
    thread: JoinHandle<io::Result<WrittenFile>>,
}

pub(crate) struct WrittenFile {
    pub(crate) file: OutputFile,
    pub(crate) bytes: u64,
}

impl ChunkWriter {
    /// Starts the file with the signature and the `opening` chunks.
    pub(crate) fn spawn(file: OutputFile, opening: Vec<Chunk>) -> io::Result<Self> {
        let (queue, queued) = sync_channel(MAX_QUEUED_CHUNKS);
        let chunks = opening.into_iter().chain(queued).chain([Chunk::new(END, [])]);
        let thread = thread::Builder::new().name("replay".into()).spawn(|| write_file(file, chunks))?;
        Ok(Self { queue, thread })
    }

    /// Returns `false` if the thread has failed. [`Self::finish`] then gives the error.
    pub(crate) fn send(&self, chunk: Chunk) -> bool {
        self.queue.send(chunk).is_ok()
    }

    /// Waits until the queued chunks and the end chunk are written.
    pub(crate) fn finish(self) -> io::Result<WrittenFile> {
        drop(self.queue);
        self.thread.join().unwrap_or_else(|_| Err(io::Error::other("the writer stopped")))
    }
}

/// Each chunk goes to the system in one unbuffered write, so that it survives a crash of the game.
fn write_file(mut file: OutputFile, chunks: impl Iterator<Item = Chunk>) -> io::Result<WrittenFile> {
    let preamble = [&SIGNATURE[..], &FORMAT.to_le_bytes()].concat();
    file.write_all(&preamble)?;
    let mut size = preamble.len() as u64;
    for chunk in chunks {
        let bytes = chunk.encode()?;
        size += bytes.len() as u64;
        if size > MAX_FILE_SIZE {
            return Err(io::Error::other(format!("it would pass the limit of {} GiB", MAX_FILE_SIZE >> 30)));
        }
        file.write_all(&bytes)?;
    }
    Ok(WrittenFile { file, bytes: size })
}
