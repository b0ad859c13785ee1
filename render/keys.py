"""The keys that every match and replay has."""

from functools import partial
from typing import TYPE_CHECKING

import pygame
from imgui_bundle import icons_fontawesome_6 as icons

from render.bindings import Binding
from render.sound import Speaker

if TYPE_CHECKING:
    from render.viewing import Viewing


def switch(
    viewing: Viewing, flag: str, scancode: int, key: str, icon: str, title: str, text: str
) -> Binding:
    def is_on() -> bool:
        return bool(getattr(viewing, flag))

    return Binding(
        scancode, key, icon, title, text, lambda: setattr(viewing, flag, not is_on()), is_on
    )


def common_bindings(viewing: Viewing, speaker: Speaker) -> tuple[list[Binding], list[Binding]]:
    """Those before a viewing's own on the toolbar, and those after."""
    scene, flag = viewing.stage.scene, partial(switch, viewing)
    return [
        flag("paused", pygame.KSCAN_P, "P", icons.ICON_FA_PAUSE, "Pause", "Pause and resume"),
        Binding(pygame.KSCAN_S, "S", icons.ICON_FA_GAUGE_HIGH, "Speed",
                "Step through the speeds, slow motion included", viewing.next_speed,
                lambda: viewing.speed != 1, lambda: f"{viewing.speed:g}x", 80),
    ], [
        flag("trajectories", pygame.KSCAN_T, "T", icons.ICON_FA_ROUTE, "Paths",
             "Show predicted paths and the bots' plans"),
        Binding(pygame.KSCAN_H, "H", icons.ICON_FA_FIRE, "Heat", "Step through the heat maps",
                viewing.next_heatmap, lambda: viewing.thinking.heatmap is not None),
        flag("panel", pygame.KSCAN_TAB, "Tab", icons.ICON_FA_BRAIN, "Inspect",
             "Show and hide the inspector"),
        Binding(pygame.KSCAN_C, "C", icons.ICON_FA_VIDEO, "Camera", "Next camera",
                scene.next_camera, status=lambda: scene.camera_name or "Camera", width=118,
                enabled=bool(scene.camera_name)),
        Binding(pygame.KSCAN_M, "M", icons.ICON_FA_VOLUME_XMARK, "Mute", "Sound off and on",
                speaker.toggle_mute, lambda: speaker.muted),
        flag("help", pygame.KSCAN_F1, "F1", icons.ICON_FA_CIRCLE_QUESTION, "Help",
             "Controls and keys"),
        flag("wants_menu", pygame.KSCAN_ESCAPE, "Esc", icons.ICON_FA_BARS, "Menu",
             "The menu; the match waits"),
        *_timeline_bindings(viewing),
    ]  # fmt: skip


def _timeline_bindings(viewing: Viewing) -> list[Binding]:
    kind = viewing.stage.roster.chronicle
    big, small, bind = kind.big_event, kind.small_event, partial(Binding, on_timeline=True)

    def jump(marks: str, direction: int) -> None:
        viewing.jump(getattr(viewing.survey.chronicle, marks)[:, 0], direction)

    def ask_for(flag: str) -> None:
        setattr(viewing, flag, True)

    return [
        bind(pygame.KSCAN_MINUS, "-", icons.ICON_FA_BACKWARD_FAST, f"Last {big}",
             f"Back to the last {big}", partial(jump, "big", -1)),
        bind(pygame.KSCAN_LEFTBRACKET, "[", icons.ICON_FA_BACKWARD_STEP, f"Last {small}",
             f"Back to the last {small}", partial(jump, "small", -1)),
        bind(pygame.KSCAN_COMMA, ",", icons.ICON_FA_CARET_LEFT, "Tick back", "One tick back",
             lambda: viewing.step(-1)),
        bind(pygame.KSCAN_PERIOD, ".", icons.ICON_FA_CARET_RIGHT, "Tick on", "One tick forward",
             viewing.step_on),
        bind(pygame.KSCAN_RIGHTBRACKET, "]", icons.ICON_FA_FORWARD_STEP, f"Next {small}",
             f"On to the next {small}", partial(jump, "small", 1)),
        bind(pygame.KSCAN_EQUALS, "=", icons.ICON_FA_FORWARD_FAST, f"Next {big}",
             f"On to the next {big}", partial(jump, "big", 1)),
        bind(pygame.KSCAN_O, "O", icons.ICON_FA_REPEAT, "Loop",
             "Loop here; or right-drag on the timeline", viewing.toggle_loop,
             lambda: viewing.loop is not None),
        bind(pygame.KSCAN_B, "B", icons.ICON_FA_CODE_BRANCH, "Play on",
             "Play on from here, with any players", partial(ask_for, "offers_branch"),
             status=lambda: "Play on"),
        bind(pygame.KSCAN_F5, "F5", icons.ICON_FA_FLOPPY_DISK, "Save match",
             "Save the match as a recording", viewing.save),
        bind(pygame.KSCAN_F12, "F12", icons.ICON_FA_CAMERA, "Screenshot", "Save a screenshot",
             partial(ask_for, "wants_screenshot")),
    ]  # fmt: skip
