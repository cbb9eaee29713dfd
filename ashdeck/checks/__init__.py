"""The checks that prove a game: gate, regression, contract, conformance and checklist."""
