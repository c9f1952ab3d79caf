//! Lethal speed, low health and the warning of a threat, in the pixels.
