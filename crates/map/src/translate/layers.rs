//! TrenchBroom's layers and groups, which it saves as `func_group` entities that their members refer to by id.

use std::collections::BTreeMap;

use super::Report;
use crate::entity::Entity;

/// How deeply groups may nest. It also ends a walk round a group that holds itself.
const MAX_DEPTH: usize = 64;

/// The entities that are not in a layer marked "omit from export". `world` stands for the default layer.
pub(super) fn exported<'a>(entities: &'a [Entity], world: &'a Entity, report: &mut Report) -> Vec<&'a Entity> {
    let by_id: BTreeMap<&str, &Entity> =
        entities.iter().filter_map(|entity| Some((entity.text("_tb_id")?, entity))).collect();
    let parent = |entity: &&'a Entity| {
        let id = entity.text("_tb_group").or_else(|| entity.text("_tb_layer"))?;
        by_id.get(id).copied()
    };
    let is_omitted = |entity: &&'a Entity| {
        let outermost = std::iter::successors(Some(*entity), parent).take(MAX_DEPTH).last().unwrap_or(world);
        let layer = if outermost.text("_tb_type") == Some("_tb_layer") { outermost } else { world };
        layer.text("_tb_layer_omit_from_export") == Some("1")
    };
    let (omitted, kept): (Vec<_>, Vec<_>) = entities.iter().partition(is_omitted);
    for entity in omitted.into_iter().filter(|entity| !(entity.has("_tb_type") && entity.brushes.is_empty())) {
        report.skip_entity(entity, "in omitted layers");
    }
    kept
}
