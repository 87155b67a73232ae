"""The rows of ../shared/cases/inputs/expected.jsonl, where that folder is."""
import json
import shutil
import unittest
from pathlib import Path

from program import ProgramTest

INPUTS = Path(__file__).resolve().parents[3] / "shared/cases/inputs"


@unittest.skipUnless(INPUTS.is_dir(), "there are no shared cases")
class Cases(ProgramTest):
    def test_every_row_gives_what_is_expected(self):
        for path in INPUTS.iterdir():
            shutil.copyfile(path, self.folder / path.name)
        rows = [json.loads(line) for line in self.read("expected.jsonl").splitlines() if line]
        self.assertTrue(rows)
        for row in rows:
            with self.subTest(" ".join(row["args"])):
                self.assertLessEqual(row.keys(), {"args", "status", "json", "prints"})
                said = self.run_program(*row["args"], *["--json"] * ("json" in row),
                                        status=row.get("status", 0))
                self.assertIn(row.get("prints", ""), said)
                for field, value in row.get("json", {}).items():
                    self.assertEqual(json.loads(said).get(field), value)


if __name__ == "__main__":
    unittest.main()
