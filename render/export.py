"""Pictures and clips of a recording, made without a window or a display."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from agents.roster import load_roster
from game.errors import BadInputError
from game.files import atomic_path, atomic_write
from game.options import suggest
from game.recording import Film
from render import hud
from render.painting import paint, picture_of
from render.quality import Quality
from render.replay import Replay
from render.setup import Screening
from render.sketches import show_texts
from render.stage import Stage
from render.studio import SETTLED, Studio

SIZES = {".png": (1280, 720), ".mp4": (1280, 720), ".gif": (640, 360)}
RATES = {".mp4": 30, ".gif": 20}  # frames a second
SIDES = range(64, 4097)
CLIP_SECONDS = 5
GIF_COLOURS = 255  # and one for "as before"
MOST_GIF_PIXELS = 400_000_000  # in all its frames, which are held in memory
OVERLAYS = ("trajectories", "heatmap")


@dataclass(frozen=True)
class Export:
    path: Path
    tick: int
    until: int | None
    shown: Sequence[str]  # of OVERLAYS; `heatmap=NAME` picks a map
    size: str | None
    camera: str | None

    def write(
        self, film: Film, report: Callable[[float], None], tell: Callable[[str], None]
    ) -> None:
        suffix = self.path.suffix.lower()
        if suffix not in SIZES:
            raise BadInputError(f"cannot export {self.path}; end the name in {', '.join(SIZES)}")
        size, ticks = self._size(suffix), self._ticks(film, suffix)
        if suffix == ".gif" and len(ticks) * size[0] * size[1] > MOST_GIF_PIXELS:
            raise BadInputError("that GIF would be too large; shorten it, or export an .mp4")
        pictures = self._pictures(film, ticks, size, report, tell)
        if suffix == ".mp4":
            _write_video(self.path, pictures, size)
            return
        first = next(pictures)
        with atomic_write(self.path) as file:
            if suffix == ".png":
                first.save(file, "PNG")
                return
            # With one palette and no dither, a frame stores only what has moved.
            palette = first.quantize(GIF_COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=2)
            first, *rest = (
                picture.quantize(palette=palette, dither=Image.Dither.NONE)
                for picture in itertools.chain([first], pictures)
            )
            pause = 1000 // RATES[suffix]
            first.save(file, "GIF", save_all=True, append_images=rest, duration=pause, loop=0)

    def _size(self, suffix: str) -> tuple[int, int]:
        if not self.size:
            return SIZES[suffix]
        width, _, height = self.size.lower().partition("x")
        if not all(
            side.isdecimal() and len(side) < 5 and int(side) in SIDES for side in (width, height)
        ):
            raise BadInputError(f"--size must be WxH, each from {SIDES[0]} to {SIDES[-1]}")
        if suffix == ".mp4" and (int(width) % 2 or int(height) % 2):
            raise BadInputError("an .mp4 needs an even width and height")
        return int(width), int(height)

    def _ticks(self, film: Film, suffix: str) -> list[float]:
        first = film.still(0).state["tick"].item()
        start, last, rate = self.tick or first, first + len(film) - 1, film.game.ticks_per_second
        if not first <= start <= last:
            raise BadInputError(f"there is no tick {start:,}; the file has {first:,} to {last:,}")
        if suffix == ".png":
            return [start]
        end = min(last, start + CLIP_SECONDS * rate if self.until is None else self.until)
        if end <= start:
            raise BadInputError(f"a clip must end after its start, tick {start:,}")
        step = rate / RATES[suffix]
        return [start + step * frame for frame in range(int((end - start) / step) + 1)]

    def _pictures(
        self,
        film: Film,
        ticks: Sequence[float],
        size: tuple[int, int],
        report: Callable[[float], None],
        tell: Callable[[str], None],
    ) -> Iterator[Image.Image]:
        studio = Studio(size)
        gui, stage = studio.gui, Stage(load_roster(film.game.name), studio.gl, studio.speaker)
        stage.wait()
        replay = Replay(stage, Screening(film), studio.speaker, tell)
        replay.thinking.waits = replay.paused = True
        self._arrange(replay)
        quality = Quality(samples=4, scenery=self.path.suffix.lower() != ".gif")
        for number, tick in enumerate(ticks):
            replay.seek(tick)
            replay.update(0.0)
            if len(ticks) > 1:
                replay.focus.future, replay.focus.can_edit = None, False
                report(number / len(ticks))
            seconds = (tick - ticks[number - 1]) / film.game.ticks_per_second if number else SETTLED
            with studio.frame(seconds):
                paint(studio.canvas, gui, stage.scene, replay, quality, seconds)
                hud.show_scoreboard(gui, replay)
                show_texts(gui, replay.view.before.drawings)
            yield picture_of(studio.screen, size)
        replay.close()

    def _arrange(self, replay: Replay) -> None:
        maps = {name: (seat, name) for seat, name in reversed(replay.heatmaps())}
        for word in self.shown:
            overlay, _, name = word.partition("=")
            if overlay not in OVERLAYS:
                raise BadInputError(f"cannot show {overlay!r}; {suggest(overlay, OVERLAYS)}")
            if overlay == "trajectories":
                replay.trajectories = True
            elif not maps:
                raise BadInputError("these players have no heat map")
            elif name and name not in maps:
                raise BadInputError(f"there is no heat map {name!r}; {suggest(name, maps)}")
            else:
                replay.thinking.heatmap = maps[name] if name else replay.heatmaps()[0]
        scene = replay.stage.scene
        cameras: list[str] = []
        while self.camera and scene.camera_name.lower() != self.camera.lower():
            if (name := scene.camera_name.lower()) in cameras:
                known = suggest(self.camera, cameras) if name else "this game has only one view"
                raise BadInputError(f"there is no camera {self.camera!r}; {known}")
            cameras.append(name)
            scene.next_camera()


def _write_video(path: Path, pictures: Iterator[Image.Image], size: tuple[int, int]) -> None:
    try:
        from imageio_ffmpeg import write_frames
    except ImportError as error:
        raise BadInputError("an .mp4 needs ffmpeg; run: pip install imageio-ffmpeg") from error
    with atomic_path(path) as draft:
        options = ["-f", "mp4", "-movflags", "+faststart"]
        writer = write_frames(
            f"file:{draft}", size, fps=RATES[".mp4"], quality=7, macro_block_size=2,
            output_params=options,
        )  # fmt: skip
        try:
            writer.send(None)
            for picture in pictures:
                writer.send(picture.tobytes())
        finally:
            writer.close()
