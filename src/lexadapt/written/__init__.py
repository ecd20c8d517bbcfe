"""Written text: from MediaWiki dumps and plain files to a sentence a line."""
