"""Files and archives as bytes and text, within limits."""
