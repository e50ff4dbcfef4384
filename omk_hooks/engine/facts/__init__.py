"""The facts and tasks that rules can name. A module here is imported only when a rule needs it."""
