//! Dequantization, as a serde `Deserializer`: rebuilds a value from its list of integer fields.

use serde::Deserializer;
use serde::de::{DeserializeOwned, DeserializeSeed, EnumAccess, IntoDeserializer, SeqAccess, VariantAccess, Visitor};

use super::{Malformed, Precision};

/// The inverse of [`super::quantize`]. What it allocates is bounded by the length of `fields`.
pub(crate) fn dequantize<T: DeserializeOwned>(fields: &[i64], precision: Precision) -> Result<T, Malformed> {
    let (&length, fields) = fields.split_first().ok_or(Malformed)?;
    let (fixed, variable) = usize::try_from(length).ok().and_then(|at| fields.split_at_checked(at)).ok_or(Malformed)?;
    let mut reader = FieldReader { fixed, variable, depth: 0, precision };
    let value = T::deserialize(&mut reader)?;
    (reader.fixed.is_empty() && reader.variable.is_empty()).then_some(value).ok_or(Malformed)
}

struct FieldReader<'a> {
    fixed: &'a [i64],
    variable: &'a [i64],
    depth: u32,
    precision: Precision,
}

type ReadResult<'de, V> = Result<<V as Visitor<'de>>::Value, Malformed>;

impl FieldReader<'_> {
    fn next<T: TryFrom<i64>>(&mut self) -> Result<T, Malformed> {
        let field = if self.depth == 0 { &mut self.fixed } else { &mut self.variable }.split_off_first();
        field.and_then(|field| T::try_from(*field).ok()).ok_or(Malformed)
    }

    fn in_payload<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += 1;
        let value = read(self);
        self.depth -= 1;
        value
    }
}

impl<'de> Deserializer<'de> for &mut FieldReader<'_> {
    type Error = Malformed;

    // Serde's visitor for each integer type accepts an `i64`, and checks its range.
    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 f32 char str string bytes byte_buf unit unit_struct map identifier ignored_any
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> ReadResult<'de, V> {
        visitor.visit_i64(self.next()?)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> ReadResult<'de, V> {
        visitor.visit_u64(self.next::<i64>()? as u64)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> ReadResult<'de, V> {
        visitor.visit_f64(self.precision.to_float(self.next()?)?)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> ReadResult<'de, V> {
        visitor.visit_bool(self.next::<i64>()? != 0)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> ReadResult<'de, V> {
        if self.next::<i64>()? == 0 {
            visitor.visit_none()
        } else {
            self.in_payload(|reader| visitor.visit_some(reader))
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> ReadResult<'de, V> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> ReadResult<'de, V> {
        let count = self.next()?;
        self.deserialize_tuple(count, visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, remaining: usize, visitor: V) -> ReadResult<'de, V> {
        visitor.visit_seq(Elements { reader: self, remaining })
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, count: usize, visitor: V) -> ReadResult<'de, V> {
        self.deserialize_tuple(count, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, fields: &[&str], visitor: V) -> ReadResult<'de, V> {
        self.deserialize_tuple(fields.len(), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> ReadResult<'de, V> {
        visitor.visit_enum(self)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

struct Elements<'r, 'a> {
    reader: &'r mut FieldReader<'a>,
    remaining: usize,
}

impl<'de> SeqAccess<'de> for Elements<'_, '_> {
    type Error = Malformed;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Malformed> {
        let Some(remaining) = self.remaining.checked_sub(1) else { return Ok(None) };
        self.remaining = remaining;
        seed.deserialize(&mut *self.reader).map(Some)
    }
}

impl<'de> EnumAccess<'de> for &mut FieldReader<'_> {
    type Error = Malformed;
    type Variant = Self;

    fn variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<(T::Value, Self), Malformed> {
        Ok((seed.deserialize(IntoDeserializer::<Malformed>::into_deserializer(self.next::<u32>()?))?, self))
    }
}

impl<'de> VariantAccess<'de> for &mut FieldReader<'_> {
    type Error = Malformed;

    fn unit_variant(self) -> Result<(), Malformed> {
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Malformed> {
        self.in_payload(|reader| seed.deserialize(reader))
    }

    fn tuple_variant<V: Visitor<'de>>(self, count: usize, visitor: V) -> ReadResult<'de, V> {
        self.in_payload(|reader| reader.deserialize_tuple(count, visitor))
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: &[&str], visitor: V) -> ReadResult<'de, V> {
        self.tuple_variant(fields.len(), visitor)
    }
}
