"""Compliance: personal data, access rights, sanctions and service levels."""
