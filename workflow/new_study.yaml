# A study of your own. Build it with: lexadapt run --cores 8
# Any key of lexadapt's default config may be added here; docs/config.md lists them.

study: mine
data_dir: data # the paths below are relative to it, and may be files, folders or glob patterns

studies:
  mine:
    description: my calls, with Wikipedia # for the captions
    train: [speech/train] # tagged files, taken in name order
    dev: [] # only for the `tuning` target
    test: [speech/test]
    layout:
      format: auto # conllu, or columns of words and tags
      encoding: utf-8
      dialogs: newdoc # a `# newdoc` line or else a file is a dialog; also file, sent_id, column
      # form_column: 1 # a number from 1, or a heading
      # tag_column: 2
      drop_tags: [] # words to leave out, beside punctuation
    cuts: {unit: dialogs, D10: 10, D50: 50, D100: 100} # any names; or unit: words
    written: [written] # MediaWiki dumps or plain text
    max_words: 50000000 # of that text, or `all`
    # written_url: https://dumps.wikimedia.org/other/mediawiki_content_current/enwiki/
    # vectors: vectors.vec # ready vectors, instead of training them
    # outside: {MyTagger: "theirs/{train}.conllu"} # another tool's predictions
    seeds: 5

partitions: [D10, D50, D100, Dall] # leave out those larger than your corpus
systems: [crf, nn, nn-er, nn-er-aer, bilstm]
