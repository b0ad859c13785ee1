"""The window probe on a dense screen, which X11 never reports by itself.

As SDL does there, sizes and mouse positions come in units of two pixels. The drawable is real.
"""

import pygame

from tests.render import probe

real_size, real_events = pygame.display.get_window_size, pygame.event.get


def halved(pair):
    return pair[0] // 2, pair[1] // 2


def events():
    for event in real_events():
        event.dict.update(
            {key: halved(event.dict[key]) for key in ("pos", "rel") & event.dict.keys()}
        )
        yield event


if __name__ == "__main__":
    pygame.display.get_window_size, pygame.event.get = lambda: halved(real_size()), events
    probe.run()
