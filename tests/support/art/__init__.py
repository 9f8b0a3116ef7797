"""The sources of the sample's pictures. `python -m tests.support.art.render` makes those in resources/sample from them."""
