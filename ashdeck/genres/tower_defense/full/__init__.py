"""The full kernel: groups, splitting, flying and hidden enemies, effects, upgrades and maps."""
