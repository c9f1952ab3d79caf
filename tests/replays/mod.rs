//! Recording matches and playing them back.
