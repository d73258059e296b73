"""The controller, its storage thread and the remembered settings. Qt, but no widgets."""
