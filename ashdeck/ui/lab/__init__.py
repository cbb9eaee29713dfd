"""The parts of the Lab and Bots pages."""
