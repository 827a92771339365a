"""Prints a puzzle book with Chromium, on A4 and on Letter, and reads the pages."""

import os
import re
import unittest
from pathlib import Path

import numpy  # type: ignore[import-not-found]
from PIL import Image  # type: ignore[import-not-found]
from programs import convert, run

SAMPLES = Path(__file__).parent / "../../samples/mechanics.txt"
ODD_SHAPES = ["S" + "." * 98 + "D", "\n".join("S" + "." * 98 + "D"), "SD"]


def printed(book: str, paper: str) -> str:
    # The book leaves the paper to the reader, and Chromium's command has no flag for it.
    Path("sized.html").write_text(
        book.replace("@page {", f"@page {{ size: {paper};"), encoding="utf-8"
    )
    flags = [
        "--headless",
        "--no-sandbox",
        "--disable-background-networking",
        "--user-data-dir=profile",
    ]
    run("chromium", *flags, "--no-pdf-header-footer", f"--print-to-pdf={paper}.pdf", "sized.html")
    return f"{paper}.pdf"


class Paper(unittest.TestCase):
    def test_every_page_fits_a4_and_letter_with_its_own_figures(self) -> None:
        texts = [SAMPLES.read_text()]
        for flags in ["--keep 7", "--preset dungeon --keep 2", "--size 101x101 --keep 1"]:
            texts.append(
                run(os.environ["KEYMAZE"], "generate", "--seed", "1", "-o", "-", *flags.split())
            )
        texts += [f"name: {'Long ' * 60}\nchapter: {'Odd ' * 60}\n{rows}\n" for rows in ODD_SHAPES]
        Path("book.txt").write_text("\n".join(texts))
        book = convert("book.txt", "print")
        planned = [re.findall(r"<b>(\d+)</b>", page) for page in book.split("<section")[1:]]

        for paper, points in [("A4", 842), ("letter", 792)]:
            pdf = printed(book, paper)
            pages = run("pdftotext", "-bbox", pdf, "-").split("<page ")[1:]
            self.assertEqual(len(pages), len(planned), paper)
            for page, numbers in zip(pages, planned, strict=True):
                self.assertEqual(round(float(re.findall(r'height="([\d.]+)"', page)[0])), points)
                self.assertLessEqual(set(numbers), set(re.findall(r">(\d+)</word>", page)))
            # At one pixel to a millimetre, nothing but the page's number lies in a margin.
            run("pdftoppm", "-gray", "-r", "25.4", pdf, paper)
            for path in Path().glob(f"{paper}-*.pgm"):
                is_inked = numpy.array(Image.open(path)) < 200
                self.assertTrue(is_inked.any(), path)
                margins = [is_inked[:11], is_inked[:, :11], is_inked[:, -11:], is_inked[-13:, :90]]
                self.assertFalse(any(margin.any() for margin in margins), path)


if __name__ == "__main__":
    unittest.main()
