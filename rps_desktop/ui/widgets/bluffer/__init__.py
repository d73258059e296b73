"""The parts of the page on which one plays the Bluffer."""
