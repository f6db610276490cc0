"""Each question, defined once: its parameters, its method and its answer. Routes, tools and commands come from here."""
