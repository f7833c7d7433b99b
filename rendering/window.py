"""A desktop window that shows frames, for `render_mode="human"`."""

import numpy as np

TITLE = "logikato"


class Window:
    """Get one from `open`. Once it is closed, also by the user, `show` does nothing."""

    def __init__(self) -> None:
        import tkinter

        self._root = tkinter.Tk(className=TITLE)
        self._root.title(TITLE)
        self._root.resizable(False, False)
        self._root.protocol("WM_DELETE_WINDOW", self.close)
        self._photo = tkinter.PhotoImage(master=self._root)
        tkinter.Label(self._root, image=self._photo, borderwidth=0).pack()
        self._is_open = True

    @staticmethod
    def open() -> "Window | None":
        """None without a display, or in a Python that was built without tkinter."""
        try:
            from tkinter import TclError
        except ImportError:
            return None
        try:
            return Window()
        except TclError:
            return None

    def show(self, frame: np.ndarray) -> None:
        """Display height x width x 3 bytes, and return at once."""
        if self._is_open:
            height, width, _ = frame.shape
            ppm = b"P6 %d %d 255\n" % (width, height) + frame.tobytes()
            self._photo.configure(data=ppm, format="PPM", width=width, height=height)
            self._root.update()

    def close(self) -> None:
        """Remove the window. Closing twice is harmless."""
        if self._is_open:
            self._is_open = False
            self._root.destroy()
