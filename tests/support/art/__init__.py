"""The source of the sample's deck plan and portraits."""
