//! Serialisation of [`Settings`] to and from the sections and keys of the settings file.

use systemflare_input::{BindingSlot, Control, DeviceKind, InputAction};
use systemflare_store::{ConfigEdit, ConfigFile, ConfigValue};

use crate::parse::{
    read_accent, read_actions, read_addresses, read_character, read_controls, read_mutators, read_names, read_text,
};
use crate::{Comfort, Profile, ProfileId, SETTINGS, Settings};

/// The version of the file format.
pub(crate) const FORMAT: f64 = 4.0;
const BINDING_SECTIONS: [(DeviceKind, &str); 2] = [(DeviceKind::Keyboard, "keys"), (DeviceKind::Pad, "buttons")];
/// The `[section, key]` of each text value, since [`SETTINGS`] holds only numbers.
const ARENA: [&str; 2] = ["setup", "arena"];
const TUNING: [&str; 2] = ["setup", "tuning"];
const MUTATORS: [&str; 2] = ["setup", "mutators"];
const NAME: [&str; 2] = ["online", "name"];
const SERVER: [&str; 2] = ["online", "server_name"];
const ACCENT: [&str; 2] = ["setup", "color"];
const RELAYS: [&str; 2] = ["online", "relays"];
const RENDEZVOUS: [&str; 2] = ["online", "rendezvous"];
const MASTERS: [&str; 2] = ["online", "masters"];
const OFFERED_LESSONS: [&str; 2] = ["tutorial", "offered"];
const LABELS_SECTION: &str = "key_labels";
/// Its keys are the names of the binding sections.
const USED_SECTION: &str = "used";

/// Each profile after the main one has the usual sections under one of these, with only what it changes.
const PROFILE_SECTIONS: [&str; ProfileId::COUNT - 1] =
    ["profile2", "profile3", "profile4", "profile5", "profile6", "profile7", "profile8"];

/// A value's sections, and then its key.
type KeyPath = Vec<&'static str>;
/// A value's path, the value, and the comment written beside it.
type FileEntry = (KeyPath, ConfigValue, Option<&'static str>);

pub(crate) struct ParsedSettings {
    pub(crate) settings: Settings,
    /// The path of each valid value.
    found: Vec<KeyPath>,
    /// The path of each invalid value in a profile. No default is written over those.
    invalid: Vec<KeyPath>,
    pub(crate) format: Option<f64>,
}

/// Whether the file has any section that a settings file has. A level or a scenario may have a `pad` too.
pub(crate) fn is_settings(config: &ConfigFile) -> bool {
    let has_any = |sections: &[&str]| sections.iter().any(|section| config.has_section(section));
    let has_a_setting = entries(&Settings::default()).iter().any(|(path, ..)| config.has_section(path[0]));
    (has_a_setting || has_any(&PROFILE_SECTIONS) || has_any(&[LABELS_SECTION]))
        && !has_any(&["spawn", "block", "ticks"])
}

/// Reads every valid value, and leaves the rest at their defaults.
pub(crate) fn read(config: &mut ConfigFile) -> ParsedSettings {
    let format = config.get(&["format"], |value| match value {
        Some(ConfigValue::Number(format)) if format >= 1.0 && format.fract() == 0.0 => Ok(format),
        Some(ConfigValue::Text(text)) if let Ok(format @ 1..) = text.trim().parse::<u32>() => Ok(format.into()),
        _ => Err("expected a whole number".to_owned()),
    });
    let mut reader = Reader { config, profile: None, found: Vec::new(), invalid: Vec::new() };
    let mut settings = reader.personal_and_table_values();
    reader.shared_values(&mut settings);
    if !reader.found.contains(&vec!["keys", InputAction::Screenshot.name()]) {
        settings.input.bindings.choose_screenshot_key();
    }
    if format.is_none_or(|format| format < 2.0) {
        inherit_comfort(&mut settings.comfort, &reader.found);
    }
    for (id, section) in profile_sections() {
        if reader.config.has_section(section) {
            reader.profile = Some(section);
            settings.store_profile(id, Profile::of(&reader.personal_and_table_values()));
        }
    }
    ParsedSettings { settings, found: reader.found, invalid: reader.invalid, format }
}

/// Reads values, and keeps count of which were there.
struct Reader<'a> {
    config: &'a mut ConfigFile,
    /// The section of the profile that is being read, unless it is the main one.
    profile: Option<&'static str>,
    found: Vec<KeyPath>,
    invalid: Vec<KeyPath>,
}

