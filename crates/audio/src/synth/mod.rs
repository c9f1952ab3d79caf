//! The audio thread's side: cues in, blocks of sound out. Once built, it never waits, allocates or frees.

mod drones;
mod panner;
mod shots;
mod source;
mod stun;

use drones::Drones;
pub(crate) use shots::Shots;
use stun::Muffler;
use systemflare_core::{RngStream, Seed};

use crate::cue::Rank;
use crate::dsp::{BLOCK_TIME, Glide, Limiter, Noise, Reverb, SILENCE, Stereo};
use crate::mailbox::{Mail, Mailbox};
use crate::music::Music;

/// Between frames, moving things are carried on along their paths for at most this many seconds.
const LONGEST_GUESS: f32 = 0.1;
/// After this long with no word from the game, which may be hung or hidden, nothing drones on.
const ABANDONED: f32 = 0.7;
/// Per second.
const VOLUME_RESPONSE: f32 = 40.0;
const REVERB_SECONDS: f32 = 1.3;

pub(crate) struct Synth {
    mailbox: Mailbox,
    mail: Mail,
    /// Seconds since the situation came. There is silence until the first, by when the game has set its volumes.
    since_news: Option<f32>,
    shots: Shots,
    heart: Shots,
    drones: Drones,
    reverb: Reverb,
    music: Music,
    muffler: Muffler,
    effects_volume: Glide,
    music_volume: Glide,
    limiter: Limiter,
}

impl Synth {
    pub(crate) fn new(mailbox: Mailbox, seed: Seed) -> Self {
        Noise::prepare();
        let mut chance = seed.stream(RngStream::Effects);
        Self {
            mailbox,
            mail: Mail::default(),
            since_news: None,
            shots: Shots::new(chance.fork()),
            heart: Shots::new(chance.fork()),
            drones: Drones::new(chance.fork()),
            reverb: Reverb::new(REVERB_SECONDS),
            music: Music::new(&mut chance),
            muffler: Muffler::default(),
            effects_volume: Glide::default(),
            music_volume: Glide::default(),
            limiter: Limiter::new(),
        }
    }

    /// Drops whatever was asked for while nobody was listening. Returns whether it could.
    pub(crate) fn skip_backlog(&mut self) -> bool {
        self.mailbox.collect(&mut self.mail)
    }

    pub(crate) fn block(&mut self) -> Stereo {
        self.read_mail();
        let Some(since_news) = self.since_news.map(|seconds| seconds.min(LONGEST_GUESS)) else { return [SILENCE; 2] };
        let (situation, [effects, music]) = (&self.mail.situation, self.mail.volumes.gains());
        let ears = situation.ears.after(since_news);

        let mut world = self.shots.play(&ears);
        self.drones.play(&ears, since_news, &mut world);
        self.reverb.run(world.send, &mut world.dry);

        let (mut outside, effects) = ([SILENCE; 2], self.effects_volume.toward(effects, VOLUME_RESPONSE));
        effects.mix_both(&world.dry, &mut outside);
        self.music_volume.toward(music, VOLUME_RESPONSE).mix_both(&self.music.play(situation), &mut outside);

        let mut heard = self.muffler.run(&outside, situation.stunned);
        effects.mix_both(&self.heart.play(&ears).dry, &mut heard);
        self.limiter.run(heard)
    }

    fn read_mail(&mut self) {
        self.mailbox.collect(&mut self.mail);
        let Mail { cues, situation, is_news, match_began, .. } = &mut self.mail;
        self.since_news = if *is_news { Some(0.0) } else { self.since_news.map(|seconds| seconds + BLOCK_TIME) };
        if *is_news {
            self.drones.keep(&situation.drones);
        } else if self.since_news > Some(ABANDONED) {
            self.drones.keep(&[]);
            (situation.stunned, situation.excitement, situation.ducking) = (false, 0.0, 0.0);
        }
        if *match_began {
            self.music.begin_match();
        }
        for &cue in cues.iter().filter(|_| self.since_news.is_some()) {
            let shots = if cue.rank == Rank::Heart { &mut self.heart } else { &mut self.shots };
            shots.start(cue, &situation.ears);
        }
    }
}
