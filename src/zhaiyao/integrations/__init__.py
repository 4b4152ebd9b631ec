"""zhaiyao inside other tools. Each module needs an extra of its own."""