impl Reader<'_> {
    fn get<T>(
        &mut self,
        path: [&'static str; 2],
        read: impl FnOnce(Option<ConfigValue>) -> Result<T, String>,
    ) -> Option<T> {
        let path: KeyPath = self.profile.into_iter().chain(path).collect();
        let errors = self.config.errors().len();
        let value = self.config.get(&path, read);
        if value.is_some() {
            self.found.push(path);
        } else if self.profile.is_some() && self.config.errors().len() > errors {
            self.invalid.push(path);
        }
        value
    }

    fn personal_and_table_values(&mut self) -> Settings {
        let mut settings = Settings::default();
        for setting in SETTINGS {
            if let Some(value) = self.get(setting.path, |value| setting.parse_config(value)) {
                (setting.set)(&mut settings, value);
            }
        }
        settings.online.name = self.get(NAME, read_text).unwrap_or_default();
        settings.accent = self.get(ACCENT, read_accent).flatten();
        for (device, action, path) in binding_paths() {
            let Some(controls) = self.get(path, |value| read_controls(value, device)) else { continue };
            let bindings = &mut settings.input.bindings;
            for slot in BindingSlot::ALL {
                bindings.clear(action, device, slot);
            }
            for (slot, control) in BindingSlot::ALL.into_iter().zip(controls) {
                if let Some(control) = control {
                    bindings.bind(action, slot, control);
                }
            }
        }
        for (device, key) in BINDING_SECTIONS {
            for action in self.get([USED_SECTION, key], read_actions).unwrap_or_default() {
                settings.used_controls.insert(action, device);
            }
        }
        settings
    }

    fn shared_values(&mut self, settings: &mut Settings) {
        settings.setup.mutators = self.get(MUTATORS, read_mutators).unwrap_or_default();
        let Settings { arena, tuning, online, labels, offered_lessons, .. } = settings;
        let texts =
            [(ARENA, arena), (TUNING, tuning), (SERVER, &mut online.server), (RENDEZVOUS, &mut online.rendezvous)];
        for (path, field) in texts {
            *field = self.get(path, read_text).unwrap_or_default();
        }
        for (path, field) in [(RELAYS, &mut online.relays), (MASTERS, &mut online.masters)] {
            *field = self.get(path, read_addresses).unwrap_or_default();
        }
        for control in Control::all() {
            if let (Control::Key(key), Some(name)) = (control, control.name())
                && let Some(printed) = self.get([LABELS_SECTION, name], read_character)
            {
                labels.learn(key, printed);
            }
        }
        *offered_lessons = self.get(OFFERED_LESSONS, read_names).into_iter().flatten().collect();
    }
}

fn profile_sections() -> impl Iterator<Item = (ProfileId, &'static str)> {
    ProfileId::all().skip(1).zip(PROFILE_SECTIONS)
}

/// Gives each effect that format 1 lacks the strength of the one most like it, so that a calm camera stays calm.
fn inherit_comfort(comfort: &mut Comfort, found: &[KeyPath]) {
    let Comfort { fov_gain, streaks, shake, flashes, .. } = *comfort;
    let sliders = [
        ("near_misses", &mut comfort.near_misses, streaks),
        ("speed_edges", &mut comfort.speed_edges, streaks),
        ("damage_edges", &mut comfort.damage_edges, flashes),
        ("hand_motion", &mut comfort.hand_motion, shake),
    ];
    for (_, slider, strength) in sliders.into_iter().filter(|(key, ..)| !found.contains(&vec!["comfort", *key])) {
        *slider = strength;
    }
    let switches = [("killcam", &mut comfort.killcam), ("slow_motion", &mut comfort.slow_motion)];
    for (_, switch) in switches.into_iter().filter(|(key, _)| !found.contains(&vec!["hud", *key])) {
        *switch = [fov_gain, streaks, shake, flashes] != [0.0; 4];
    }
}

/// Writes the differences between `before` and `after`. Values that `on_disk` lacks come from `fallback`, if given.
pub(crate) fn write(
    edit: &mut ConfigEdit,
    on_disk: &ParsedSettings,
    before: &Settings,
    after: &Settings,
    fallback: Option<&Settings>,
) {
    if on_disk.format.is_none_or(|format| format < FORMAT) {
        edit.set(&["format"], ConfigValue::Number(FORMAT), None);
    }
    for path in on_disk.invalid.iter().filter(|_| fallback.is_some()) {
        edit.remove(path);
    }
    let (before, after) = (entries(before), entries(after));
    let missing = fallback.map(entries).into_iter().flatten().filter(|(path, ..)| !on_disk.found.contains(path));
    for (path, value, comment) in missing.chain(after.iter().filter(|entry| !before.contains(entry)).cloned()) {
        edit.set(&path, value, comment);
    }
    for (gone, ..) in before.iter().filter(|(path, ..)| !after.iter().any(|(kept, ..)| kept == path)) {
        edit.remove(gone);
    }
}

