//! Quantization, as a serde `Serializer`: any plain value becomes a list of integer fields, so a new field in the
//! simulation is replicated with no code here.
//!
//! The payloads of enums and options go at the end. Every other field then has the same index from one tick to the
//! next, which keeps deltas small.

use serde::{Serialize, Serializer, ser};

use super::{Malformed, Precision};

/// Returns the length of the fixed part, the fixed part, and then the variable part.
pub(crate) fn quantize(value: &impl Serialize, precision: Precision) -> Vec<i64> {
    let mut writer = FieldWriter { fixed: Vec::with_capacity(32), variable: Vec::new(), depth: 0, precision };
    writer.fixed.push(0);
    value.serialize(&mut writer).expect("the game's state has no text and no maps");
    let FieldWriter { mut fixed, variable, .. } = writer;
    fixed[0] = fixed.len() as i64 - 1;
    fixed.extend(variable);
    fixed
}

struct FieldWriter {
    fixed: Vec<i64>,
    variable: Vec<i64>,
    /// How many enums and options enclose the current field.
    depth: u32,
    precision: Precision,
}

type WriteResult = Result<(), Malformed>;

impl FieldWriter {
    fn push(&mut self, field: i64) -> WriteResult {
        if self.depth == 0 { &mut self.fixed } else { &mut self.variable }.push(field);
        Ok(())
    }

    fn begin_variant(&mut self, variant: u32) -> Result<&mut Self, Malformed> {
        self.push(variant.into())?;
        self.depth += 1;
        Ok(self)
    }

    fn write_variant<T: Serialize + ?Sized>(&mut self, variant: u32, value: &T) -> WriteResult {
        value.serialize(self.begin_variant(variant)?)?;
        self.depth -= 1;
        Ok(())
    }
}

/// Writes `Serializer` methods from one line each: `name(arguments) -> Ok = |serializer| body;`.
macro_rules! methods {
    ($($name:ident($($argument:tt: $kind:ty),*) -> $result:ty = |$this:pat_param| $body:expr;)*) => {$(
        fn $name(self, $($argument: $kind),*) -> Result<$result, Malformed> {
            let $this = self;
            $body
        }
    )*};
}

impl Serializer for &mut FieldWriter {
    type Ok = ();
    type Error = Malformed;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = ser::Impossible<(), Malformed>;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    methods! {
        serialize_bool(value: bool) -> () = |out| out.push(value.into());
        serialize_i8(value: i8) -> () = |out| out.push(value.into());
        serialize_i16(value: i16) -> () = |out| out.push(value.into());
        serialize_i32(value: i32) -> () = |out| out.push(value.into());
        serialize_i64(value: i64) -> () = |out| out.push(value);
        serialize_u8(value: u8) -> () = |out| out.push(value.into());
        serialize_u16(value: u16) -> () = |out| out.push(value.into());
        serialize_u32(value: u32) -> () = |out| out.push(value.into());
        serialize_u64(value: u64) -> () = |out| out.push(value as i64);
        serialize_f32(value: f32) -> () = |out| out.serialize_f64(value.into());
        serialize_f64(value: f64) -> () = |out| out.push(out.precision.to_int(value));
        serialize_none() -> () = |out| out.push(0);
        serialize_unit() -> () = |_| Ok(());
        serialize_unit_struct(_: &str) -> () = |_| Ok(());
        serialize_unit_variant(_: &str, variant: u32, _: &str) -> () = |out| out.push(variant.into());
        serialize_seq(count: Option<usize>) -> Self = |out| out.push(count.ok_or(Malformed)? as i64).map(|()| out);
        serialize_tuple(_: usize) -> Self = |out| Ok(out);
        serialize_tuple_struct(_: &str, _: usize) -> Self = |out| Ok(out);
        serialize_struct(_: &str, _: usize) -> Self = |out| Ok(out);
        serialize_tuple_variant(_: &str, variant: u32, _: &str, _: usize) -> Self = |out| out.begin_variant(variant);
        serialize_struct_variant(_: &str, variant: u32, _: &str, _: usize) -> Self = |out| out.begin_variant(variant);
        serialize_char(_: char) -> () = |_| Err(Malformed);
        serialize_str(_: &str) -> () = |_| Err(Malformed);
        serialize_bytes(_: &[u8]) -> () = |_| Err(Malformed);
        serialize_map(_: Option<usize>) -> Self::SerializeMap = |_| Err(Malformed);
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> WriteResult {
        self.write_variant(1, value)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> WriteResult {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        variant: u32,
        _: &str,
        value: &T,
    ) -> WriteResult {
        self.write_variant(variant, value)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// Implements serde's compound traits. `closes` is 1 where `end` also ends an enum's variant.
macro_rules! compounds {
    ($($compound:ident::$part:ident($($key:ty)?) closes $depth:literal;)*) => {$(
        impl ser::$compound for &mut FieldWriter {
            type Ok = ();
            type Error = Malformed;

            fn $part<T: Serialize + ?Sized>(&mut self, $(_: $key,)? value: &T) -> WriteResult {
                value.serialize(&mut **self)
            }

            fn end(self) -> WriteResult {
                self.depth -= $depth;
                Ok(())
            }
        }
    )*};
}

compounds! {
    SerializeSeq::serialize_element() closes 0;
    SerializeTuple::serialize_element() closes 0;
    SerializeTupleStruct::serialize_field() closes 0;
    SerializeStruct::serialize_field(&'static str) closes 0;
    SerializeTupleVariant::serialize_field() closes 1;
    SerializeStructVariant::serialize_field(&'static str) closes 1;
}
