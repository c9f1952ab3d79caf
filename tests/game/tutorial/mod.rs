//! The tutorial, as a new player meets it.
