//! Drawing and mixing several views.
