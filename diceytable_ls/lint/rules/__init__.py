"""The rules, one file a family. Each holds its check, its fixes and its explanation."""
