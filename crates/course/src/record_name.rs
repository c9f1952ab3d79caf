//! The file name of a course's record, which hashes whatever makes two times comparable.

use systemflare_arena::{Frame, Push, TriggerBox};
use systemflare_core::{Tuning, Vec3};

use crate::course::{Course, CourseKind};
use crate::goal::GoalKind;
use crate::record::CourseRecord;

/// It is in the name of a record that was set under a changed tuning.
pub(crate) const TUNED_MARK: &str = "-tuned-";

impl Course {
    /// The file name of its best run. Incomparable times get different names: the name hashes the layout and any
    /// changed tuning, and has a trial's rules version. Colours, scenery and text do not affect it.
    pub fn record_name(&self) -> String {
        self.record_name_under(CourseRecord::RULES_VERSION)
    }

    /// The names that a trial's record had under each earlier version of the rules, the latest first.
    pub fn earlier_record_names(&self) -> impl Iterator<Item = String> {
        (1..CourseRecord::RULES_VERSION)
            .rev()
            .filter(|_| self.kind == CourseKind::Trial)
            .map(|rules| self.record_name_under(rules))
    }

    /// Whether `name` is that of a record of this course in any layout, under the standard tuning and the first rules.
    /// A lesson counts as done by such a record, so that it stays done when it is redesigned.
    pub fn is_record_name_in_any_layout(&self, name: &str) -> bool {
        let is_hash = |hash: &str| hash.len() == 8 && hash.bytes().all(|digit| digit.is_ascii_hexdigit());
        name.rsplit_once('-').is_some_and(|(slug, hash)| slug == self.slug() && is_hash(hash))
    }

    /// Whether a course called `name` has the same record as this one, if it has the same layout.
    pub fn could_share_records_with(&self, name: &str) -> bool {
        slug(name) == self.slug()
    }

    fn slug(&self) -> String {
        slug(self.name())
    }

    fn record_name_under(&self, rules: u32) -> String {
        let suffix =
            if rules > 1 && self.kind == CourseKind::Trial { format!("-rules-{rules}") } else { String::new() };
        let (arena, tuning) = (self.level.arena(), self.level.tuning());
        let corners = self.level.solids().flat_map(|(shape, _)| <[Vec3; 2]>::from(shape.bounds()));
        let goals = self.goals.iter().map(|goal| match goal.kind {
            GoalKind::Pass(gate) => gate.center + gate.axis * gate.radius,
            GoalKind::Smash(barrier) => self.level.barriers()[barrier.index()].center,
            GoalKind::Do(_, count) => Vec3::repeat(count.into()),
            GoalKind::Dummy(dummy) => {
                dummy.post.position + Vec3::repeat(f64::from(u8::from(dummy.is_armored)) * 1000.0)
            }
        });
        let points = corners.chain(goals).chain(arena.props.iter().map(|prop| prop.position));
        let lines = arena.lines.iter().flat_map(|line| line.points());
        let points = points.chain(lines).chain(arena.traps.iter().flat_map(|trap| [trap.center, trap.size]));
        let frame = |frame: Frame| [frame.center, frame.forward];
        let volume = |volume: TriggerBox| frame(volume.frame).into_iter().chain([volume.size]);
        let pads = arena.pads.iter().flat_map(|pad| {
            volume(pad.volume).chain(match pad.push {
                Push::Velocity(velocity) => [velocity * 10.0, Vec3::zeros()],
                Push::Target { point, clearance } => [point, Vec3::repeat(clearance)],
            })
        });
        let portals = arena.portals.iter().flat_map(|portal| volume(portal.volume).chain(frame(portal.exit)));
        let deadly =
            arena.blocks.iter().filter(|block| block.deadly).flat_map(|block| <[Vec3; 2]>::from(block.shape.bounds()));
        let parts =
            points.chain(pads).chain(portals).chain(deadly).chain([self.start.position]).flat_map(<[f64; 3]>::from);
        let layout = fnv1a(parts.flat_map(|part| ((part * 100.0).round() as i64).to_le_bytes()));

        let name = self.slug();
        // Only changed numbers are hashed, so that the name survives a later version's new keys.
        match tuning_changes(tuning).as_str() {
            "" => format!("{name}-{layout:08x}{suffix}"),
            changes => format!("{name}-{layout:08x}{TUNED_MARK}{:08x}{suffix}", fnv1a(changes.bytes())),
        }
    }
}

fn slug(name: &str) -> String {
    name.chars().map(|letter| if letter.is_ascii_alphanumeric() { letter.to_ascii_lowercase() } else { '-' }).collect()
}

/// A line for each number that differs from the standard tuning's.
pub(crate) fn tuning_changes(tuning: &Tuning) -> String {
    let pairs = tuning.entries().into_iter().zip(Tuning::default().entries());
    pairs
        .filter(|(tuned, standard)| tuned != standard)
        .map(|((key, number), _)| format!("{key} = {number}\n"))
        .collect()
}

/// The standard library's hash may change between versions, and this one names files.
fn fnv1a(bytes: impl Iterator<Item = u8>) -> u32 {
    bytes.fold(0x811C_9DC5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
