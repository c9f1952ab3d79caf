//! The macro that declares a row.

/// Declares a struct of `i64` fields that converts to and from an array, in the order of its fields.
macro_rules! row {
    ($name:ident { $($field:ident),* $(,)? }) => {
        #[derive(Clone, Copy, Default)]
        pub(super) struct $name { $($field: i64),* }

        impl $name {
            pub(super) const WIDTH: usize = [$(stringify!($field)),*].len();
        }

        impl From<$name> for [i64; $name::WIDTH] {
            fn from(row: $name) -> Self {
                [$(row.$field),*]
            }
        }

        impl From<[i64; $name::WIDTH]> for $name {
            fn from([$($field),*]: [i64; $name::WIDTH]) -> Self {
                Self { $($field),* }
            }
        }
    };
}
pub(super) use row;
