//! What is drawn over a killcam and over the end of a match, in place of the HUD.
