//! The reader's table of entities, written as a Forge Game Data file.

use systemflare_arena::map::{ENTITIES, EntityClass, EntityForm, EntityKey, KeyKind};

pub(crate) fn entity_definitions() -> String {
    let classes: Vec<String> = ENTITIES.iter().map(class).collect();
    format!("// SystemFlare's entities. 32 units are one AU, and a player is 58 units tall.\n\n{}", classes.join("\n"))
}

fn class(class: &EntityClass) -> String {
    let [red, green, blue] = class.color;
    let header = match class.form {
        EntityForm::World => "@SolidClass".to_owned(),
        EntityForm::Brush => format!("@SolidClass color({red} {green} {blue})"),
        EntityForm::Point { min, max } => {
            let [min, max] = [min, max].map(|[x, y, z]| format!("{x} {y} {z}"));
            format!("@PointClass color({red} {green} {blue}) size({min}, {max})")
        }
    };
    let keys: String = class.keys.iter().map(key).collect();
    format!("{header} = {} : {}\n[\n{keys}]\n", class.name, quoted(class.help))
}

fn key(key: &EntityKey) -> String {
    let (type_name, choices): (&str, Vec<(&str, &str)>) = match key.kind {
        KeyKind::Text => ("string", Vec::new()),
        KeyKind::Integer => ("integer", Vec::new()),
        KeyKind::Number | KeyKind::Angle => ("float", Vec::new()),
        KeyKind::Color => ("color255", Vec::new()),
        KeyKind::Name => ("target_source", Vec::new()),
        KeyKind::Reference => ("target_destination", Vec::new()),
        KeyKind::Flag => ("choices", vec![("0", "No"), ("1", "Yes")]),
        KeyKind::Choice(names) => ("choices", names.iter().map(|&name| (name, name)).collect()),
    };
    let default = match key.default {
        "" => String::new(),
        digits if type_name == "integer" => format!(" : {digits}"),
        hex if key.kind == KeyKind::Color => format!(" : {}", quoted(&decimal_color(hex))),
        text => format!(" : {}", quoted(text)),
    };
    let rows: String = choices.iter().map(|(value, label)| format!("        \"{value}\" : \"{label}\"\n")).collect();
    let choices = if rows.is_empty() { rows } else { format!(" =\n    [\n{rows}    ]") };
    format!("    {}({type_name}) : {}{default}{choices}\n", key.name, quoted(key.help))
}

/// The editor's colour picker reads `35 64 124`, and not `#23407C`.
fn decimal_color(hex: &str) -> String {
    let Ok(rgb) = u32::from_str_radix(hex.trim_start_matches('#'), 16) else { return hex.to_owned() };
    let [_, red, green, blue] = rgb.to_be_bytes();
    format!("{red} {green} {blue}")
}

/// The format has no escape for a double quote.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "'"))
}
