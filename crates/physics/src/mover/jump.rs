//! Starting a jump: input buffering, coyote time, and the upgrade to a boost jump.

use systemflare_core::Ticks;
use systemflare_core::math::horizontal;

use super::air::AirState;
use super::jump_arc::JumpArc;
use super::{ButtonState, GroundState, MoveContext, MoveEvent, Mover};

impl Mover {
    pub(super) fn update_jump(&mut self, ctx: &mut MoveContext) {
        let wants_jump = self.update_jump_buffer(ctx);
        if let Some(air) = self.update_coyote_time()
            && wants_jump
        {
            let arc = JumpArc::new(self.velocity.y.max(0.0), ctx.tuning);
            self.ground_state = GroundState::Air(AirState { arc: Some(arc), ..air });
            self.jump_buffer = Ticks::ZERO;
            ctx.emit(MoveEvent::Jumped);
            self.count_jump(ctx);
        }
        if self.anchor.is_some() || ctx.input.is_dragged() {
            self.apply_jump_as_impulse(ctx);
        } else if ctx.input.boost {
            self.try_boost_jump(ctx);
        }
    }

    /// Returns whether jump was pressed on this tick or is still buffered.
    fn update_jump_buffer(&mut self, ctx: &MoveContext) -> bool {
        if ctx.input.cancel {
            self.jump_buffer = Ticks::ZERO;
        }
        if ctx.input.jump == ButtonState::Pressed {
            self.jump_buffer = ctx.tuning.jump.buffer;
            return true;
        }
        let is_buffered = self.jump_buffer.is_running();
        self.jump_buffer.count_down();
        is_buffered
    }

    /// Returns the state that a jump would take off with, if one is allowed on this tick.
    fn update_coyote_time(&mut self) -> Option<AirState> {
        match &mut self.ground_state {
            GroundState::Ground { .. } => Some(AirState::leaving_ground(self.velocity, Ticks::ZERO)),
            GroundState::Air(air) => {
                let take_off = air.coyote.is_running().then_some(AirState { coyote: Ticks::ZERO, ..*air });
                air.coyote.count_down();
                take_off
            }
        }
    }

    /// A rope or a tether ends the arc on this very tick, so a new jump has to go into the velocity at once.
    fn apply_jump_as_impulse(&mut self, ctx: &MoveContext) {
        if let GroundState::Air(AirState { arc: Some(arc), .. }) = self.ground_state
            && arc.age == Ticks::ZERO
        {
            let take_off_speed = arc.take_off_speed(ctx.tuning);
            // Gain no more than on flat ground, or repeated jumps up a slope against a downward pull would build speed.
            let max_speed = libm::hypot(self.velocity.norm(), take_off_speed - arc.lift);
            self.velocity.y = take_off_speed;
            self.velocity = self.velocity.cap_magnitude(max_speed.min(ctx.tuning.terminal));
        }
    }

    /// Upgrades a plain jump that started recently enough.
    fn try_boost_jump(&mut self, ctx: &mut MoveContext) {
        if let GroundState::Air(AirState { arc: Some(arc), jump_reserve, slope_reserve, .. }) = &mut self.ground_state
            && !arc.is_boosted()
            && arc.age <= ctx.tuning.boost.late
        {
            let own_speed = horizontal(self.velocity).norm() + *jump_reserve + *slope_reserve - self.boost_speed;
            arc.upgrade_to_boost(own_speed, ctx.tuning);
            ctx.emit(MoveEvent::Boosted);
        }
    }
}
