//! Serde reflection for the golden tests: traces a type's `Deserialize` to find the layout of every field and variant.
//!
//! Names are left out, since they are not on the wire. So a rename leaves the checksum as it is.

use std::collections::{BTreeMap, BTreeSet};

use flate2::Crc;
use serde::Deserializer;
use serde::de::{DeserializeOwned, DeserializeSeed, EnumAccess, IntoDeserializer, SeqAccess, VariantAccess, Visitor};

use crate::Malformed;

/// Each enum yields its next variant on each visit, so nested ones need the product of their sizes.
const PASSES: usize = 2048;

/// A checksum of the layout of `T`.
pub(super) fn checksum<T: DeserializeOwned>() -> u32 {
    let mut tracer = SchemaTracer::default();
    for _ in 0..PASSES {
        T::deserialize(&mut tracer).expect("a replicated type accepts zeros");
    }
    let mut crc = Crc::new();
    for (path, kind) in &tracer.nodes {
        crc.update(format!("{path:?} {kind}\n").as_bytes());
    }
    crc.sum()
}

/// Feeds zeros to a type, and records what it asks for.
#[derive(Default)]
struct SchemaTracer {
    /// The field and variant indices that lead to the current value.
    path: Vec<usize>,
    nodes: BTreeSet<(Vec<usize>, &'static str)>,
    /// How often the enum at each path has been visited.
    visits: BTreeMap<Vec<usize>, usize>,
}

type TraceResult<'de, V> = Result<<V as Visitor<'de>>::Value, Malformed>;

impl SchemaTracer {
    fn record(&mut self, kind: &'static str) {
        self.nodes.insert((self.path.clone(), kind));
    }

    fn child<T>(&mut self, index: usize, trace: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(index);
        let value = trace(self);
        self.path.pop();
        value
    }
}

macro_rules! primitives {
    ($($method:ident $visit:ident,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> TraceResult<'de, V> {
            self.record(stringify!($method));
            visitor.$visit(Default::default())
        }
    )*};
}

impl<'de> Deserializer<'de> for &mut SchemaTracer {
    type Error = Malformed;

    primitives! {
        deserialize_bool visit_bool, deserialize_f32 visit_f32, deserialize_f64 visit_f64,
        deserialize_i8 visit_i8, deserialize_i16 visit_i16, deserialize_i32 visit_i32, deserialize_i64 visit_i64,
        deserialize_u8 visit_u8, deserialize_u16 visit_u16, deserialize_u32 visit_u32, deserialize_u64 visit_u64,
        deserialize_string visit_string,
    }

    serde::forward_to_deserialize_any! { char str bytes byte_buf unit unit_struct map identifier ignored_any }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> TraceResult<'de, V> {
        Err(Malformed)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> TraceResult<'de, V> {
        self.record("option");
        self.child(0, |tracer| visitor.visit_some(tracer))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> TraceResult<'de, V> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> TraceResult<'de, V> {
        self.record("seq");
        self.deserialize_tuple(1, visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, count: usize, visitor: V) -> TraceResult<'de, V> {
        visitor.visit_seq(TracedFields { tracer: self, indices: 0..count })
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, count: usize, visitor: V) -> TraceResult<'de, V> {
        self.deserialize_tuple(count, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, fields: &[&str], visitor: V) -> TraceResult<'de, V> {
        self.deserialize_tuple(fields.len(), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, variants: &[&str], visitor: V) -> TraceResult<'de, V> {
        let visits = self.visits.entry(self.path.clone()).or_default();
        let variant = *visits % variants.len();
        *visits += 1;
        self.child(variant, |tracer| visitor.visit_enum(tracer))
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

struct TracedFields<'a> {
    tracer: &'a mut SchemaTracer,
    indices: std::ops::Range<usize>,
}

impl<'de> SeqAccess<'de> for TracedFields<'_> {
    type Error = Malformed;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Malformed> {
        self.indices.next().map(|index| self.tracer.child(index, |tracer| seed.deserialize(tracer))).transpose()
    }
}

impl<'de> EnumAccess<'de> for &mut SchemaTracer {
    type Error = Malformed;
    type Variant = Self;

    fn variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<(T::Value, Self), Malformed> {
        self.record("variant");
        let variant = *self.path.last().ok_or(Malformed)? as u32;
        Ok((seed.deserialize(IntoDeserializer::<Malformed>::into_deserializer(variant))?, self))
    }
}

impl<'de> VariantAccess<'de> for &mut SchemaTracer {
    type Error = Malformed;

    fn unit_variant(self) -> Result<(), Malformed> {
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Malformed> {
        self.child(0, |tracer| seed.deserialize(tracer))
    }

    fn tuple_variant<V: Visitor<'de>>(self, count: usize, visitor: V) -> TraceResult<'de, V> {
        self.deserialize_tuple(count, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: &[&str], visitor: V) -> TraceResult<'de, V> {
        self.deserialize_tuple(fields.len(), visitor)
    }
}

#[test]
fn the_checksum_follows_nested_fields_and_variants_but_not_names() {
    use std::ops::{Bound, Range};

    type Nested<T> = (u8, Result<(bool,), Bound<T>>);
    assert_ne!(checksum::<Nested<u8>>(), checksum::<Nested<u16>>());
    assert_ne!(checksum::<Nested<(u8,)>>(), checksum::<Nested<(u8, u8)>>());
    assert_ne!(checksum::<Result<u8, u8>>(), checksum::<Bound<u8>>());
    assert_eq!(checksum::<Range<u8>>(), checksum::<(u8, u8)>());
}
