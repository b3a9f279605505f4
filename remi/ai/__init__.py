"""Computer players. They read views, never a hidden card."""
