//! The public list of servers, and Quick play. Nothing is sent until the player, told to whom, has asked for it.

use std::net::SocketAddr;
use std::time::Duration;

use systemflare_net::PROTOCOL;
use systemflare_settings::MatchSetup;
use systemflare_sim::Mode;
use systemflare_transport::list::{ListedServer, ServerSearch, best_server};
use systemflare_transport::{Purpose, ServerAddress, Services};
use systemflare_ui::{InternetServer, ListAction, ListFilter, ListFilters, ListState, Page, ServerListInfo};

use crate::context::GameContext;
use crate::match_config::MatchConfig;
use crate::transition::{NextScreen, Transition};

/// Quick play then takes the best of what has answered.
const QUICK_PLAY_WAIT: Duration = Duration::from_millis(1500);

pub(super) enum ListOutcome {
    Join(ServerAddress),
    Apply(Transition),
}

/// Each lasts only while its page is open.
#[derive(Default)]
enum Activity {
    #[default]
    Idle,
    Browsing(ServerSearch),
    FindingMatch {
        search: ServerSearch,
        waited: Duration,
    },
    /// Quick play's choice is being connected to.
    JoiningMatch(SocketAddr),
}

#[derive(Default)]
pub(super) struct PublicList {
    services: Services,
    /// Whether the player has read whom a search contacts, and gone on. It is asked once in each run.
    has_agreed: bool,
    activity: Activity,
    filters: ListFilters,
    /// Servers that Quick play chose and did not get into. Otherwise one that lies would be chosen every time.
    avoided: Vec<SocketAddr>,
}

impl PublicList {
    pub(super) fn new(services: Services) -> Self {
        Self { services, ..Self::default() }
    }

    pub(super) fn update(
        &mut self,
        elapsed: Duration,
        page: Option<Page>,
        context: &mut GameContext,
    ) -> Option<ListOutcome> {
        match (&mut self.activity, page) {
            (Activity::Browsing(search), Some(Page::InternetServers | Page::Connection)) => _ = search.poll(),
            (Activity::FindingMatch { search, waited }, Some(Page::QuickPlay)) => {
                *waited += elapsed;
                let results = search.poll();
                if results.is_finished || *waited >= QUICK_PLAY_WAIT {
                    let servers = results.servers.iter().filter(|server| !self.avoided.contains(&server.address));
                    let best = best_server(servers, context.seats.count() as u16).map(|server| server.address);
                    self.activity = best.map_or(Activity::Idle, Activity::JoiningMatch);
                    return Some(match best {
                        Some(address) => ListOutcome::Join(address.into()),
                        None => ListOutcome::Apply(fall_back_to_bots("No server to join just now", context)),
                    });
                }
            }
            (Activity::JoiningMatch(_), Some(Page::Connection)) => {}
            // The player has cancelled.
            (Activity::JoiningMatch(address), Some(Page::QuickPlay)) => {
                self.avoided.push(*address);
                self.activity = Activity::Idle;
            }
            (Activity::Idle | Activity::Browsing(_) | Activity::FindingMatch { .. } | Activity::JoiningMatch(_), _) => {
                self.activity = Activity::Idle;
            }
        }
        None
    }

    /// Call it when an attempt to join has failed. If it was Quick play's, this gives a match against bots instead.
    pub(super) fn handle_join_failure(&mut self, context: &mut GameContext) -> Option<Transition> {
        let Activity::JoiningMatch(address) = self.activity else { return None };
        self.avoided.push(address);
        self.activity = Activity::Idle;
        Some(fall_back_to_bots("The server could not be joined", context))
    }

    pub(super) fn handle_action(&mut self, action: ListAction, context: &mut GameContext) -> Option<ListOutcome> {
        let transition = match action {
            ListAction::OpenList => {
                self.search(Activity::Browsing);
                Transition::PushPage(Page::InternetServers)
            }
            ListAction::OpenQuickPlay if self.services.masters().is_empty() => {
                fall_back_to_bots("The server list is turned off", context)
            }
            ListAction::OpenQuickPlay => {
                self.find_match();
                Transition::PushPage(Page::QuickPlay)
            }
            ListAction::Search => {
                self.has_agreed = true;
                self.search(Activity::Browsing);
                Transition::Stay
            }
            ListAction::FindMatch => {
                self.has_agreed = true;
                self.find_match();
                Transition::Stay
            }
            ListAction::PlayBots => bot_match(context),
            ListAction::Join(address) => return Some(ListOutcome::Join(address.into())),
        };
        Some(ListOutcome::Apply(transition))
    }

    pub(super) fn cycle_filter(&mut self, filter: ListFilter, forward: bool) {
        self.filters.cycle(filter, forward);
    }

    pub(super) fn info(&self) -> ServerListInfo {
        let (state, servers) = match &self.activity {
            Activity::Idle | Activity::JoiningMatch(_) => (ListState::Idle, Vec::new()),
            Activity::FindingMatch { .. } => (ListState::Searching, Vec::new()),
            Activity::Browsing(search) => {
                let results = search.results();
                let state = match (results.is_finished, results.has_list) {
                    (false, _) => ListState::Searching,
                    (true, true) => ListState::Finished,
                    (true, false) => ListState::Failed,
                };
                let playable = results.servers.iter().filter(|server| server.info.protocol == u32::from(PROTOCOL));
                (state, playable.map(menu_entry).collect())
            }
        };
        let (state, notice) = match self.services.notice(Purpose::ServerList) {
            Ok(notice) => (state, format!("{notice} So will each server on the list.")),
            Err(cause) => (ListState::Unavailable, format!("It cannot be searched: {cause}.")),
        };
        ServerListInfo { notice, state, servers, filters: self.filters }
    }

    fn find_match(&mut self) {
        self.search(|search| Activity::FindingMatch { search, waited: Duration::ZERO });
    }

    /// It does nothing until the player has agreed.
    fn search(&mut self, activity: impl FnOnce(ServerSearch) -> Activity) {
        if self.has_agreed {
            self.activity = activity(ServerSearch::start(self.services.masters()));
        }
    }
}

fn menu_entry(ListedServer { address, ping, info, bots, .. }: &ListedServer) -> InternetServer {
    InternetServer {
        address: *address,
        name: info.name.clone(),
        arena: info.arena.clone(),
        mode: Mode::from_name(&info.mode),
        people: info.players,
        max_people: info.max_players,
        bots: *bots,
        ping: u16::try_from(ping.as_millis()).unwrap_or(u16::MAX),
        has_password: info.has_password,
    }
}

fn fall_back_to_bots(reason: &str, context: &mut GameContext) -> Transition {
    context.toasts.notify_long(&format!("{reason}, so this match is against bots."));
    bot_match(context)
}

/// The match that the Play page has set up, unless that has nobody to play against or nothing to win.
fn bot_match(context: &GameContext) -> Transition {
    let (chosen, usual) = (context.menu_settings().setup, MatchSetup::default());
    let setup = MatchSetup {
        mode: if chosen.mode.info().has_limits { chosen.mode } else { usual.mode },
        bots: if chosen.bots > 0 { chosen.bots } else { usual.bots },
        ..chosen
    };
    Transition::Switch(NextScreen::Match(MatchConfig::for_players(setup, context.seats.count()), setup.into()))
}
