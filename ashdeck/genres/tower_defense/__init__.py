"""Build and upgrade towers beside a path, and hold off waves of ever tougher enemies."""
