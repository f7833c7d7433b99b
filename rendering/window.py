"""A desktop window that shows frames, for `render_mode="human"`."""

import os
import sys
from abc import ABC, abstractmethod

import numpy as np

TITLE = "logikato"


class _UnavailableError(Exception):
    """This toolkit finds no screen."""


class Window(ABC):
    """Get one from `open`. Once it is closed, also by the user, `show` does nothing."""

    @staticmethod
    def open() -> "Window | None":
        """A window by tkinter, or else by pygame; None if neither finds a display."""
        needs_server = sys.platform not in ("win32", "darwin")
        if needs_server and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
            return None
        for toolkit in (_TkWindow, _PygameWindow):
            try:
                return toolkit()
            except (ImportError, _UnavailableError):
                continue
        return None

    @abstractmethod
    def show(self, frame: np.ndarray) -> None:
        """Display height x width x 3 bytes, and return at once."""

    @abstractmethod
    def close(self) -> None:
        """Remove the window. Closing twice is harmless."""


class _TkWindow(Window):
    def __init__(self) -> None:
        import tkinter

        try:
            self._root = tkinter.Tk(className=TITLE)
        except tkinter.TclError:
            raise _UnavailableError from None
        self._root.title(TITLE)
        self._root.resizable(False, False)
        self._root.protocol("WM_DELETE_WINDOW", self.close)
        self._photo = tkinter.PhotoImage(master=self._root)
        tkinter.Label(self._root, image=self._photo, borderwidth=0).pack()
        self._is_open = True

    def show(self, frame: np.ndarray) -> None:
        if self._is_open:
            height, width, _ = frame.shape
            ppm = b"P6 %d %d 255\n" % (width, height) + frame.tobytes()
            self._photo.configure(data=ppm, format="PPM", width=width, height=height)
            self._root.update()

    def close(self) -> None:
        if self._is_open:
            self._is_open = False
            self._root.destroy()


class _PygameWindow(Window):
    def __init__(self) -> None:
        os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        import pygame

        try:
            pygame.display.init()
        except pygame.error:
            raise _UnavailableError from None
        # Without a screen, SDL settles for a driver that shows nothing.
        if pygame.display.get_driver() in ("dummy", "offscreen"):
            pygame.display.quit()
            raise _UnavailableError
        pygame.display.set_caption(TITLE)
        self._pygame = pygame

    def show(self, frame: np.ndarray) -> None:
        pygame = self._pygame
        if not pygame.display.get_init():
            return
        picture = pygame.surfarray.make_surface(frame.swapaxes(0, 1))
        screen = pygame.display.get_surface()
        if screen is None or screen.get_size() != picture.get_size():
            screen = pygame.display.set_mode(picture.get_size())
        screen.blit(picture, (0, 0))
        pygame.display.flip()
        if any(event.type == pygame.QUIT for event in pygame.event.get()):
            self.close()

    def close(self) -> None:
        self._pygame.display.quit()
