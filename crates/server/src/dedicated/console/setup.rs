//! The console's commands that start matches and change what is played.

use std::sync::Arc;

use systemflare_core::{Mutator, Mutators, Skill, TICK_RATE, Ticks};
use systemflare_sim::Level;

use super::{CommandResult, Console, ConsoleAction, reply, unquoted};
use crate::dedicated::assets::log_notes;
use crate::{Limits, MAX_PLAYERS, ServerPhase, SetupChange, parse};

const MAX_SCORE: u32 = 1000;
const MAX_MINUTES: u32 = 60;

impl Console {
    pub(super) fn start(&mut self, _: &str) -> CommandResult {
        if self.server.start_match() { reply("the match starts".to_owned()) } else { Err("a match is on".to_owned()) }
    }

    pub(super) fn warm_up(&mut self, _: &str) -> CommandResult {
        self.server.return_to_warm_up();
        match self.server.status().phase {
            ServerPhase::WarmUp => reply("warming up".to_owned()),
            ServerPhase::Match | ServerPhase::Vote => reply("there is no warm-up, so it starts again".to_owned()),
        }
    }

    pub(super) fn arena(&mut self, name: &str) -> CommandResult {
        if name.is_empty() {
            return Ok(ConsoleAction::Print(self.assets.arena_names()));
        }
        let arena = self.assets.arena(unquoted(name)).map_err(|error| error.to_string())?;
        log_notes(&arena);
        self.server.change_level(Arc::new(Level::new(arena, self.tuning.clone())));
        reply(format!("now playing {}", self.server.status().arena))
    }

    pub(super) fn mode(&mut self, name: &str) -> CommandResult {
        let mode = parse::mode(name)?;
        self.server.change_setup(SetupChange { mode: Some(mode), ..SetupChange::default() });
        reply(format!("now playing {}", mode.info().name))
    }

    pub(super) fn mutators(&mut self, list: &str) -> CommandResult {
        if list.is_empty() {
            let on = self.server.status().mutators;
            let state = |mutator| if on.contains(mutator) { "on" } else { "off" };
            let row = |mutator: Mutator| format!("{:<16}{:<5}{}", mutator.name(), state(mutator), mutator.about());
            return Ok(ConsoleAction::Print(Mutator::all().map(row).collect()));
        }
        let mutators = if list.eq_ignore_ascii_case("none") {
            Mutators::NONE
        } else {
            let names = list.split([',', ' ']).filter(|name| !name.is_empty());
            names.map(str::parse::<Mutator>).collect::<Result<_, _>>()?
        };
        self.server.change_setup(SetupChange { mutators: Some(mutators), ..SetupChange::default() });
        let on = self.server.status().mutators;
        reply(format!(
            "now playing with {}",
            if on.is_empty() { "no mutator".to_owned() } else { on.names().join(", ") }
        ))
    }

    pub(super) fn limits(&mut self, operands: &str) -> CommandResult {
        let numbers: Vec<Option<u32>> = operands.split_whitespace().map(|number| number.parse().ok()).collect();
        let [Some(score @ 1..=MAX_SCORE), Some(minutes @ 1..=MAX_MINUTES)] = numbers[..] else {
            return Err(format!("expected a score from 1 to {MAX_SCORE}, and then minutes from 1 to {MAX_MINUTES}"));
        };
        let limits = Limits { score, time: Ticks(minutes * 60 * TICK_RATE) };
        self.server.change_setup(SetupChange { limits: Some(limits), ..SetupChange::default() });
        reply(format!("now playing to {score}, or for {minutes} min"))
    }

    pub(super) fn bots(&mut self, count: &str) -> CommandResult {
        let count = count.parse().ok().filter(|count| *count <= MAX_PLAYERS);
        let count = count.ok_or_else(|| format!("expected a number from 0 to {MAX_PLAYERS}"))?;
        self.server.change_setup(SetupChange { bots: Some(count), ..SetupChange::default() });
        reply(format!("bots fill to {}", count.min(self.server.status().max_players)))
    }

    pub(super) fn skill(&mut self, list: &str) -> CommandResult {
        let skills = list.split(',').map(|name| name.trim().parse::<Skill>().map_err(|error| error.to_string()));
        let skills: Vec<Skill> = skills.collect::<Result<_, _>>()?;
        let names = skills.iter().map(|skill| skill.name()).collect::<Vec<_>>().join(", ");
        self.server.change_setup(SetupChange { skills: Some(skills), ..SetupChange::default() });
        reply(format!("bots are {names}"))
    }
}
