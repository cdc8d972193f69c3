"""`spellgcn lsp` with a scripted model under the real settings and word lists. It logs the texts that it reads."""

import sys
import time
from pathlib import Path

from spellgcn import Corrector
from spellgcn.cli.main import main
from tests.scripted import SCRIPT, ScriptedCorrector


class Model(ScriptedCorrector):
    def __init__(self, protect=()):
        super().__init__([(*SCRIPT[0], "色"), *SCRIPT[1:]])
        self._protect = protect

    def with_options(self, protect=(), **_):
        return Model([*self._protect, *protect])

    def correct_iter(self, texts, parts_of=None):
        for text, (whole, offset) in zip(texts, parts_of, strict=True):
            with Path("read.log").open("a", encoding="utf-8") as log:
                print(text, file=log)
            print("A library's noise")
            while text.startswith("等待") and not Path("go").exists():
                time.sleep(0.01)
            if text == "故障":
                raise ValueError(text)
            if text.startswith("重复") and text not in whole.text[:offset]:
                text = "_" * len(text)
            for word in [*self._protect, *["天汽"] * ("天汽是品牌" in whole.text)]:
                text = text.replace(word, "_" * len(word))
            yield self.correct(text)


if __name__ == "__main__":
    Corrector.load = lambda *_, **__: Model()
    sys.exit(main(["lsp", *sys.argv[1:]]))
