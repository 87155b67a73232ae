#!/usr/bin/env python3
"""Checks the catalogue against all that the program, the page and the games' files say.

With --update it first rewrites the catalogue: new entries are added empty, and unused ones go.
"""
import argparse
import gettext
import html
import json
import re
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CATALOGUE = ROOT / "data/words/zh-Hant.po"
# The functions of engine/common/message.h, and those that pass a pattern on to them.
CPP_KEYWORDS = ["phrase", "term:1c,2", "counted:2,3", "translatable", "linked_by", "bad_input",
                "say"]
PAGE_KEYWORDS = ["t", "term:1c,2"]
# For each folder of TOML files, the keys whose values people read.
PROSE_KEYS = {
    "xingshen/rules": {"description"},
    "sanliujiu": {"name", "region", "source", "summary", "assumptions", "about", "ranks", "labels"},
    "shuanglu/games": {"name", "region", "summary", "assumptions", "about", "source", "book",
                       "digest"},
}


def run(*command: str | Path) -> None:
    subprocess.run(command, cwd=ROOT, check=True)


def prose_in(value: object, keys: set[str], wanted: bool = False) -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            if key == "labels":  # of a drawing: each is a point's id, and then its text
                inner = [text for _, text in inner]
            yield from prose_in(inner, keys, key in keys)
    elif isinstance(value, list):
        for inner in value:
            yield from prose_in(inner, keys, wanted)
    elif isinstance(value, str) and value and wanted and not value.startswith("@"):
        yield value  # "@zero" names an assumption whose words are in the engine


def prose_of_data() -> Iterator[tuple[Path, str]]:
    for folder, keys in PROSE_KEYS.items():
        for path in sorted((ROOT / "data" / folder).glob("*.toml")):
            for text in prose_in(tomllib.loads(path.read_text(encoding="utf-8")), keys):
                yield path, text
    for page in sorted((ROOT / "data/web").glob("*.html")):
        for text in re.findall(r'data-(?:text|label)="([^"]+)"', page.read_text(encoding="utf-8")):
            yield page, html.unescape(text)


def write_template(template: Path) -> None:
    def extract(language: str, keywords: list[str], files: list[Path]) -> None:
        run("xgettext", "--join-existing", "--from-code=UTF-8", "--add-location=file", "--no-wrap",
            "--language", language, "--keyword", *(f"--keyword={word}" for word in keywords),
            "--output", template, *files)

    def sources(folders: list[str], suffixes: set[str]) -> list[Path]:
        return [path.relative_to(ROOT) for folder in folders
                for path in sorted((ROOT / folder).rglob("*")) if path.suffix in suffixes]

    template.write_text('msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n')
    extract("C++", CPP_KEYWORDS, sources(["engine", "search", "cli"], {".h", ".cpp"}))
    extract("JavaScript", PAGE_KEYWORDS, sources(["data/web"], {".js"}))
    data = template.with_name("data.cpp")
    data.write_text("".join(
        f'#line 1 "{path.relative_to(ROOT)}"\nphrase({json.dumps(text, ensure_ascii=False)});\n'
        for path, text in prose_of_data()), encoding="utf-8")
    extract("C++", ["phrase"], [data])
    # xgettext takes "95% interval" for a printf format, and leaves the plural rule blank. Its date
    # would make every two updates conflict.
    blank = re.sub(r'(?m)^(#, |"POT-Creation-Date).*\n', "", template.read_text(encoding="utf-8"))
    template.write_text(blank.replace("INTEGER; plural=EXPRESSION", "1; plural=0"), "utf-8")


def entries_of(source: Path, scratch: Path) -> dict[str, str]:
    """Each key with its translation; one that has none is left out."""
    run("msgfmt", "--output-file", scratch / "entries.mo", source)
    with open(scratch / "entries.mo", "rb") as compiled:
        entries = vars(gettext.GNUTranslations(compiled))["_catalog"]
    return {key if isinstance(key, str) else key[0]: text for key, text in entries.items() if key}


def faults(template: Path, scratch: Path) -> Iterator[str]:
    def names(pattern: str) -> set[str]:
        return set(re.findall(r"\{[a-z_]+\}", pattern))

    run("msgen", "--output-file", scratch / "english.po", template)
    english = entries_of(scratch / "english.po", scratch)
    chinese = entries_of(CATALOGUE, scratch)
    yield from (f"missing: {key!r}" for key in english if key not in chinese)
    yield from (f"stale: {key!r}" for key in chinese if key not in english)
    for key, text in chinese.items():
        # A library's own English reason is the one argument that may be left out.
        if (names(key) ^ names(text)) - (names(key) & {"{reason}"}):
            yield f"other arguments than its key's: {key!r}: {text!r}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true", help="rewrite the catalogue first")
    update = parser.parse_args().update
    with tempfile.TemporaryDirectory() as folder:
        template = Path(folder) / "template.pot"
        write_template(template)
        if update:
            run("msgmerge", "--quiet", "--no-fuzzy-matching", "--output-file", CATALOGUE, CATALOGUE,
                template)
            run("msgattrib", "--no-obsolete", "--no-location", "--no-wrap", "--output-file",
                CATALOGUE, CATALOGUE)
        found = list(faults(template, Path(folder)))
    for fault in found:
        print(f"{CATALOGUE.relative_to(ROOT)}: {fault}", file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
