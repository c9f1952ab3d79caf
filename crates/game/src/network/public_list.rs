//! The public list of servers, and quick play.

use std::time::Duration;

use systemflare_transport::ServerAddress;
use systemflare_ui::{ListAction, ListFilter, Page, ServerListInfo};

use crate::context::GameContext;
use crate::transition::Transition;

pub(super) enum ListOutcome {
    Join(ServerAddress),
    Apply(Transition),
}

#[derive(Default)]
pub(super) struct PublicList {}

impl PublicList {
    pub(super) fn update(&mut self, _: Duration, _: Option<Page>, _: &mut GameContext) -> Option<ListOutcome> {
        None
    }

    pub(super) fn handle_action(&mut self, action: ListAction, _: &mut GameContext) -> Option<ListOutcome> {
        match action {}
    }

    pub(super) fn cycle_filter(&mut self, filter: ListFilter, _forward: bool) {
        match filter {}
    }

    pub(super) fn info(&self) -> ServerListInfo {
        ServerListInfo::default()
    }
}
