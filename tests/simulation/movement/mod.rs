//! Scenario tests of the movement rules.

mod body_classes;
mod boost;
mod dash;
mod flow;
mod hook;
mod integration;
mod jump;
mod momentum;
mod props;
mod run;
mod scaling;
mod slide;
mod speed_decay;
mod speed_lines;
mod traps;
mod turbo;
