//! Settings as the sections and values of a file.

use systemflare_datafile::unknown_name;
use systemflare_input::{Control, Device, Function, Slot};
use systemflare_store::{Draft, Sheet, Value};

use crate::{SETTINGS, Settings};

pub(crate) const FORMAT: f64 = 1.0;
const BINDINGS: [(Device, &str); 2] = [(Device::Keyboard, "keys"), (Device::Pad, "buttons")];
const ARENA: [&str; 2] = ["setup", "arena"];
const TUNING: [&str; 2] = ["setup", "tuning"];
const NAME: [&str; 2] = ["online", "name"];
const SERVER: [&str; 2] = ["online", "server_name"];
const LABELS: &str = "key_labels";

/// Where a value is kept, the value, and a comment for whoever opens the file.
type Entry = ([&'static str; 2], Value, Option<&'static str>);

/// What was understood of a file.
pub(crate) struct Reading {
    pub(crate) settings: Settings,
    /// The places that held a good value.
    pub(crate) found: Vec<[&'static str; 2]>,
    pub(crate) format: Option<f64>,
}

pub(crate) fn is_settings(sheet: &Sheet) -> bool {
    entries(&Settings::default()).iter().any(|([section, _], ..)| sheet.has(section)) || sheet.has(LABELS)
}

/// Takes every good value, and leaves the rest at their defaults.
pub(crate) fn read(sheet: &mut Sheet) -> Reading {
    let format = sheet.get(&["format"], |value| match value {
        Some(Value::Number(format)) if format >= 1.0 && format.fract() == 0.0 => Ok(format),
        Some(Value::Text(text)) if let Ok(format @ 1..) = text.trim().parse::<u32>() => Ok(format.into()),
        _ => Err("expected a whole number".to_owned()),
    });
    let (mut settings, mut found) = (Settings::default(), Vec::new());
    for setting in SETTINGS {
        if let Some(value) = sheet.get(&setting.path, |value| setting.read(value)) {
            (setting.set)(&mut settings, value);
            found.push(setting.path);
        }
    }
    let Settings { arena, tuning, online, .. } = &mut settings;
    for (path, chosen) in [(ARENA, arena), (TUNING, tuning), (NAME, &mut online.name), (SERVER, &mut online.server)] {
        if let Some(name) = sheet.get(&path, read_text) {
            *chosen = name;
            found.push(path);
        }
    }
    for (device, function, path) in binding_places() {
        let Some(controls) = sheet.get(&path, |value| read_controls(value, device)) else { continue };
        let bindings = &mut settings.handling.bindings;
        [Slot::First, Slot::Second].into_iter().for_each(|slot| bindings.clear(function, device, slot));
        for (slot, control) in [Slot::First, Slot::Second].into_iter().zip(controls) {
            control.into_iter().for_each(|control| bindings.bind(function, slot, control));
        }
        found.push(path);
    }
    for control in Control::all() {
        if let (Control::Key(key), Some(name)) = (control, control.name())
            && let Some(printed) = sheet.get(&[LABELS, name], read_character)
        {
            settings.labels.learn(key, printed);
            found.push([LABELS, name]);
        }
    }
    Reading { settings, found, format }
}

/// Writes what has changed from `before` to `now`. With `fill`, it also writes whatever else `on_disk` lacks, as `fill`
/// has it.
pub(crate) fn write(draft: &mut Draft, on_disk: &Reading, [before, now]: [&Settings; 2], fill: Option<&Settings>) {
    if on_disk.format.is_none() {
        draft.set(&["format"], Value::Number(FORMAT), None);
    }
    let (before, now) = (entries(before), entries(now));
    let missing = fill.map(entries).into_iter().flatten().filter(|(path, ..)| !on_disk.found.contains(path));
    for (path, value, comment) in missing.chain(now.iter().filter(|entry| !before.contains(entry)).cloned()) {
        draft.set(&path, value, comment);
    }
    for (gone, ..) in before.iter().filter(|(path, ..)| !now.iter().any(|(kept, ..)| kept == path)) {
        draft.remove(gone);
    }
}

/// Each value of `settings` that is not its default, as `section.key = value`.
pub(crate) fn changes(settings: &Settings) -> Vec<String> {
    let defaults = entries(&Settings::default());
    let changed = entries(settings).into_iter().filter(|entry| !defaults.contains(entry));
    changed.map(|(path, value, _)| format!("{} = {value}", path.join("."))).collect()
}

fn entries(settings: &Settings) -> Vec<Entry> {
    let values = SETTINGS.iter().map(|setting| (setting.path, setting.stored(settings), Some(setting.help)));
    let bindings = binding_places().map(|(device, function, path)| {
        let slots = settings.handling.bindings.of(function, device);
        let used = slots.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let names = slots[..used].iter().map(|slot| slot.and_then(Control::name).unwrap_or_default().to_owned());
        (path, Value::List(names.collect()), None)
    });
    let labels = (settings.labels.learned())
        .filter_map(|(key, printed)| Some(([LABELS, Control::Key(key).name()?], Value::Text(printed.into()), None)));
    let chosen = [(ARENA, &settings.arena), (TUNING, &settings.tuning)]
        .map(|(path, name)| (path, Value::Text(name.clone()), Some("Its name, as the menu shows it.")));
    let names = [
        (NAME, &settings.online.name, "What other players see."),
        (SERVER, &settings.online.server, "How your server is listed."),
    ]
    .map(|(path, name, help)| (path, Value::Text(name.clone()), Some(help)));
    values.chain(chosen).chain(names).chain(bindings).chain(labels).collect()
}

fn binding_places() -> impl Iterator<Item = (Device, Function, [&'static str; 2])> {
    BINDINGS.into_iter().flat_map(|(device, section)| {
        Function::ALL.iter().map(move |&function| (device, function, [section, function.names().0]))
    })
}

/// An empty name is an empty slot.
fn read_controls(value: Option<Value>, device: Device) -> Result<Vec<Option<Control>>, String> {
    let names = match value {
        Some(Value::Text(name)) => vec![name],
        Some(Value::List(names)) if names.len() <= 2 => names,
        _ => return Err("expected a list of at most two names".to_owned()),
    };
    let known = || Control::all().filter(|control| control.device() == device).filter_map(Control::name);
    let control = |name: &String| match Control::named(name).filter(|control| control.device() == device) {
        None if !name.trim().is_empty() => Err(unknown_name("control", name, known())),
        control => Ok(control),
    };
    names.iter().map(control).collect()
}

fn read_text(value: Option<Value>) -> Result<String, String> {
    if let Some(Value::Text(text)) = value { Ok(text) } else { Err("expected a name in quotes".to_owned()) }
}

fn read_character(value: Option<Value>) -> Result<char, String> {
    let character = if let Some(Value::Text(text)) = value { text.parse().ok() } else { None };
    character.ok_or_else(|| "expected one character".to_owned())
}
