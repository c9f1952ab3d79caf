//! Test helpers: child processes whose output is read as it comes, and an in-process client over real QUIC.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Instant;

use systemflare_net::{Client, ClientEvent, Disconnect, Hello, Link};

use crate::support::TempFolder;
use crate::support::binary::{ProcessOutput, systemflare};
use crate::transport::rig::{connect, eventually};

/// An arena that costs nothing to load.
pub(crate) fn yard(name: &str) -> String {
    let floor = "[[block]]\ncenter = [0, -1, 0]\nsize = [40, 2, 40]";
    format!("format = 1\nname = {name:?}\n{floor}\n[[spawn]]\nposition = [0, 0, 0]\n")
}

/// A user folder with `yard` among its own arenas.
pub(crate) fn home() -> TempFolder {
    TempFolder::new().with("arenas/yard.toml", yard("Yard"))
}

/// The game, run in `home`.
pub(crate) fn game(home: &TempFolder, args: &[&str]) -> Command {
    let mut command = systemflare();
    command.args(args).env("SYSTEMFLARE_HOME", home.path("")).current_dir(home.path(""));
    command
}

/// A child's output, read on a background thread, and how many of its lines the test has consumed.
struct OutputStream {
    lines: Arc<Mutex<Vec<String>>>,
    reader: Option<JoinHandle<()>>,
    seen: usize,
}

impl OutputStream {
    fn follow(pipe: impl Read + Send + 'static) -> Self {
        let lines = Arc::<Mutex<Vec<String>>>::default();
        let filled = lines.clone();
        let text = |line: std::io::Result<Vec<u8>>| String::from_utf8(line.unwrap()).unwrap();
        let read = move || BufReader::new(pipe).split(b'\n').for_each(|line| filled.lock().unwrap().push(text(line)));
        Self { lines, reader: Some(std::thread::spawn(read)), seen: 0 }
    }

    #[track_caller]
    fn next_with(&mut self, text: &str) -> String {
        eventually(|| {
            let has_ended = self.reader.as_ref().is_none_or(JoinHandle::is_finished);
            let lines = self.lines.lock().unwrap();
            let found = lines[self.seen..].iter().position(|line| line.contains(text));
            assert!(found.is_some() || !has_ended, "{text:?} is not in {lines:#?}");
            self.seen += found? + 1;
            Some(lines[self.seen - 1].clone())
        })
    }

    fn whole(&mut self) -> String {
        if let Some(reader) = self.reader.take() {
            reader.join().unwrap();
        }
        self.lines.lock().unwrap().iter().map(|line| format!("{line}\n")).collect()
    }
}

/// A process that is killed if the test ends first.
pub(crate) struct GameProcess {
    pub(crate) child: Child,
    stdout: OutputStream,
    stderr: OutputStream,
}

impl GameProcess {
    pub(crate) fn start(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (stdout, stderr) =
            (OutputStream::follow(child.stdout.take().unwrap()), OutputStream::follow(child.stderr.take().unwrap()));
        Self { child, stdout, stderr }
    }

    /// A server on loopback, and the address that it prints.
    #[track_caller]
    pub(crate) fn host(home: &TempFolder, options: &[&str]) -> (Self, SocketAddr) {
        let mut host = Self::start(game(home, &["host", "--bind", "127.0.0.1:0"]).args(options));
        host.logs("listening at");
        let address = host.prints("").parse().unwrap();
        (host, address)
    }

    /// Writes a line to its standard input.
    pub(crate) fn types(&mut self, line: impl AsRef<[u8]>) -> &mut Self {
        self.child.stdin.as_mut().unwrap().write_all(&[line.as_ref(), b"\n"].concat()).unwrap();
        self
    }

    /// Waits for the next line of standard output that has `text` in it.
    #[track_caller]
    pub(crate) fn prints(&mut self, text: &str) -> String {
        self.stdout.next_with(text)
    }

    /// The same for standard error.
    #[track_caller]
    pub(crate) fn logs(&mut self, text: &str) -> String {
        self.stderr.next_with(text)
    }

    /// Waits for it to end, and gives all that it wrote.
    #[track_caller]
    pub(crate) fn outcome(mut self) -> ProcessOutput {
        let code = eventually(|| self.child.try_wait().unwrap()).code();
        ProcessOutput { code, stdout: self.stdout.whole(), stderr: self.stderr.whole() }
    }
}

impl Drop for GameProcess {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// A client over real QUIC, which runs only while the test waits on it.
pub(crate) struct QuicTestClient {
    pub(crate) client: Client,
    last_frame: Instant,
}

impl QuicTestClient {
    pub(crate) fn connect(server: SocketAddr, hello: &Hello) -> Self {
        Self::new(connect(server).unwrap(), hello)
    }

    pub(crate) fn new(link: Box<dyn Link>, hello: &Hello) -> Self {
        Self { client: Client::new(link, hello), last_frame: Instant::now() }
    }

    /// Connects, and waits until the client has a player.
    #[track_caller]
    pub(crate) fn join(server: SocketAddr, name: &str) -> Self {
        let mut joined = Self::connect(server, &Hello::new(name));
        joined.until(|client| {
            assert_eq!(client.disconnected(), None);
            client.player()
        });
        joined
    }

    #[track_caller]
    pub(crate) fn until<T>(&mut self, mut answer: impl FnMut(&mut Client) -> Option<T>) -> T {
        eventually(|| {
            let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
            for _ in 0..self.client.advance(elapsed).0 {
                self.client.step(Default::default());
            }
            answer(&mut self.client)
        })
    }

    #[track_caller]
    pub(crate) fn wait_for_arena(&mut self, name: &str) {
        self.until(|client| (client.world()?.level().arena().name == name).then_some(()));
    }

    #[track_caller]
    pub(crate) fn wait_for_notice(&mut self, notice: &str) {
        self.until(|client| client.take_events().contains(&ClientEvent::Notice(notice.to_owned())).then_some(()));
    }

    #[track_caller]
    pub(crate) fn wait_for_disconnect(&mut self) -> Disconnect {
        self.until(|client| client.disconnected().cloned())
    }
}
