//! Profiles: the settings that belong to one person, where several share a machine.

use systemflare_core::BodyClass;
use systemflare_input::InputSettings;

use crate::{Accent, Comfort, Crosshair, Settings, UsedControls};

/// One of the stored profiles.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ProfileId(usize);

impl ProfileId {
    /// The first profile, whose values are the fields of [`Settings`] itself.
    pub const MAIN: Self = Self(0);
    pub const COUNT: usize = 8;

    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..Self::COUNT).map(Self)
    }

    /// Its position in [`Self::all`].
    pub fn index(self) -> usize {
        self.0
    }

    /// As the menus and the files count it, from 1.
    pub fn number(self) -> usize {
        self.0 + 1
    }
}

/// The personal fields of [`Settings`].
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Profile {
    name: String,
    accent: Option<Accent>,
    body_class: BodyClass,
    input: InputSettings,
    comfort: Comfort,
    crosshair: Crosshair,
    used_controls: UsedControls,
}

impl Profile {
    pub(crate) fn of(settings: &Settings) -> Self {
        Self {
            name: settings.online.name.clone(),
            accent: settings.accent,
            body_class: settings.setup.body_class,
            input: settings.input.clone(),
            comfort: Comfort { flashes: Comfort::default().flashes, ..settings.comfort },
            crosshair: settings.crosshair,
            used_controls: settings.used_controls,
        }
    }

    pub(crate) fn apply_to(self, settings: &mut Settings) {
        let Self { name, accent, body_class, input, comfort, crosshair, used_controls } = self;
        settings.online.name = name;
        settings.accent = accent;
        settings.setup.body_class = body_class;
        settings.input = input;
        // A flash in one view is seen by everybody in the room.
        settings.comfort = Comfort { flashes: settings.comfort.flashes, ..comfort };
        settings.crosshair = crosshair;
        settings.used_controls = used_controls;
    }
}

impl Settings {
    /// The settings as the user of `profile` has them: the shared ones, and their own.
    #[must_use]
    pub fn with_profile(&self, profile: ProfileId) -> Self {
        let mut settings = self.clone();
        if profile != ProfileId::MAIN {
            self.profiles.get(&profile).cloned().unwrap_or_default().apply_to(&mut settings);
        }
        settings
    }

    /// Applies `edit` to [`Self::with_profile`], and keeps each change in the profile or for everybody, as it belongs.
    pub fn edit_profile(&mut self, profile: ProfileId, edit: impl FnOnce(&mut Self)) {
        if profile == ProfileId::MAIN {
            return edit(self);
        }
        let mut edited = self.with_profile(profile);
        edit(&mut edited);
        edited.store_profile(profile, Profile::of(&edited));
        Profile::of(self).apply_to(&mut edited);
        *self = edited;
    }

    /// A profile that is all defaults is left out, so that equal settings compare equal.
    pub(crate) fn store_profile(&mut self, id: ProfileId, profile: Profile) {
        if profile == Profile::default() {
            self.profiles.remove(&id);
        } else {
            self.profiles.insert(id, profile);
        }
    }
}
