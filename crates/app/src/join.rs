//! `systemflare join`: joins a server by address or by invite code, in a window or with a headless bot.

use std::io::{Write, stderr, stdout};
use std::thread::sleep;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish};
use systemflare_game::{Launch, player_services};
use systemflare_invite::{InviteError, JoinTarget, Joining};
use systemflare_net::{Client, Hello, Link};
use systemflare_server::read_password_file;
use systemflare_settings::SettingsFile;
use systemflare_store::UserDir;
use systemflare_tools::{BotClient, write_json_line};
use systemflare_transport::{Connecting, InstallationKey, KnownServers, Purpose, Services};

use crate::cli::JoinArgs;
use crate::error::CliError;
use crate::window;

/// A bot updates as often as a player's game at 60 frames a second.
const FRAME_TIME: Duration = Duration::from_micros(16_667);

pub(crate) fn run(args: &JoinArgs) -> Result<(), CliError> {
    if args.bot { join_as_bot(args) } else { join_in_window(args) }
}

fn join_in_window(args: &JoinArgs) -> Result<(), CliError> {
    let launch = Launch::usual();
    if let JoinTarget::Code(_) = args.target {
        announce_services(args, &launch.settings)?;
    }
    let settings = launch.settings.settings();
    let hello = Hello { body_class: settings.setup.body_class, ..hello(args, &settings.online.name)? };
    window::open(&args.window, Launch { join: Some((args.target.clone(), hello)), ..launch })
}

fn join_as_bot(args: &JoinArgs) -> Result<(), CliError> {
    let hello = Hello { always_ready: true, ..hello(args, "Bot")? };
    let mut client = Client::new(connect(args, &hello)?, &hello);
    let mut bot = BotClient::new(args.skill);
    let mut download_bar = None;
    let start = Instant::now();
    let mut last_frame = Duration::ZERO;
    let mut played = Duration::ZERO;
    while played.as_secs_f64() < args.seconds {
        sleep((last_frame + FRAME_TIME).saturating_sub(start.elapsed()));
        let now = start.elapsed();
        let elapsed = now - std::mem::replace(&mut last_frame, now);
        if client.world().is_some() {
            played += elapsed;
        }
        for _ in 0..client.advance(elapsed).0 {
            client.step(bot.command(&client));
        }
        show_download(&client, &mut download_bar);
        if let Some(reason) = client.disconnected() {
            return Err(reason.clone().into());
        }
    }
    Ok(write_json_line(&client.report(), stdout().lock())?)
}

fn hello(args: &JoinArgs, default_name: &str) -> Result<Hello, CliError> {
    let password = match &args.password_file {
        Some(path) => read_password_file(path)?,
        None => args.password.clone(),
    };
    Ok(Hello { password, spectate: args.spectate, ..Hello::new(args.name.as_deref().unwrap_or(default_name)) })
}

/// Blocks until the link is up.
fn connect(args: &JoinArgs, hello: &Hello) -> Result<Box<dyn Link>, CliError> {
    let user_dir = UserDir::find();
    let key = InstallationKey::of(user_dir.as_ref());
    match &args.target {
        JoinTarget::Address(address) => {
            // A bot leaves the player's list of servers alone, but must not give a password to an impostor.
            let known = user_dir.filter(|_| !hello.password.is_empty()).map(|dir| KnownServers::of(&dir).read_only());
            let mut connecting = Connecting::with_key(address, known.as_ref(), &key);
            Ok(wait_for(|| connecting.poll())?)
        }
        JoinTarget::Code(code) => {
            let services = announce_services(args, &SettingsFile::open(user_dir.as_ref()))?;
            let mut joining = Joining::start(*code, &services, &key);
            Ok(wait_for(|| joining.poll())?)
        }
    }
}

/// The services that an invite may contact, which this names on standard error.
fn announce_services(args: &JoinArgs, settings: &SettingsFile) -> Result<Services, CliError> {
    let (services, errors) = player_services(args.window.services.named(), &settings.settings().online, false);
    for error in errors {
        let _ = writeln!(stderr(), "warning: a service in your settings was left out: {error}");
    }
    let notice = services.notice(Purpose::Invite).map_err(InviteError::from)?;
    let _ = writeln!(stderr(), "{notice}");
    Ok(services)
}

fn wait_for<T>(mut poll: impl FnMut() -> Option<T>) -> T {
    loop {
        match poll() {
            Some(result) => return result,
            None => sleep(FRAME_TIME / 4),
        }
    }
}

/// The bar is drawn on standard error, and only if that is a terminal.
fn show_download(client: &Client, bar: &mut Option<ProgressBar>) {
    match client.download() {
        Some(download) => {
            let new = || ProgressBar::new(download.total as u64).with_finish(ProgressFinish::AndClear);
            bar.get_or_insert_with(new).set_position(download.received as u64);
        }
        None => *bar = None,
    }
}
