"""A sheet's variables along its clock, and the waits between its events."""
