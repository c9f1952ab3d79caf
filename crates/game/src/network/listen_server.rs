//! A listen server: the dedicated server's code on threads of the game, set up and run from the menu.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;
use std::sync::Arc;

use systemflare_arena::{Arena, match_arenas, small_arenas};
use systemflare_core::Mutators;
use systemflare_invite::InviteState;
use systemflare_net::{ClientId, PlayerKey};
use systemflare_server::{HostConfig, HostError, Limits, ServerHandle, ServerRules, SetupChange, WarmUp};
use systemflare_settings::MatchSetup;
use systemflare_sim::Level;
use systemflare_transport::{Admission, Services};
use systemflare_ui::{HostAction, InviteStatus, OnlineInfo, Page, ServerAccess, Toasts};

use super::dialogs::sentence;
use super::share_addresses;
use crate::context::GameContext;
use crate::match_config::{MatchConfig, MatchLimits};
use crate::transition::Transition;

/// The options that are never saved. The rest are in the settings.
#[derive(Clone, Default)]
pub(super) struct HostOptions {
    /// Empty for none.
    pub(super) password: String,
    pub(super) access: ServerAccess,
    /// Whether it is on the public list.
    pub(super) is_public: bool,
    pub(super) has_invite: bool,
    pub(super) loopback_only: bool,
}

/// It stops when dropped.
pub(super) struct ListenServer {
    handle: ServerHandle,
    access: ServerAccess,
    /// As it was last given to the server. A vote may have changed the mode or the mutators since.
    setup: MatchSetup,
    copied_text: Option<String>,
}

impl ListenServer {
    /// Starts on the default port, or on any free one if that is taken. `host` is the key that its owner joins with.
    pub(super) fn start(
        options: &HostOptions,
        host: PlayerKey,
        services: &Services,
        context: &GameContext,
    ) -> Result<Self, HostError> {
        let mut config = HostConfig { services: services.clone(), ..host_config(options, host, context) };
        let mut result = ServerHandle::start(config.clone(), context.user_dir.as_ref());
        if let Err(HostError::PortInUse(_)) = result {
            config.bind.set_port(0);
            result = ServerHandle::start(config, context.user_dir.as_ref());
        }
        let mut handle = result?;
        if options.has_invite {
            handle.start_invite()?;
        }
        if options.is_public {
            handle.set_public(true)?;
        }
        Ok(Self { handle, access: options.access, setup: context.settings.setup, copied_text: None })
    }

    /// Where this machine can connect to it.
    pub(super) fn address(&self) -> SocketAddr {
        self.handle.address()
    }

    pub(super) fn access(&self) -> ServerAccess {
        self.access
    }

    /// Tells a host who has just entered their match how others can join it.
    pub(super) fn greet_host(&self, toasts: &mut Toasts) -> Transition {
        if self.handle.invite().is_some() {
            return Transition::OpenMenu(Page::Invite);
        }
        toasts.notify_long(&format!("You are hosting: {}.", self.handle.reachability()));
        Transition::Stay
    }

    pub(super) fn handle_action(&mut self, action: HostAction, context: &mut GameContext) -> Transition {
        let toasts = &mut context.toasts;
        match action {
            HostAction::Invite => warn_of(self.handle.start_invite(), toasts),
            HostAction::CopyCode => self.copied_text = self.invite_status().code().map(str::to_owned),
            HostAction::ReplaceCode => warn_of(self.handle.replace_invite(), toasts),
            HostAction::StopInviting => self.handle.stop_invite(),
            HostAction::CopyAddress(index) => {
                let address = share_addresses::of(&self.handle).into_iter().nth(index);
                self.copied_text = address.and_then(|address| address.text.ok());
            }
            HostAction::Kick(id) => {
                self.handle.kick(ClientId(id));
                return Transition::PushPage(Page::Players);
            }
            HostAction::Ban(id) => {
                self.ban(ClientId(id), toasts);
                return Transition::PushPage(Page::Players);
            }
            HostAction::StartMatch => _ = self.handle.start_match(),
            HostAction::ReturnToWarmUp => {
                self.handle.return_to_warm_up();
                return Transition::OpenMenu(Page::Lobby);
            }
            HostAction::EditMatch => {
                self.select_running_match(context);
                return Transition::PushPage(Page::ChangeMatch);
            }
            HostAction::ApplyMatch => {
                self.apply_selected_match(context);
                return Transition::OpenMenu(Page::Lobby);
            }
        }
        Transition::Stay
    }

    pub(super) fn toggle_public(&mut self, toasts: &mut Toasts) {
        warn_of(self.handle.set_public(!self.handle.is_public()), toasts);
    }

    /// Adds the host's part to `info`.
    pub(super) fn online_info(&self, info: OnlineInfo) -> OnlineInfo {
        let listings: Vec<String> = self.handle.listings().iter().map(|listing| sentence(listing)).collect();
        OnlineInfo {
            access: self.access,
            is_public: self.handle.is_public(),
            listing_status: listings.join(" "),
            invite: self.invite_status(),
            share_addresses: share_addresses::of(&self.handle),
            ..info
        }
    }

