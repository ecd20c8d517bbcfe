"""Written text: downloads, MediaWiki dumps and the tokeniser. Internal."""
