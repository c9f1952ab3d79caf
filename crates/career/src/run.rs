//! One attempt at a challenge: its match, and the judge who follows the player.

use std::sync::Arc;

use systemflare_bots::{Match, Tactic};
use systemflare_core::{BodyClass, Cosmetics, PlayerId, Seed, Skill, Team};
use systemflare_sim::{Command, LevelSet, World};

use crate::{Challenge, Judge};

pub struct ChallengeRun {
    challenge: Arc<Challenge>,
    bot_match: Match,
    judge: Judge,
}

impl ChallengeRun {
    pub const PLAYER: PlayerId = PlayerId(0);

    /// `levels` are the challenge's [own](Challenge::levels). The allies follow the player in the world, and then the
    /// rivals.
    pub fn new(challenge: Arc<Challenge>, levels: LevelSet, body_class: BodyClass, seed: Seed) -> Self {
        let mut bot_match = Match::new(levels, challenge.mode, seed);
        bot_match.world_mut().spawn_player_on(body_class, Some(Team::Dawn));
        let allies = challenge.allies.iter().map(|ally| (ally, Team::Dawn));
        for (character, team) in allies.chain(challenge.rivals.iter().map(|rival| (rival, Team::Dusk))) {
            let world = bot_match.world_mut();
            let id = world.spawn_player_on(character.body_class, Some(team));
            world.set_name(id, Some(&character.name.to_uppercase()));
            world.set_accent(id, character.accent);
            // By their colour and not their slot, so that they look the same in every challenge.
            world.set_cosmetics(id, Cosmetics::of_bot(character.accent.map_or(id, |accent| PlayerId(accent.into()))));
            let (skill, numbers) = (character.rating.nearest_skill(), character.skill_tuning(&challenge.tuning));
            bot_match.add_custom_bot(id, skill, character.style.tactic(), numbers);
        }
        bot_match.grant_grace_period(Self::PLAYER);
        Self { judge: Judge::new(challenge.feats, Self::PLAYER), challenge, bot_match }
    }

    /// Has a bot play in the player's place, on every tick that is given no command.
    pub fn add_stand_in(&mut self, skill: Skill, tactic: Tactic) {
        self.bot_match.add_custom_bot(Self::PLAYER, skill, tactic, self.challenge.tuning.skill(skill).clone());
    }

    /// For the player's name and looks.
    pub fn world_mut(&mut self) -> &mut World {
        self.bot_match.world_mut()
    }

    /// Runs one tick, with the player's command.
    pub fn step(&mut self, command: Option<Command>) {
        self.judge.observe(self.bot_match.step(command.map(|command| (Self::PLAYER, command))));
    }

    pub fn challenge(&self) -> &Challenge {
        &self.challenge
    }

    pub fn bot_match(&self) -> &Match {
        &self.bot_match
    }

    pub fn world(&self) -> &World {
        self.bot_match.world()
    }

    pub fn judge(&self) -> &Judge {
        &self.judge
    }
}
