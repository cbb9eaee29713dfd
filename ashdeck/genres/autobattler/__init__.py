"""An auto-battler: buy units, combine them into stars, and outlast ever stronger enemies."""