    pub(super) fn invite_status(&self) -> InviteStatus {
        match self.handle.invite() {
            None => InviteStatus::Off,
            Some(InviteState::Pending) => InviteStatus::Pending,
            Some(InviteState::Open(code)) => InviteStatus::Open { code: code.to_string(), trouble: None },
            Some(InviteState::Interrupted(code, cause)) => {
                InviteStatus::Open { code: code.to_string(), trouble: Some(sentence(&cause)) }
            }
            Some(InviteState::Failed(cause)) => InviteStatus::Failed { cause: sentence(&cause) },
        }
    }

    pub(super) fn take_copied_text(&mut self) -> Option<String> {
        self.copied_text.take()
    }

    fn ban(&mut self, id: ClientId, toasts: &mut Toasts) {
        let Some(client) = self.handle.clients().into_iter().find(|client| client.id == id) else { return };
        if let Err(error) = self.handle.ban_client(id) {
            toasts.warn(&sentence(&error));
        }
        // A new key costs nothing, so only a new code keeps an invited player out.
        if client.peer.key().is_some() && self.handle.invite().is_some() {
            warn_of(self.handle.replace_invite(), toasts);
            toasts.notify_long(&format!("{} knew the invite code, so it has been replaced.", client.name));
        }
    }

    /// So that a change of the bots alone does not also undo a vote.
    fn select_running_match(&self, context: &mut GameContext) {
        let (status, settings) = (self.handle.status(), &mut context.settings);
        let (mode, mutators, body_class) = (status.mode, status.mutators, settings.setup.body_class);
        settings.setup = MatchSetup { mode, mutators, body_class, ..self.setup };
        // The arena of a duel's round is nobody's choice.
        if !settings.setup.is_in_rotation() {
            context.select_arena_named(&status.arena);
        }
    }

    fn apply_selected_match(&mut self, context: &GameContext) {
        self.setup = context.settings.setup;
        let (limits, MatchConfig { skills, .. }) = (MatchLimits::from(self.setup), self.setup.into());
        self.handle.change_setup(SetupChange {
            level: Some(plain_level(context)),
            mode: Some(self.setup.mode),
            mutators: Some(limits.mutators),
            duel_arenas: Some(duel_arenas(self.setup)),
            limits: Some(Limits { score: limits.score, time: limits.time }),
            bots: Some(players_with_bots(context)),
            skills: Some(skills),
        });
    }
}

fn warn_of(result: Result<(), HostError>, toasts: &mut Toasts) {
    if let Err(error) = result {
        toasts.warn(&sentence(&error));
    }
}

/// Each guest takes a bot's place. Those at this machine play besides the bots, as they do offline.
fn players_with_bots(context: &GameContext) -> usize {
    let (setup, seats) = (context.settings.setup, context.seats.count());
    if setup.mode.info().has_rounds { 2 * setup.team_size as usize } else { setup.bot_count() as usize + seats }
}

/// Without the mutators, so that a vote can take them off.
fn plain_level(context: &GameContext) -> Arc<Level> {
    let setup = context.settings.setup;
    let mut tuning = context.content.tuning_with_limits(MatchLimits { mutators: Mutators::NONE, ..setup.into() });
    tuning.duel.team_size = setup.team_size;
    Arc::new(context.content.level_with_tuning(tuning))
}

fn duel_arenas(setup: MatchSetup) -> Vec<Arena> {
    if setup.rotates_arenas { built_in(small_arenas()) } else { Vec::new() }
}

fn built_in(names: impl Iterator<Item = &'static str>) -> Vec<Arena> {
    names.filter_map(|name| Arena::find(name, Path::new("")).ok()?.ok()).collect()
}

fn host_config(options: &HostOptions, host: PlayerKey, context: &GameContext) -> HostConfig {
    let (online, setup) = (&context.settings.online, context.settings.setup);
    let MatchConfig { skills, .. } = setup.into();
    let rules = ServerRules {
        name: online.server_name(),
        mode: setup.mode,
        max_players: (online.max_players as usize).max(context.seats.count()),
        bots: players_with_bots(context),
        skills,
        seed: context.seed,
        password: Some(options.password.clone()).filter(|password| !password.is_empty()),
        warm_up: WarmUp::Hosted { host: Some(host) },
        vote_arenas: built_in(match_arenas()),
        duel_arenas: duel_arenas(setup),
        mutators: setup.mutators,
        ..ServerRules::new(plain_level(context))
    };
    let (admission, upnp) = match options.access {
        ServerAccess::Lan => (Admission::LocalNetwork, false),
        ServerAccess::ForwardedPort => (Admission::Anybody, false),
        ServerAccess::Upnp => (Admission::Anybody, true),
    };
    let defaults = HostConfig::new(rules);
    let bind = if options.loopback_only { (Ipv4Addr::LOCALHOST, 0).into() } else { defaults.bind };
    HostConfig { bind, admission, upnp, ..defaults }
}
