"""One game step by step: replays, records, and where two games part."""
