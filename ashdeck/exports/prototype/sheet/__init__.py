"""Any rule sheet as a table. All that never changes in a game is worked out here, at export."""
