"""screenshot.py FILE: the picture of the studio that the README and the manual show."""

import io
import subprocess
import sys

from PIL import Image

from driving import Page
from serving import Studio, inlay

SEED = "7"


def main() -> None:
    studio, page = Studio("", "--seed", SEED, name="keep.ini"), Page()
    try:
        subprocess.run([inlay(), "init", "keep", "--force"], cwd=studio.folder, check=True,
                       capture_output=True)
        page.resize(1280, 760)
        page.open(studio)
        page.click(".rule", "quest")
        page.probe("shows", "#legend", "a winning play")
        page.probe("drawn")
        Image.open(io.BytesIO(page.driver.get_screenshot_as_png())).save(sys.argv[1], optimize=True)
    finally:
        page.driver.quit()
        studio.close()


if __name__ == "__main__":
    main()
