"""What a dish contains that people must avoid."""
