//! What a trial is played for besides a record: practice from a checkpoint, or a race with another person's ghost.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use systemflare_course::{Checkpoint, Course, CourseRecord, CourseRun, SharedRun};
use systemflare_store::{UserDir, save_atomically};
use systemflare_ui::LevelId;

use super::ghost_folder::{read_run, runner_of};
use super::records::read_record;
use crate::capture::create_folder;
use crate::context::GameContext;
use crate::library::ShelvedLevel;

/// It lasts through every restart, until a course is started plainly or left.
pub(crate) struct TrialPlan {
    course: LevelId,
    purpose: Purpose,
}

enum Purpose {
    /// `checkpoint` is kept, since finding it takes a run of the route bot.
    Practice {
        goal: usize,
        checkpoint: Option<Box<Checkpoint>>,
    },
    Race(Arc<Opponent>),
}

/// A run from a file. It is only ever read: nothing here can make it the player's record.
pub(super) struct Opponent {
    pub(super) name: String,
    pub(super) record: CourseRecord,
}

impl TrialPlan {
    pub(crate) fn practice(course: LevelId, goal: usize) -> Self {
        Self { course, purpose: Purpose::Practice { goal, checkpoint: None } }
    }
}

impl GameContext {
    /// A new run of `course`, as any plan for it has it, and the ghost that it races.
    pub(super) fn planned_run(&mut self, id: LevelId, course: Arc<Course>) -> (CourseRun, Option<Arc<Opponent>>) {
        let is_alone = self.seats.count() == 1;
        match self.trial_plan.as_mut().filter(|plan| plan.course == id).map(|plan| &mut plan.purpose) {
            Some(Purpose::Practice { goal, checkpoint }) if is_alone => {
                // The file or the tuning may have changed since.
                if checkpoint.as_ref().is_none_or(|saved| !Arc::ptr_eq(saved.course(), &course)) {
                    *checkpoint = Checkpoint::at(&course, *goal).map(Box::new);
                }
                (checkpoint.as_ref().map_or_else(|| CourseRun::new(course), |saved| saved.start()), None)
            }
            Some(Purpose::Race(opponent)) => (CourseRun::new(course), Some(opponent.clone())),
            Some(Purpose::Practice { .. }) | None => (CourseRun::new(course), None),
        }
    }

    /// Plans a race with the record file at `path`, and returns the course to start. It tells the player whatever makes
    /// the times incomparable, or why the file cannot be raced.
    pub(crate) fn plan_race(&mut self, path: &Path) -> Option<LevelId> {
        let run =
            read_run(path).inspect_err(|error| self.toasts.warn(&format!("That ghost cannot be raced.\n{error}")));
        let (run, mut notes) = (run.ok()?, Vec::new());
        let course = self.course_of(&run, &mut notes);
        if run.has_other_tuning(self.content.course_tuning()) {
            notes.push("It was run under another tuning, so the times do not compare.".to_owned());
        }
        if run.record.rules != CourseRecord::RULES_VERSION {
            let which = if run.record.rules < CourseRecord::RULES_VERSION { "earlier" } else { "later" };
            notes.push(format!("It was run under {which} rules, so the times do not compare."));
        }
        if !notes.is_empty() {
            self.toasts.notify_long(&notes.join("\n"));
        }
        let opponent = Opponent { name: runner_of(&run), record: run.record };
        self.trial_plan = Some(TrialPlan { course, purpose: Purpose::Race(opponent.into()) });
        Some(course)
    }

    /// The player's own course if it has the run's name and layout, and otherwise the run's copy.
    fn course_of(&mut self, run: &SharedRun, notes: &mut Vec<String>) -> LevelId {
        let (name, record_name) = (run.course.name(), run.course.record_name());
        self.library.list_courses();
        let shelf = &mut self.library.courses;
        let namesakes = || shelf.listed().filter(|level| run.course.could_share_records_with(&level.entry.name));
        let is_same =
            |level: &&ShelvedLevel| level.source.read_course().is_ok_and(|own| own.record_name() == record_name);
        if let Some(level) = namesakes().find(is_same) {
            return level.entry.id;
        }
        notes.push(if namesakes().next().is_some() {
            format!("This ghost is of another layout of {name}.\nYou race on its copy, which has a record of its own.")
        } else {
            format!("You race on the copy of {name} that came with this ghost.")
        });
        shelf.add_text(&run.record.course)
    }

    /// Copies the operator's record on a course to the folder of ghosts, with their name. Returns the copy's path.
    pub(crate) fn share_record(&mut self, id: LevelId) -> Result<PathBuf, String> {
        let level = self.library.courses.get(id).ok_or("the course has gone")?;
        let course = level.source.read_course().and_then(|course| course.with_tuning(self.content.course_tuning()));
        let course = course.map_err(|error| error.to_string())?;
        let dir = self.profile_dir(self.operator_profile()).ok_or("no home folder was found")?;
        let record = read_record(&dir.record_path(&course.record_name())).map_err(|error| error.to_string())?;
        let runner = self.shown_name(self.seats.operator());
        let text = record.clone().signed(&runner, course.level.tuning()).to_text();

        let folder = create_folder(UserDir::GHOSTS, self.user_dir.as_ref()).map_err(|error| error.to_string())?;
        let hundredths = (record.time().seconds() * 100.0 + 1e-6) as u32;
        let stem = format!("{}-{}.{:02}-{}", slug(course.name()), hundredths / 100, hundredths % 100, slug(&runner));
        let numbered =
            |number| folder.join(if number == 1 { format!("{stem}.toml") } else { format!("{stem}-{number}.toml") });
        // A file of that name may be a friend's.
        let is_free = |path: &PathBuf| !path.exists() || std::fs::read(path).is_ok_and(|old| old == text.as_bytes());
        let path = (1..100).map(numbered).find(is_free).ok_or("too many files have its name")?;
        save_atomically(&path, text.as_bytes()).map_err(|error| format!("{}: {error}", path.display()))?;
        Ok(path)
    }
}

/// Its letters and digits, as a file's name may have them on any system.
fn slug(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(24).collect()
}
