"""The sources of the sample's pictures. `python -m art.render` makes those in resources/sample from them."""
