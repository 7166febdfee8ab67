"""What every layer uses: errors, progress, remembered results, words and arrays."""
