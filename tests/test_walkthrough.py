"""The commands of docs/walkthrough.md, as a reader would type them."""

import re
import subprocess

from helpers import ENVIRON, ROOT, conllu


def test_the_walkthrough(tmp_path, calls, unseen_calls, written):
    for folder in ("calls", "written"):
        (tmp_path / folder).mkdir()
    (tmp_path / "written" / "text.txt").write_text(written.read_text())
    (tmp_path / "calls" / "call 1.txt").write_text("".join(f"{' '.join(s.forms)}\n" for s in calls))
    blocks = (conllu(*zip(range(1, 99), s.forms, s.tags, strict=False)) for s in unseen_calls)
    (tmp_path / "check.conllu").write_text("".join(blocks))
    tag_of_word = {f: t for s in calls for f, t in zip(s.forms, s.tags, strict=True)}

    def shell(commands):
        command = ["bash", "-ec", commands]
        return subprocess.check_output(command, cwd=tmp_path, env=ENVIRON, text=True)

    page = (ROOT / "docs" / "walkthrough.md").read_text()
    choosing, *rest = re.findall(r"```sh\n(.*?)```", page, re.DOTALL)
    shell(choosing)
    chosen = tmp_path / "chosen.conllu"
    chosen.write_text(  # the reader's own work
        re.sub(
            r"(?m)^(\d+\t(.+?)\t_\t)_",
            lambda word: word[1] + tag_of_word.get(word[2], "X"),
            chosen.read_text(),
        )
    )
    printed = shell("".join(rest))
    assert float(re.search(r"All +\S+ +(\S+)", printed)[1]) < 25
    assert "\tprinter\t_\tNOUN\t" in (tmp_path / "tagged.conllu").read_text()
