"""What logs and texts share: filters, merges and known labels."""
