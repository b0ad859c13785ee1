"""Snake on a flat grid."""
