//! Chains of entities in which each one's `target` names the next, and the speed lines made of them.

use std::collections::{BTreeMap, BTreeSet};

use systemflare_core::Vec3;

use super::Translation;
use crate::LineError;
use crate::classes::Role;
use crate::entity::Entity;
use crate::writer::{Points, Toml};

pub(super) struct Chain<'a> {
    /// Never empty.
    pub(super) links: Vec<&'a Entity>,
    /// What its last link leads to, if that is on a chain already: its own start makes a loop.
    joins: Option<&'a Entity>,
}

/// The chains among `entities`, in the order of their first links. Loops come last.
pub(super) fn chains<'a>(entities: &[&'a Entity]) -> Result<Vec<Chain<'a>>, LineError> {
    let mut by_name = BTreeMap::new();
    for (index, entity) in entities.iter().enumerate() {
        if entity.text("targetname").and_then(|name| by_name.insert(name, index)).is_some() {
            return Err(entity.expected("targetname", &format!("one that no other `{}` has", entity.class_name)));
        }
    }
    let next_of = |entity: &&Entity| {
        let missing = || entity.expected("target", &format!("the `targetname` of another `{}`", entity.class_name));
        entity.text("target").map(|name| by_name.get(name).copied().ok_or_else(missing)).transpose()
    };
    let next: Vec<Option<usize>> = entities.iter().map(next_of).collect::<Result<_, _>>()?;
    let targets: BTreeSet<usize> = next.iter().flatten().copied().collect();

    let (mut chains, mut is_taken) = (Vec::new(), vec![false; entities.len()]);
    for first in (0..entities.len()).filter(|index| !targets.contains(index)).chain(0..entities.len()) {
        let (mut links, mut cursor) = (Vec::new(), Some(first));
        while let Some(index) = cursor.filter(|&index| !is_taken[index]) {
            is_taken[index] = true;
            links.push(entities[index]);
            cursor = next[index];
        }
        if !links.is_empty() {
            chains.push(Chain { links, joins: cursor.map(|index| entities[index]) });
        }
    }
    Ok(chains)
}

impl Translation<'_> {
    pub(super) fn speed_lines(&mut self, toml: &mut Toml) -> Result<(), LineError> {
        for Chain { links, joins } in chains(&self.with_role(Role::Line))? {
            let points = links.iter().copied().chain(joins).map(|link| link.origin(self.space));
            let points: Vec<Vec3> = points.collect::<Result<_, _>>()?;
            // A mapper places the first point, saves, and places the next.
            if points.len() < 2 {
                self.report.warn(LineError::new(links[0].line, "this `path_line` is left out: it has no `target`"));
                continue;
            }
            for point in &points {
                self.placed(*point);
            }
            toml.table("[[line]]", links[0].line).key("points", Points(&points));
        }
        Ok(())
    }
}
