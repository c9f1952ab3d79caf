//! Serialisation of [`Settings`] to and from the sections and keys of the settings file.

use systemflare_datafile::unknown_name;
use systemflare_input::{BindingSlot, Control, DeviceKind, InputAction};
use systemflare_store::{ConfigEdit, ConfigFile, ConfigValue};

use crate::{Comfort, SETTINGS, Settings};

/// The version of the file format.
pub(crate) const FORMAT: f64 = 2.0;
const BINDING_SECTIONS: [(DeviceKind, &str); 2] = [(DeviceKind::Keyboard, "keys"), (DeviceKind::Pad, "buttons")];
/// The `[section, key]` of each text value, since [`SETTINGS`] holds only numbers.
const ARENA: [&str; 2] = ["setup", "arena"];
const TUNING: [&str; 2] = ["setup", "tuning"];
const NAME: [&str; 2] = ["online", "name"];
const SERVER: [&str; 2] = ["online", "server_name"];
const OFFERED_LESSONS: [&str; 2] = ["tutorial", "offered"];
const LABELS_SECTION: &str = "key_labels";
/// Its keys are the names of the binding sections.
const USED_SECTION: &str = "used";

/// A value's section and key, the value, and the comment written above it.
type FileEntry = ([&'static str; 2], ConfigValue, Option<&'static str>);

pub(crate) struct ParsedSettings {
    pub(crate) settings: Settings,
    /// The section and key of each valid value.
    pub(crate) found: Vec<[&'static str; 2]>,
    pub(crate) format: Option<f64>,
}

/// Whether the file has any section that a settings file has.
pub(crate) fn is_settings(config: &ConfigFile) -> bool {
    entries(&Settings::default()).iter().any(|([section, _], ..)| config.has_section(section))
        || config.has_section(LABELS_SECTION)
}

/// Reads every valid value, and leaves the rest at their defaults.
pub(crate) fn read(config: &mut ConfigFile) -> ParsedSettings {
    let format = config.get(&["format"], |value| match value {
        Some(ConfigValue::Number(format)) if format >= 1.0 && format.fract() == 0.0 => Ok(format),
        Some(ConfigValue::Text(text)) if let Ok(format @ 1..) = text.trim().parse::<u32>() => Ok(format.into()),
        _ => Err("expected a whole number".to_owned()),
    });
    let (mut settings, mut found) = (Settings::default(), Vec::new());
    for setting in SETTINGS {
        if let Some(value) = config.get(&setting.path, |value| setting.parse_config(value)) {
            (setting.set)(&mut settings, value);
            found.push(setting.path);
        }
    }
    let Settings { arena, tuning, online, .. } = &mut settings;
    for (path, field) in [(ARENA, arena), (TUNING, tuning), (NAME, &mut online.name), (SERVER, &mut online.server)] {
        if let Some(name) = config.get(&path, read_text) {
            *field = name;
            found.push(path);
        }
    }
    for (device, action, path) in binding_paths() {
        let Some(controls) = config.get(&path, |value| read_controls(value, device)) else { continue };
        let bindings = &mut settings.input.bindings;
        for slot in BindingSlot::ALL {
            bindings.clear(action, device, slot);
        }
        for (slot, control) in BindingSlot::ALL.into_iter().zip(controls) {
            if let Some(control) = control {
                bindings.bind(action, slot, control);
            }
        }
        found.push(path);
    }
    if !found.contains(&["keys", InputAction::Screenshot.name()]) {
        settings.input.bindings.choose_screenshot_key();
    }
    for control in Control::all() {
        if let (Control::Key(key), Some(name)) = (control, control.name())
            && let Some(printed) = config.get(&[LABELS_SECTION, name], read_character)
        {
            settings.labels.learn(key, printed);
            found.push([LABELS_SECTION, name]);
        }
    }
    for (device, key) in BINDING_SECTIONS {
        let Some(actions) = config.get(&[USED_SECTION, key], read_actions) else { continue };
        for action in actions {
            settings.used_controls.insert(action, device);
        }
        found.push([USED_SECTION, key]);
    }
    if let Some(names) = config.get(&OFFERED_LESSONS, read_names) {
        settings.offered_lessons = names.into_iter().collect();
        found.push(OFFERED_LESSONS);
    }
    if format.is_none_or(|format| format < 2.0) {
        inherit_comfort(&mut settings.comfort, &found);
    }
    ParsedSettings { settings, found, format }
}

/// Gives each effect that format 1 lacks the strength of the one most like it, so that a calm camera stays calm.
fn inherit_comfort(comfort: &mut Comfort, found: &[[&str; 2]]) {
    let Comfort { fov_gain, streaks, shake, flashes, .. } = *comfort;
    let sliders = [
        ("near_misses", &mut comfort.near_misses, streaks),
        ("speed_edges", &mut comfort.speed_edges, streaks),
        ("damage_edges", &mut comfort.damage_edges, flashes),
        ("hand_motion", &mut comfort.hand_motion, shake),
    ];
    for (_, slider, strength) in sliders.into_iter().filter(|(key, ..)| !found.contains(&["comfort", *key])) {
        *slider = strength;
    }
    let switches = [("killcam", &mut comfort.killcam), ("slow_motion", &mut comfort.slow_motion)];
    for (_, switch) in switches.into_iter().filter(|(key, _)| !found.contains(&["hud", *key])) {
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

/// Every value, in the order of a new file.
fn entries(settings: &Settings) -> Vec<FileEntry> {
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
        .map(|(path, name)| (path, ConfigValue::Text(name.clone()), Some("Its name, as the menu shows it.")));
    let names = [
        (NAME, &settings.online.name, "What other players see."),
        (SERVER, &settings.online.server, "How your server is listed."),
    ]
    .map(|(path, name, help)| (path, ConfigValue::Text(name.clone()), Some(help)));
    let used = BINDING_SECTIONS.map(|(device, key)| {
        let names = settings.used_controls.actions(device).map(|action| action.name().to_owned());
        ([USED_SECTION, key], ConfigValue::List(names.collect()), Some("Actions whose hints are no longer shown."))
    });
    let offered = ConfigValue::List(settings.offered_lessons.iter().cloned().collect());
    let offered = (OFFERED_LESSONS, offered, Some("Lessons that are not offered again."));
    values.chain(chosen).chain(names).chain(bindings).chain(used).chain([offered]).chain(labels).collect()
}

fn binding_paths() -> impl Iterator<Item = (DeviceKind, InputAction, [&'static str; 2])> {
    BINDING_SECTIONS.into_iter().flat_map(|(device, section)| {
        InputAction::ALL.iter().map(move |&action| (device, action, [section, action.name()]))
    })
}

/// An empty name is an empty slot.
fn read_controls(value: Option<ConfigValue>, device: DeviceKind) -> Result<Vec<Option<Control>>, String> {
    let names = match value {
        Some(ConfigValue::Text(name)) => vec![name],
        Some(ConfigValue::List(names)) if names.len() <= 2 => names,
        _ => return Err("expected a list of at most two names".to_owned()),
    };
    let known = || Control::all().filter(|control| control.device() == device).filter_map(Control::name);
    let control = |name: &String| match Control::from_name(name).filter(|control| control.device() == device) {
        None if !name.trim().is_empty() => Err(unknown_name("control", name, known())),
        control => Ok(control),
    };
    names.iter().map(control).collect()
}

/// A name that this version does not know is skipped, since it has no hint to hide.
fn read_actions(value: Option<ConfigValue>) -> Result<Vec<InputAction>, String> {
    let names = read_names(value)?;
    let is_listed = |action: &InputAction| names.iter().any(|name| name.trim().eq_ignore_ascii_case(action.name()));
    Ok(InputAction::ALL.iter().copied().filter(is_listed).collect())
}

fn read_names(value: Option<ConfigValue>) -> Result<Vec<String>, String> {
    if let Some(ConfigValue::List(names)) = value { Ok(names) } else { Err("expected a list of names".to_owned()) }
}

fn read_text(value: Option<ConfigValue>) -> Result<String, String> {
    if let Some(ConfigValue::Text(text)) = value { Ok(text) } else { Err("expected a name in quotes".to_owned()) }
}

fn read_character(value: Option<ConfigValue>) -> Result<char, String> {
    let character = if let Some(ConfigValue::Text(text)) = value { text.parse().ok() } else { None };
    character.ok_or_else(|| "expected one character".to_owned())
}
