"""What goes with a dish, and why."""