/// Each non-default value, as `section.key = value`.
pub(crate) fn non_defaults(settings: &Settings) -> Vec<String> {
    let defaults = entries(&Settings::default());
    let changed = entries(settings).into_iter().filter(|entry| !defaults.contains(entry));
    changed.map(|(path, value, _)| format!("{} = {value}", path.join("."))).collect()
}

/// Every value of the main profile, and then what each other profile changes, in the order of a new file.
fn entries(settings: &Settings) -> Vec<FileEntry> {
    let mut entries = main_entries(settings);
    for (id, section) in profile_sections() {
        let Some(profile) = settings.profiles.get(&id) else { continue };
        let mut own = Settings::default();
        let defaults = main_entries(&own);
        profile.clone().apply_to(&mut own);
        let changed = main_entries(&own).into_iter().filter(|entry| !defaults.contains(entry));
        entries.extend(changed.map(|(path, value, help)| ([vec![section], path].concat(), value, help)));
    }
    entries
}

fn main_entries(settings: &Settings) -> Vec<FileEntry> {
    let values = SETTINGS.iter().map(|setting| (setting.path, setting.to_config(settings), Some(setting.help)));
    let bindings = binding_paths().map(|(device, action, path)| {
        let slots = settings.input.bindings.slots(action, device);
        let used = slots.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let names = slots[..used].iter().map(|slot| slot.and_then(Control::name).unwrap_or_default().to_owned());
        (path, ConfigValue::List(names.collect()), None)
    });
    let labels = settings.labels.learned().filter_map(|(key, printed)| {
        Some(([LABELS_SECTION, Control::Key(key).name()?], ConfigValue::Text(printed.into()), None))
    });
    let chosen = [(ARENA, &settings.arena), (TUNING, &settings.tuning)]
        .map(|(path, name)| (path, ConfigValue::Text(name.clone()), Some("Its name in the menu, or its file's.")));
    let names = [
        (NAME, &settings.online.name, "What other players see."),
        (SERVER, &settings.online.server, "How your server is listed."),
        (RENDEZVOUS, &settings.online.rendezvous, "The URL of your own rendezvous, where invite codes are looked up."),
    ]
    .map(|(path, name, help)| (path, ConfigValue::Text(name.clone()), Some(help)));
    let used = BINDING_SECTIONS.map(|(device, key)| {
        let names = settings.used_controls.actions(device).map(|action| action.name().to_owned());
        ([USED_SECTION, key], ConfigValue::List(names.collect()), Some("Actions whose hints are no longer shown."))
    });
    let offered = ConfigValue::List(settings.offered_lessons.iter().cloned().collect());
    let offered = (OFFERED_LESSONS, offered, Some("Lessons that are not offered again."));
    let accent = ConfigValue::Number(settings.accent.map_or(0, |accent| accent.index() + 1) as f64);
    let accent = (ACCENT, accent, Some("The colour of your armour's trim, from 1 to 22. With 0, you are given one."));
    let mutators = ConfigValue::List(settings.setup.mutators.iter().map(|mutator| mutator.name().to_owned()).collect());
    let mutators = (MUTATORS, mutators, Some("Those of the next match, as `systemflare mutators` names them."));
    let services = [
        (
            RELAYS,
            &settings.online.relays,
            "Your own relays for invites. Naming any service turns off every public one.",
        ),
        (MASTERS, &settings.online.masters, "The masters that list servers."),
    ]
    .map(|(path, addresses, help)| (path, ConfigValue::List(addresses.clone()), Some(help)));
    let texts = chosen.into_iter().chain([accent, mutators]).chain(names).chain(services);
    let all = values.chain(texts).chain(bindings).chain(used).chain([offered]).chain(labels);
    all.map(|(path, value, help)| (path.to_vec(), value, help)).collect()
}

fn binding_paths() -> impl Iterator<Item = (DeviceKind, InputAction, [&'static str; 2])> {
    BINDING_SECTIONS.into_iter().flat_map(|(device, section)| {
        InputAction::ALL.iter().map(move |&action| (device, action, [section, action.name()]))
    })
}
