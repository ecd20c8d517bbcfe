# What can be asked for by name, for each study of the run.


PARTS = ("tables", "figures", "provenance", "conllu")
for target in (*PARTS, *typing.get_args(Target), "reference", "reproduce"):

    rule:
        name:
            target
        input:
            paths_of(target),
        localrule: True
