"""The window, its pages and their widgets."""
