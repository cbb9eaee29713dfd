"""The way from any page to Replay: which game it shows, and the controls that ask for one."""
