"""What players send back from prototypes: read, played again, and sifted into results."""
