//! The public list of servers, as the menu shows and filters it.

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ServerListInfo {}

/// A request from the pages of the public list.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ListAction {}

/// A filter that a row cycles through.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ListFilter {}
