"""The dockable panels that show what a bot thinks. They read plain data, and know no bot."""
