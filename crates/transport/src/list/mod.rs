//! The public list of servers, over the dpmaster protocol.
