"""Checks search by meaning with the real model, through the binary named in the first argument.

Run by `.ci/extended`. The answers in `queries.toml` are model-labelled.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path
from typing import Any

from sentence_transformers import SentenceTransformer

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
LEAST_COSINE = 0.99
LEAST_FUSED_RECALL = 0.8
RANKINGS = ["text", "meaning", "both"]
TEXTS = {
    "English": "Roll back the deployment when the error rate doubles.",
    "Chinese": "数据库连接池耗尽时，先查慢查询，再考虑扩容。",
    "mixed": "把 Redis 的 maxmemory-policy 改成 allkeys-lru，然后 restart 服务",
    "odd characters": "ＦＵＬＬ　ｗｉｄｔｈ  café İß 🙂\n\tfoo_bar() → 10.0.0.1",
    "one word": "猫",
    # These change the subject just past the model's 128 tokens, so a late cut would show.
    "over-long English": "The train left the station at dawn. " * 14 + "Knead the dough. " * 90,
    "over-long Chinese": "火车在黎明时分离开了车站。" * 14 + "把面团揉到光滑为止。" * 90,
}


class User:
    """Someone with an empty cache and no settings."""

    def __init__(self, binary: Path, home: Path) -> None:
        self.binary = binary
        inherited = {name: value for name, value in os.environ.items() if "XDG_" not in name}
        self.env = inherited | {"HOME": str(home), "DSH_NOTES_DIR": str(home / "notes")}

    def run(self, *args: str) -> str:
        return subprocess.check_output([self.binary, *args], env=self.env, text=True).strip()

    def first_five(self, query: str, ranking: str) -> list[str]:
        found = json.loads(self.run("search", query, "--by", ranking, "--limit", "5", "--json"))
        if "problems" in found:
            sys.exit(f"{query}: {found['problems']}")
        return [note["title"] for note in found["notes"]]


def matches_reference(user: User) -> bool:
    reference = SentenceTransformer(MODEL, device="cpu")
    cosines = []
    for name, text in TEXTS.items():
        ours = json.loads(user.run("index", "meaning", "vector", text))
        cosines.append(float(reference.similarity(reference.encode(text).tolist(), ours)))
        print(f"cosine {cosines[-1]:.6f}  {name}")
    return all(cosine >= LEAST_COSINE for cosine in cosines)


def recalls_enough(user: User, groups: dict[str, dict[str, str]]) -> bool:
    """Each query has one right note, so recall@5 is the share that have it in the first five."""
    totals = dict.fromkeys(RANKINGS, 0)
    print(f"{'recall@5':20}", *(f"{ranking:>8}" for ranking in RANKINGS))
    for group, queries in groups.items():
        cells = []
        for ranking in RANKINGS:
            found = sum(note in user.first_five(query, ranking) for query, note in queries.items())
            totals[ranking] += found
            cells.append(f"{found}/{len(queries)}")
        print(f"{group:20}", *(f"{cell:>8}" for cell in cells))
    count = sum(map(len, groups.values()))
    print(f"{'all':20}", *(f"{totals[ranking] / count:8.2f}" for ranking in RANKINGS))
    return totals["both"] > totals["text"] and totals["both"] / count >= LEAST_FUSED_RECALL


def finds_a_new_note(user: User) -> bool:
    user.run("add", "--title", "Violin", "Change the strings and rosin the bow before the concert.")
    started = time.monotonic()
    titles = user.first_five("小提琴演出前的准备", "both")
    print(f"a new process embedded a new note and searched in {time.monotonic() - started:.1f} s")
    return titles[:1] == ["Violin"]


def main() -> None:
    data: dict[str, Any] = tomllib.loads(
        Path(__file__).with_name("queries.toml").read_text("utf-8")
    )
    with tempfile.TemporaryDirectory() as home:
        user = User(Path(sys.argv[1]).resolve(), Path(home))
        for title, body in data["notes"].items():
            user.run("add", "--title", title, body)
        print(user.run("index", "meaning", "on", "--model", MODEL))
        checks = {
            "vectors": matches_reference(user),
            "recall": recalls_enough(user, data["queries"]),
            "new note": finds_a_new_note(user),
        }
    if failed := [name for name, passed in checks.items() if not passed]:
        sys.exit(f"failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
